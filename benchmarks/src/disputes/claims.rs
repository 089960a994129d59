//! The way to each stage of the client's claim against the provider.

use super::records::*;
use crate::{court::panels::*, investigations::stages::*, setup::*};
use assize_runtime::{
    Agents, Agreements, Disputes, agreements,
    disputes::{
        self, Claim, Filing, Grouping, Harm, Manifest, Motion, MotionState, Plea, Relief, Response, Stage,
    },
    traits::Agents as _,
};

/// An incident that the chain cannot see for itself, so it is investigated.
pub const UNSEEN: Incident = Incident { kind: IncidentType::DataLoss, severity: Severity::Critical };
pub const CIRCUMSTANCES: Circumstances =
    Circumstances { occurred_at: Some(START), is_ongoing: true, statement: Some(HASH), own_finding: None };
/// More than any agreement here freezes, and less than takes a claim to people.
pub const LARGE_CLAIM: Balance = 2 * PAYMENT;
pub const CONTEST: Response = Response::Contest { statement: Some(HASH), has_exhibits: false };
pub const MANIFEST: Manifest = Manifest { document: HASH, withheld: 1 };
pub const RELIEF: Relief = Relief { value: TOKEN };

fn disputable() -> Terms {
    Terms { forum: Some(person("forum", 0)), seats: Some(MAX_SEATS as u8), ..terms() }
}

/// Gives it the most evaluators and cases. Its forum then deals with the provider, so is looked at in vain.
fn lengthened(id: AgreementId) -> AgreementId {
    agreements::Agreements::<Runtime>::mutate_extant(id, |agreement| {
        agreement.evaluators = full(|number| frame_benchmarking::account("scorer", number, 0));
        agreement.cases = full(|_| 0);
        agreement.cases.pop();
    });
    Agents::note_dealing(&person("forum", 0), &provider());
    id
}

/// An agreement whose score can be challenged.
pub fn challengeable() -> AgreementId {
    lengthened(scored(disputable(), 75))
}

/// An agreement on which nothing came, and whose collateral waits for a claim.
pub fn undelivered() -> Interaction {
    let id = lengthened(in_escrow(disputable()));
    wait_for(agreement(id).deadline);
    fire(Timer::Agreement(id));
    Interaction::Agreement(id)
}

/// Fills the list of those who asked for the provider's logs, all at that moment.
pub fn scrutinise(at: Moment) {
    disputes::Scrutinised::<Runtime>::insert(
        provider(),
        full::<_, { disputes::MAX_SCRUTINY }>(|_| (client(), at)),
    );
}

/// A claim on a receipt, which starts a group that those of the next hour join.
pub fn other_claim() -> CaseId {
    let interaction = Interaction::Receipt(receipt(&client(), &provider()));
    let circumstances = Circumstances { own_finding: Some((HASH, HASH)), ..CIRCUMSTANCES };
    Disputes::complain(by(&client()), interaction, UNSEEN, circumstances).unwrap();
    lengthen(last_case())
}

/// An interaction that was investigated before, as the provider has been too often.
pub fn investigated_before() -> Interaction {
    let interaction = undelivered();
    let incident = Incident { kind: IncidentType::SecurityIncident, ..UNSEEN };
    Disputes::complain(by(&client()), interaction, incident, CIRCUMSTANCES).unwrap();
    scrutinise(now());
    interaction
}

/// Fills the parts of a claim's record that decide nothing further.
fn lengthen(id: CaseId) -> CaseId {
    amend(id, |case| {
        let (mover, state) = (client(), MotionState::Refused);
        case.relief = Some(Motion { mover: mover.clone(), request: RELIEF, statement: HASH, state });
        case.grouping = Some(Motion { mover, request: Grouping { with: id }, statement: HASH, state });
        case.plea = Some(Plea { log: HASH, examiner: adjudicator(), is_examined: true, excuse: None });
        (case.tags, case.offer, case.reviewer) = (tags(), closed_offer(), Some(reviewer()));
    });
    id
}

