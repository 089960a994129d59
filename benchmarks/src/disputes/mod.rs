//! Every step of a claim or a conflict, and the exit of every stage.

pub mod claims;
pub mod conflicts;
mod endings;
pub mod records;

use crate::{court::panels::*, investigations::stages::*, setup::*};
use assize_runtime::{
    Agreements, Court, Disputes,
    court::Phase,
    disputes::{self, Approval, Compliance, Escalation, Excuse, MotionState, Stage},
    investigations, liabilities,
    traits::{Court as _, Interactions},
};
use {claims::*, conflicts::*, endings::*, records::*};

stand_in!(disputes);

fn debts() -> u32 {
    liabilities::LastId::<Runtime>::get() as u32
}

#[benchmarks]
mod benchmarks {
    use super::*;

    /// It freezes a share, joins a group, and opens an investigation.
    #[benchmark]
    fn challenge() {
        let (id, other, who) = (challengeable(), other_claim(), frequent_filer());
        scrutinise(now());
        #[extrinsic_call]
        _(by(&who), id, UNSEEN, CIRCUMSTANCES);
        assert_eq!((case(last_case()).stage, case(last_case()).group), (Stage::Investigating, Some(other)));
    }

    /// It freezes collateral, joins a group, and opens an investigation.
    #[benchmark]
    fn complain() {
        let (interaction, other, who) = (undelivered(), other_claim(), frequent_filer());
        scrutinise(now());
        #[extrinsic_call]
        _(by(&who), interaction, UNSEEN, CIRCUMSTANCES);
        let opened = case(last_case());
        assert!(opened.frozen() > 0 && (opened.stage, opened.group) == (Stage::Investigating, Some(other)));
    }

    /// It convenes a panel to allow the investigation.
    #[benchmark]
    fn complain_again() {
        let (interaction, who) = (investigated_before(), frequent_filer());
        #[extrinsic_call]
        complain(by(&who), interaction, UNSEEN, CIRCUMSTANCES);
        assert_eq!(case(last_case()).stage, Stage::AwaitingApproval);
    }

    /// The principal asks, and the claimant pays.
    #[benchmark]
    fn request_review() {
        let (id, who) = (investigated(), principal_of(&client()));
        #[extrinsic_call]
        _(by(&who), id);
        assert_eq!(investigation(id).stage, investigations::Stage::DrawingReviewer);
    }

    /// The claimant pays for a larger panel and bond, its principal for a human, and the respondent's exposure grows.
    #[benchmark]
    fn file() {
        let (id, who) = (investigated(), principal_of(&client()));
        amend(id, |case| (case.rules.panel.seats, case.tags) = (3, Tags::new()));
        #[extrinsic_call]
        _(by(&who), id, filing(id, Remedy::HumanEscalation, LARGE_CLAIM));
        assert!(case(id).appeal.is_some() && case(id).rules.panel.seats == MAX_SEATS as u8);
        assert!(case(id).rules.prices.filing_bond > CASE_RULES.prices.filing_bond);
    }

    /// It reopens a default for a bond, and a panel is convened.
    #[benchmark]
    fn respond() {
        let (id, who) = (defaulted(PAYMENT), provider());
        #[extrinsic_call]
        _(by(&who), id, CONTEST);
        assert!(case(id).appeal.is_some() && case(id).stage == Stage::Arbitrating);
    }

    /// With no investigator, the forum and then the adjudicator are checked against the parties.
    #[benchmark]
    fn plead() {
        let (id, who) = (defaulted(PAYMENT), principal_of(&provider()));
        amend(id, |case| case.plea = None);
        #[extrinsic_call]
        _(by(&who), id, HASH);
        assert_eq!(case(id).plea.unwrap().examiner, adjudicator());
    }

