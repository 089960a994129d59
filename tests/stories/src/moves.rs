//! Calls for the model test: what a duty asks for, and anything at all.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Runtime, agents, agreements, court,
    disputes::{self, Call, Complaint, Excuse, Filing, Grouping, Manifest, Pattern, Relief, Response, Stage},
    investigations, liabilities, reputation,
    traits::{Duty, Lifecycle, Task, Timer},
};

/// How many kinds of call [`any_call`] makes on a case. More kinds follow, which open something.
pub const CASE_CALLS: u8 = 28;
pub const CALLS: u8 = CASE_CALLS + 11;

const MANIFEST: Manifest = Manifest { document: FINDING, withheld: 1 };

/// A call that does `duty`, with `pick` choosing among its variations.
pub fn due_call(name: &str, Duty { matter, task, .. }: Duty, pick: u8) -> Option<RuntimeCall> {
    let case = match matter {
        Timer::Case(case) | Timer::Investigation(case) => case,
        Timer::Panel(panel) if pick < 12 => return Some(court::Call::recuse { panel }.into()),
        Timer::Panel(panel) => return Some(ballot_call(name, panel, task == Task::Commit)),
        Timer::Debt(debt) => return (pick < 60).then(|| liabilities::Call::pay { debt }.into()),
        Timer::Rating(interaction) if task == Task::Rate => return Some(rating(name, interaction)),
        Timer::Rating(interaction) => {
            return Some(reputation::Call::reveal { interaction, scores: [80; 5], nonce: NONCE }.into());
        }
        _ => return None,
    };
    let is_conflict = disputes::Cases::<Runtime>::get(case)?.is_conflict();
    let has_redactions = investigations::Investigations::<Runtime>::get(case)
        .is_some_and(|it| it.redactions.count > 0 && !it.redactions.was_challenged);
    let kinds: &[u8] = match task {
        Task::File if has_redactions => return Some(Call::challenge_redactions { case }.into()),
        Task::Approve => return Some(Call::approve { case, is_granted: pick < 200 }.into()),
        Task::SubmitOriginals => {
            let originals = vec![FINDING].try_into().unwrap();
            return Some(investigations::Call::submit_originals { case, originals }.into());
        }
        Task::ReviewRedactions => {
            return Some(
                investigations::Call::rule_on_redactions { case, unjustified: 1, reasons: FINDING }.into(),
            );
        }
        Task::SubmitLogs => &[0],
        Task::Investigate => &[1],
        Task::Review => &[2],
        Task::File => &[3, 4, 4, 4],
        Task::Acknowledge => &[18],
        Task::Respond => &[5, 5, 5, 6, 24, 24],
        Task::HandOver if !is_conflict => &[13, 25],
        Task::ExamineExcuse => &[7],
        Task::CommitExhibits => &[8],
        Task::DiscloseExhibits => &[9],
        Task::Negotiate => &[10, 19],
        Task::AnswerOffer => &[11],
        Task::Nominate => &[19],
        Task::AppealOrWaive if is_conflict => &[15, 16, 16, 16, 20, 21],
        Task::AppealOrWaive => &[15, 16, 16],
        Task::DecideTogether => &[10],
        Task::Adjudicate => &[17],
        Task::Comply => &[22],
        Task::CheckCompliance => &[23],
        _ => return None,
    };
    Some(any_call(name, kinds[usize::from(pick / 7) % kinds.len()], case, pick))
}