/// With a panel yet to be drawn to allow its investigation.
pub fn awaiting_approval() -> CaseId {
    Disputes::complain(by(&client()), investigated_before(), UNSEEN, CIRCUMSTANCES).unwrap();
    // The fees then cover the largest panel.
    assert_eq!(case(last_case()).rules.panel.seats, MAX_SEATS as u8);
    lengthen(last_case())
}

/// A challenge whose investigator is yet to be drawn.
pub fn challenged() -> CaseId {
    Disputes::challenge(by(&client()), challengeable(), UNSEEN, CIRCUMSTANCES).unwrap();
    lengthen(last_case())
}

pub fn filing(id: CaseId, remedy: Remedy, amount: Balance) -> Filing {
    Filing {
        claim: Claim { harm: Harm::Financial, remedy, amount },
        finding_hash: case(id).finding.and_then(|finding| finding.hash()),
        statement: Some(HASH),
        tags: tags(),
        seats: Some(MAX_SEATS as u8),
        has_exhibits: false,
    }
}

fn lodge(id: CaseId, amount: Balance) -> CaseId {
    Disputes::file(by(&client()), id, filing(id, Remedy::Compensation, amount)).unwrap();
    id
}

/// That challenge, investigated and filed.
pub fn filed() -> CaseId {
    lodge(investigated(), LARGE_CLAIM)
}

/// Has the provider contest it.
pub fn contested(id: CaseId) -> CaseId {
    Disputes::respond(by(&provider()), id, CONTEST).unwrap();
    id
}

/// With the exchange of evidence open.
pub fn exchanging() -> CaseId {
    let id = filed();
    amend(id, |case| case.has_exchange = true);
    contested(id)
}

/// With the client alone yet to disclose.
pub fn disclosing() -> CaseId {
    let id = exchanging();
    let pledge = pledge(Occasion::Exhibits(id), client(), MANIFEST);
    Disputes::commit_exhibits(by(&client()), id, Some(pledge)).unwrap();
    Disputes::commit_exhibits(by(&provider()), id, None).unwrap();
    id
}

/// A claim for work that never came, granted because nobody answered.
pub fn defaulted(amount: Balance) -> CaseId {
    let incident = Incident { kind: IncidentType::Timeout, ..UNSEEN };
    Disputes::complain(by(&client()), undelivered(), incident, CIRCUMSTANCES).unwrap();
    lapsed(lodge(lengthen(last_case()), amount))
}

/// A default that the provider's principal reopened, for a bond that the ruling of Tier 1 forfeits.
pub fn reopened_in_vain() -> CaseId {
    let id = defaulted(TOKEN);
    Disputes::respond(by(&principal_of(&provider())), id, CONTEST).unwrap();
    assert!(case(id).stage == Stage::Ruled && case(id).appeal.is_some());
    id
}

/// A claim that the chain filed, so that each fee goes through its agreement.
pub fn automatic() -> CaseId {
    let id = lengthened(scored(Terms { file_below: Some(Score::FULL), ..disputable() }, 55));
    wait_for(agreement(id).deadline);
    Agreements::on_deadline(id).unwrap();
    lengthen(last_case())
}

/// That claim, with its panel yet to be drawn.
pub fn automatic_before_panel() -> CaseId {
    contested(automatic())
}

/// A filed challenge in a group of its own, and the earlier case whose group it could join.
pub fn groupable() -> (CaseId, Grouping) {
    let with = other_claim();
    wait(DAY);
    let id = filed();
    amend(id, |case| (case.relief, case.grouping) = (None, None));
    (id, Grouping { with })
}

/// A contested challenge with up to two motions, paid for by principals. No panel is drawn yet.
pub fn with_motions(count: u32) -> CaseId {
    let (id, grouping) = groupable();
    if count > 0 {
        Disputes::seek_relief(by(&principal_of(&client())), id, RELIEF, HASH).unwrap();
    }
    if count > 1 {
        Disputes::seek_grouping(by(&principal_of(&provider())), id, grouping, HASH).unwrap();
    }
    contested(id)
}

/// A repeated investigation that no panel decided on.
pub fn before_approver() -> CaseId {
    let id = awaiting_approval();
    decide(Purpose::Approval.of(id), MAX_SEATS, Ballot { vote: Vote::Abstain, ..DISMISSAL });
    id
}