    /// The excuse moves the deadline, and the agreement's escrow pays the examiner.
    #[benchmark]
    fn examine_plea() {
        let (id, who) = (automatic(), adjudicator());
        amend(id, |case| case.plea = None);
        Disputes::plead(by(&provider()), id, HASH).unwrap();
        let before = case(id).deadline;
        #[extrinsic_call]
        _(by(&who), id, Some(Excuse::Downtime(DAY)));
        assert!(case(id).deadline > before && case(id).costs > 0);
    }

    /// The second pass convenes the panel.
    #[benchmark]
    fn commit_exhibits() {
        let (id, who) = (exchanging(), provider());
        Disputes::commit_exhibits(by(&client()), id, None).unwrap();
        #[extrinsic_call]
        _(by(&who), id, None);
        assert_eq!(case(id).stage, Stage::Arbitrating);
    }

    /// So does the last disclosure.
    #[benchmark]
    fn disclose_exhibits() {
        let (id, who) = (disclosing(), client());
        #[extrinsic_call]
        _(by(&who), id, MANIFEST, HASH);
        assert_eq!(case(id).stage, Stage::Arbitrating);
    }

    /// To the longest panel.
    #[benchmark]
    fn confirm_hand_over() {
        let (id, who) = (contested(filed()), provider());
        departing(Purpose::Merits.of(id), MAX_SITTING);
        #[extrinsic_call]
        _(by(&who), id);
        assert_eq!(panel(Purpose::Merits.of(id)).briefing_ends, None);
    }

    /// It is the party's first step in the longest conflict.
    #[benchmark]
    fn offer() {
        let (id, who) = (negotiating(MAX_PARTIES), last_party());
        #[extrinsic_call]
        _(by(&who), id, whole(ORDER));
        assert!(case(id).parties.iter().all(|party| party.has_answered));
    }

    /// One principal answers for every party, so its offer decides.
    #[benchmark]
    fn offer_for_all() {
        let (id, who) = (before_principals(), principal_of(&client()));
        amend(id, |case| case.parties.iter_mut().for_each(|party| party.principal = Some(who.clone())));
        #[extrinsic_call]
        offer(by(&who), id, whole(ORDER));
        assert_eq!(case(id).stage, Stage::Closing);
    }

    /// It settles part of a claim, out of the share and the collateral, with a debt for the rest.
    #[benchmark]
    fn answer_offer() {
        let (id, who) = (filed(), principal_of(&provider()));
        let decision = Ballot::granting(Remedy::Compensation, LARGE_CLAIM - TOKEN);
        Disputes::offer(by(&client()), id, disputes::Terms { remaining: TOKEN, ..whole(decision) }).unwrap();
        #[extrinsic_call]
        _(by(&who), id, case(id).offer.unwrap().number, true);
        assert!(case(id).settled_earlier.is_some() && debts() == 1);
    }

    /// It is the party's first step in the longest conflict, and ends the talks.
    #[benchmark]
    fn answer_offer_in_conflict() {
        let ((id, number), who) = (nearly_agreed(), last_party());
        #[extrinsic_call]
        answer_offer(by(&who), id, number, true);
        assert_eq!(case(id).stage, Stage::Tossing);
    }

    /// After the draw, so it goes on the most parties' records and forfeits the bond.
    #[benchmark]
    fn withdraw() {
        let (id, who) = (conflict_before_panel(MAX_PARTIES), principal_of(&client()));
        departing(Purpose::Merits.of(id), MAX_SITTING);
        #[extrinsic_call]
        _(by(&who), id);
        assert_eq!(assize_runtime::reputation::Records::<Runtime>::get(last_party()).withdrawals, 1);
    }

    #[benchmark]
    fn seek_relief() {
        let ((id, _), who) = (groupable(), client());
        #[extrinsic_call]
        _(by(&who), id, RELIEF, HASH);
        assert_eq!(case(id).relief.unwrap().state, MotionState::Pending);
    }

    #[benchmark]
    fn seek_grouping() {
        let ((id, grouping), who) = (groupable(), provider());
        #[extrinsic_call]
        _(by(&who), id, grouping, HASH);
        assert_eq!(case(id).grouping.unwrap().state, MotionState::Pending);
    }