/// A call of one kind on record `id`, whether or not it makes sense.
pub fn any_call(name: &str, kind: u8, id: u64, pick: u8) -> RuntimeCall {
    let (case, record) = (id, disputes::Cases::<Runtime>::get(id));
    let claimed = record.as_ref().map_or(0, Case::claimed);
    let one_in = |odds: u8| pick.is_multiple_of(odds);
    let amount = [0, 1, SHARE / 2, SHARE, 2 * PAYMENT, 60_000 * TOKEN, 100 * TOKEN, Balance::MAX]
        [usize::from(pick % 8)];
    let other = account(["alice", "bob", "dave"][usize::from(pick % 3)]);
    let interaction = if one_in(3) { Interaction::Receipt(1) } else { Interaction::Agreement(id) };
    match kind {
        0 => investigations::Call::submit_evidence {
            case,
            evidence: vec![FINDING].try_into().unwrap(),
            occurred_at: 0,
            reach: Reach::USUAL,
        }
        .into(),
        1 if one_in(9) => investigations::Call::report_unreadable { case }.into(),
        1 => investigations::Call::anchor_finding {
            case,
            finding_hash: FINDING,
            document: FINDING,
            confidence: 70,
            redactions: one_in(2).into(),
        }
        .into(),
        2 => investigations::Call::review { case, review: REVIEW }.into(),
        3 => Call::request_review { case }.into(),
        4 => {
            let mut filing =
                Filing { has_exhibits: one_in(5), seats: one_in(11).then_some(5), ..filing(id, amount) };
            filing.claim.remedy = if one_in(3) { Remedy::Apology } else { Remedy::Compensation };
            Call::file { case, filing }.into()
        }
        5 => Call::respond { case, response: if one_in(6) { Response::Accept } else { CONTEST } }.into(),
        6 => Call::plead { case, log: FINDING }.into(),
        7 => Call::examine_plea {
            case,
            excuse: (!one_in(3)).then_some(Excuse::Downtime(Moment::from(pick) << (pick % 57))),
        }
        .into(),
        8 => Call::commit_exhibits {
            case,
            pledge: (!one_in(3)).then(|| sealed(Occasion::Exhibits(id), name, MANIFEST).commitment().into()),
        }
        .into(),
        9 => Call::disclose_exhibits { case, manifest: MANIFEST, nonce: NONCE }.into(),
        10 => {
            let pattern = if one_in(4) { Pattern::CoinToss } else { Pattern::Other };
            let remaining = if one_in(3) { claimed / 4 } else { 0 };
            Call::offer {
                case,
                terms: disputes::Terms { pattern, remaining, ..whole(opinion(claimed, pick)) },
            }
            .into()
        }
        11 => Call::answer_offer {
            case,
            offer: record.and_then(|it| it.offer).map_or(0, |it| it.number),
            is_accepted: !one_in(9),
        }
        .into(),
        12 => Call::withdraw { case }.into(),
        13 => Call::seek_relief { case, request: Relief { value: amount }, statement: FINDING }.into(),
        14 => Call::escalate { case }.into(),
        15 => Call::appeal { case }.into(),
        16 => Call::waive { case }.into(),
        17 => Call::adjudicate { case, decision: opinion(claimed, pick) }.into(),
        18 => Call::acknowledge { case, statement: None }.into(),
        19 => Call::nominate {
            case,
            nominee: one_in(2).then(|| account(&arbitrator(1 + usize::from(pick % 60)))),
        }
        .into(),
        20 => Call::object {
            case,
            kind: if one_in(2) { ObjectionType::Rights } else { ObjectionType::Precedent },
            grounds: FINDING,
        }
        .into(),
        21 => Call::stay { case }.into(),
        22 => Call::report_compliance { case, evidence: FINDING }.into(),
        23 => Call::check_compliance { case, party: other, is_met: one_in(2) }.into(),
        24 => Call::seek_grouping {
            case,
            request: Grouping { with: 1 + u64::from(pick % 2) },
            statement: FINDING,
        }
        .into(),
        25 if one_in(2) => Call::submit_evidence { case, item: FINDING, label: None }.into(),
        25 => Call::confirm_hand_over { case }.into(),
        26 => Call::request_evidence { case, question: FINDING }.into(),
        27 => court::Call::challenge_seat {
            panel: merits(id),
            arbitrator: account(last_seat(id).unwrap_or(name)),
        }
        .into(),
        28 | 29 => {
            Call::challenge { agreement: id, incident: INCIDENT, circumstances: Default::default() }.into()
        }
        30 | 31 => {
            Call::complain { interaction, incident: INCIDENT, circumstances: Default::default() }.into()
        }
        32 => {
            let severity = [Severity::Low, Severity::Critical][usize::from(pick % 2)];
            let respondents = if one_in(3) { &["bob", "dave"][..] } else { &["dave"] };
            Call::open_conflict {
                complaint: Complaint {
                    starts_with_principals: one_in(5),
                    ..complaint(respondents, severity)
                },
            }
            .into()
        }
        33 if one_in(3) => liabilities::Call::unbond {}.into(),
        33 => liabilities::Call::bond { amount }.into(),
        34 => rating(name, interaction),
        35 => agreements::Call::issue_receipt { counterparty: other, document: FINDING }.into(),
        36 if one_in(2) => agents::Call::release { agent: other }.into(),
        36 => agents::Call::set_lifecycle { agent: other, lifecycle: Lifecycle::Decommissioned }.into(),
        37 => agents::Call::report_vitality { vitality: pick.into() }.into(),
        _ if one_in(2) => court::Call::recuse { panel: merits(id) }.into(),
        _ => court::Call::leave {}.into(),
    }
}