    /// The longest conflict, whose panel has nobody seated. Those who sit are charged as `dissolve`.
    #[benchmark]
    fn escalate() {
        let (id, who) = (conflict_before_panel(MAX_PARTIES), last_party());
        crowd(Purpose::Merits.of(id));
        #[extrinsic_call]
        _(by(&who), id);
        assert_eq!(case(id).stage, Stage::Escalated(Escalation::Requested));
    }

    /// What a sitting panel adds to a step that closes it: each of `s` gets its bond, and a fee through the agreement.
    #[benchmark]
    fn dissolve(s: Linear<0, MAX_SITTING>) {
        let (id, claimant) = (automatic_before_panel(), client());
        let (merits, interaction) = (Purpose::Merits.of(id), case(id).grounds.unwrap().interaction);
        let seated = if s == 0 { Vec::new() } else { departing(merits, s) };
        #[block]
        {
            for voter in Court::dissolve(merits).unwrap() {
                <Agreements as Interactions<_>>::pay_fee(interaction, &claimant, &voter, TOKEN).unwrap();
            }
        }
        assert!(panel(merits).phase == Phase::Closed && seated.iter().all(|who| record_of(who).bond == 0));
    }

    /// One bond is forfeited, another posted, and a panel convened.
    #[benchmark]
    fn appeal() {
        let (id, who) = (reopened_in_vain(), provider());
        #[extrinsic_call]
        _(by(&who), id);
        assert_eq!((case(id).stage, case(id).appeal.unwrap().payer), (Stage::Arbitrating, who));
    }

    /// The last waiver forfeits a bond.
    #[benchmark]
    fn waive() {
        let (id, who) = (reopened_in_vain(), provider());
        Disputes::waive(by(&client()), id).unwrap();
        #[extrinsic_call]
        _(by(&who), id);
        assert!(case(id).stage == Stage::Closing && case(id).appeal.is_none());
    }

    /// It is paid through the agreement, forfeits the appeal bond, and reverses `s` provisional arbitrators.
    #[benchmark]
    fn adjudicate(s: Linear<1, MAX_SEATS>) {
        let (id, who) = (automatic_before_panel(), adjudicator());
        let seated = decide(Purpose::Merits.of(id), s, DISMISSAL);
        Disputes::appeal(by(&principal_of(&provider())), id).unwrap();
        #[extrinsic_call]
        _(by(&who), id, ORDER);
        assert!(seated.iter().all(|who| record_of(who).votes.reversed == 1) && case(id).appeal.is_none());
    }

    /// `p` parties, of which the last needs a stand-in, and each other has a principal of its own.
    #[benchmark]
    fn open_conflict(p: Linear<2, MAX_PARTIES>) {
        let who = frequent_filer();
        leave_without_principal(p - 1);
        let mut urgent = complaint(p);
        (urgent.severity, urgent.starts_with_principals) = (Severity::Critical, true);
        #[extrinsic_call]
        _(by(&who), urgent);
        assert_eq!(case(last_case()).sides().count() as u32, 2 * p - 1);
        assert_eq!(case(last_case()).stand_in, Some(adjudicator()));
    }

    /// It is the party's first step in the longest conflict.
    #[benchmark]
    fn acknowledge() {
        let (id, who) = (negotiating(MAX_PARTIES), last_party());
        #[extrinsic_call]
        _(by(&who), id, Some(HASH));
        assert!(case(id).parties.iter().all(|party| party.has_answered));
    }

    /// Likewise.
    #[benchmark]
    fn submit_evidence() {
        let (id, who) = (negotiating(MAX_PARTIES), last_party());
        amend(id, |case| _ = case.parties.iter_mut().last().unwrap().evidence.pop());
        #[extrinsic_call]
        _(by(&who), id, HASH, Some(HASH));
        assert!(case(id).parties.iter().all(|party| party.has_answered && party.evidence.is_full()));
    }

    /// From the last seat of the longest panel.
    #[benchmark]
    fn request_evidence() {
        let id = conflict_before_panel(MAX_PARTIES);
        let who = departing(Purpose::Merits.of(id), MAX_SITTING).pop().unwrap();
        #[extrinsic_call]
        _(by(&who), id, hash(1u8));
        assert_eq!(case(id).question, Some(hash(1u8)));
    }

    /// It is the party's first step in the longest conflict, and convenes the panel.
    #[benchmark]
    fn nominate() {
        let (id, who) = (negotiating(MAX_PARTIES), last_party());
        #[extrinsic_call]
        _(by(&who), id, Some(adjudicator()));
        assert_eq!(panel(Purpose::Merits.of(id)).summons.nominees.len(), 2);
    }

    /// It is about rights, so it is an appeal too.
    #[benchmark]
    fn object() {
        let (id, who) = (conflict_ruled(MAX_PARTIES, ORDER), last_party());
        #[extrinsic_call]
        _(by(&who), id, ObjectionType::Rights, HASH);
        assert_eq!(case(id).stage, Stage::Escalated(Escalation::RightsObjection));
    }

    #[benchmark]
    fn stay() {
        let (id, who) = (conflict_ruled(MAX_PARTIES, ORDER), principal_of(&last_party()));
        #[extrinsic_call]
        _(by(&who), id);
        assert_eq!(case(id).stage, Stage::Escalated(Escalation::Stayed));
    }

    #[benchmark]
    fn report_compliance() {
        let (id, who) = (complying(MAX_PARTIES), last_party());
        #[extrinsic_call]
        _(by(&who), id, HASH);
        assert_eq!(case(id).parties.last().unwrap().compliance, Some(Compliance::Reported(HASH)));
    }

    /// The last check brings the deadline forward.
    #[benchmark]
    fn check_compliance() {
        let (id, who) = (complying(MAX_PARTIES), client());
        (1..MAX_PARTIES)
            .for_each(|at| Disputes::check_compliance(by(&party(at)), id, client(), true).unwrap());
        (1..MAX_PARTIES - 1)
            .for_each(|at| Disputes::check_compliance(by(&who), id, party(at), true).unwrap());
        #[extrinsic_call]
        _(by(&who), id, last_party(), true);
        assert_eq!(case(id).deadline, Some(now() + 1));
    }

    #[benchmark]
    fn appoint_adjudicator() {
        let who = client();
        #[extrinsic_call]
        _(root(), who.clone());
        assert_eq!(disputes::Adjudicator::<Runtime>::get(), Some(who));
    }

    /// It opens an investigation.
    #[benchmark]
    fn report() {
        let who = frequent_filer();
        scrutinise(0);
        #[extrinsic_call]
        _(by(&who), provider(), UNSEEN, CIRCUMSTANCES);
        assert_eq!(case(last_case()).stage, Stage::Investigating);
    }

    /// It convenes a panel to allow one.
    #[benchmark]
    fn report_again() {
        let who = frequent_filer();
        scrutinise(now());
        #[extrinsic_call]
        report(by(&who), provider(), UNSEEN, CIRCUMSTANCES);
        assert_eq!(case(last_case()).stage, Stage::AwaitingApproval);
    }

    /// The adjudicator is paid, and the investigation opens.
    #[benchmark]
    fn approve() {
        let (id, who) = (before_approver(), adjudicator());
        #[extrinsic_call]
        _(by(&who), id, true);
        assert_eq!(case(id).stage, Stage::Investigating);
    }

    #[benchmark]
    fn challenge_redactions() {
        let (id, who) = (filed(), client());
        #[extrinsic_call]
        _(by(&who), id);
        assert_eq!(investigation(id).stage, investigations::Stage::AwaitingOriginals);
    }