pub fn last_seat(id: CaseId) -> Option<&'static str> {
    dev::name(&court::Panels::<Runtime>::get(merits(id))?.seats.last()?.arbitrator)
}

/// Whether the rules allow `name` this kind of call on `case`, by its role and the stage alone.
pub fn may_be_legal(name: &str, kind: u8, case: &Case) -> bool {
    use Stage::*;
    let (stage, party) = (case.stage, case.party_of(&account(name)));
    let is_pending = matches!(
        stage,
        AwaitingResponse | Exchanging | Disclosing | Negotiating | Nominating | Arbitrating | Escalated(_)
    );
    let (is_claimant, is_respondent, is_claim) = (party == Some(0), party > Some(0), !case.is_conflict());
    match kind {
        0 => stage == Investigating && *case.target() == account(name),
        1 => stage == Investigating && name == "ferdie",
        2 => stage == Investigating && name == "reviewer",
        3 | 4 => stage == AwaitingClaim && is_claimant,
        5 | 6 => is_claim && is_respondent && (is_pending || stage == Ruled),
        7 => case.plea.is_some() && !case.is_final() && ["ferdie", "eve"].contains(&name),
        8 => stage == Exchanging && party.is_some(),
        9 => stage == Disclosing && party.is_some(),
        10 | 11 if name == "eve" && party.is_none() => case.is_before_principals() && case.stand_in.is_some(),
        10 | 11 | 14 => is_pending && party.is_some(),
        12 => is_claimant && case.ruling.is_none() && (is_pending || stage == AwaitingClaim),
        13 => is_claim && is_claimant && is_pending,
        15 | 16 => stage == Ruled && party.is_some(),
        17 => is_claim && matches!(stage, Escalated(_)) && name == "eve",
        18 => !is_claim && is_respondent && is_pending,
        19 => matches!(stage, Negotiating | Nominating) && party.is_some(),
        20 => !is_claim && case.ruling.is_some() && !case.is_final() && party.is_some(),
        21 => !is_claim && stage == Ruled && name.starts_with("principal"),
        22 | 23 => stage == Complying && party.is_some(),
        24 => is_claim && is_pending && party.is_some(),
        25 => (is_pending || stage == Closing) && (party.is_some() || name == "ferdie"),
        26 => stage == Arbitrating && name.starts_with("arbitrator"),
        _ => matches!(stage, Arbitrating | Closing) && party.is_some(),
    }
}

fn opinion(claimed: Balance, pick: u8) -> Ballot {
    match (pick % 5, claimed / 2) {
        (0, _) => ballot(0),
        (1, _) | (_, 0) => order(Vote::Split),
        (_, award) => Ballot { award, ..ballot(50) },
    }
}

/// A seat's ballot follows from its name, so that a reveal can find it again.
fn ballot_call(name: &str, panel: PanelId, is_commitment: bool) -> RuntimeCall {
    let record = court::Panels::<Runtime>::get(panel).unwrap();
    let ballot = opinion(record.summons.claimed, name.bytes().last().unwrap());
    let pledge = sealed(Occasion::Vote(panel, record.round), name, ballot).commitment().into();
    if is_commitment {
        court::Call::commit { panel, pledge }
    } else {
        court::Call::reveal { panel, ballot, nonce: NONCE }
    }
    .into()
}

pub fn rating(name: &str, interaction: Interaction) -> RuntimeCall {
    let pledge = sealed(Occasion::Rating(interaction), name, [80u8; 5]).commitment().into();
    reputation::Call::commit { interaction, pledge }.into()
}