    /// The adjudicator never said, and the case leaves its agenda.
    #[benchmark]
    fn on_no_approval() {
        let id = due(before_approver());
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert_eq!(case(id).approval, Some(Approval::Refused));
    }

    /// Nothing backs a default, so a panel is convened.
    #[benchmark]
    fn on_no_response() {
        let id = due(filed());
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert_eq!(case(id).stage, Stage::Arbitrating);
    }

    #[benchmark]
    fn on_no_exhibits() {
        let id = due(exchanging());
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert_eq!(case(id).stage, Stage::Arbitrating);
    }

    #[benchmark]
    fn on_no_disclosure() {
        let id = due(disclosing());
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert_eq!(case(id).stage, Stage::Arbitrating);
    }

    #[benchmark]
    fn on_no_terms() {
        let id = due(negotiating(MAX_PARTIES));
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert_eq!(case(id).stage, Stage::Nominating);
    }

    #[benchmark]
    fn on_toss() {
        let (id, number) = nearly_agreed();
        Disputes::answer_offer(by(&last_party()), id, number, true).unwrap();
        due(id);
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert!(case(id).toss_winner.is_some() && case(id).stage == Stage::Closing);
    }

    #[benchmark]
    fn on_no_nomination() {
        let id = due(lapsed(negotiating(MAX_PARTIES)));
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert_eq!(case(id).stage, Stage::Arbitrating);
    }

    /// A ruling that does not bind goes to the principals.
    #[benchmark]
    fn on_no_acceptance() {
        let id = due(conflict_ruled(MAX_PARTIES, ORDER));
        amend(id, |case| case.ruling.iter_mut().for_each(|ruling| ruling.is_binding = false));
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert_eq!(case(id).stage, Stage::Escalated(Escalation::NotAccepted));
    }

    /// A bond is forfeited, and a panel convened.
    #[benchmark]
    fn on_silent_principals() {
        let id = due(before_principals());
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert!(case(id).stage == Stage::Arbitrating && case(id).appeal.is_none());
    }

    /// A claim ends with `m` motions, both parties at fault, and an award that leaves a debt.
    #[benchmark]
    fn on_award(m: Linear<0, 2>) {
        let id = claim_ending(Ballot { remedy: Remedy::Compensation, award: LARGE_CLAIM, ..ORDER }, m);
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert!(has_set_precedent(id) && debts() == 1 && has_closed_agreement());
    }

    /// Or with the filing bond forfeited, and the respondent vindicated and paid.
    #[benchmark]
    fn on_dismissal(m: Linear<0, 2>) {
        let id = claim_ending(DISMISSAL, m);
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert!(has_set_precedent(id) && has_closed_agreement());
    }

    /// A conflict of `p` parties ends.
    #[benchmark]
    fn on_conflict_end(p: Linear<2, MAX_PARTIES>) {
        let id = conflict_ending(p);
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert!(has_set_precedent(id) && debts() == p - 1);
    }

    /// All `p` parties have failed, which goes on their records and opens another conflict.
    #[benchmark]
    fn on_noncompliance(p: Linear<2, MAX_PARTIES>) {
        let id = due(complying(p));
        leave_without_principal(p - 1);
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert_eq!((case(id + 1).follows, case(id + 1).parties.len() as u32), (Some(id), p));
    }

    /// The claim is the last of its group, and was its interaction's first.
    #[benchmark]
    fn on_claim_expiry() {
        let id = due(lapsed(investigated()));
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert!(!disputes::Cases::<Runtime>::contains_key(id));
        assert!(!disputes::LatestGroup::<Runtime>::contains_key(provider()));
    }

    /// The conflict is on the dockets of `p` parties and their principals.
    #[benchmark]
    fn on_conflict_expiry(p: Linear<2, MAX_PARTIES>) {
        let id = due(lapsed(conflict_ending(p)));
        #[block]
        {
            fire(Timer::Case(id));
        }
        assert!(!disputes::Cases::<Runtime>::contains_key(id));
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
