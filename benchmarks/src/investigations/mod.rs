//! The pools of investigators and reviewers, their steps, and the exit of every stage.

pub mod stages;

use crate::{court::pools::scatter, disputes::records::case, setup::*};
use assize_pool::Pools;
use assize_runtime::{
    Investigations, disputes,
    investigations::{MAX_PICKS, Role, Stage},
};
use stages::*;

stand_in!(investigations);

const SPARE_PICKS: u32 = MAX_PICKS - 1;

/// The respondent's redactions that count against it.
fn unjustified(id: CaseId) -> u32 {
    case(id).parties[1].inference.redacted
}

#[benchmarks]
mod benchmarks {
    use super::*;

    #[benchmark]
    fn admit() {
        let who = reviewer();
        scatter::<Investigations>(Role::Reviewer, &[client()]);
        #[extrinsic_call]
        _(root(), Role::Reviewer, who.clone());
        assert!(Investigations::contains(Role::Reviewer, &who));
    }

    /// One from another branch of the pool takes its place.
    #[benchmark]
    fn dismiss() {
        let who = reviewer();
        scatter::<Investigations>(Role::Reviewer, &[reviewer()]);
        #[extrinsic_call]
        _(root(), Role::Reviewer, who.clone());
        assert!(!Investigations::contains(Role::Reviewer, &who));
    }

    /// The most logs, for the second time.
    #[benchmark]
    fn submit_evidence() {
        let (id, who) = (widened(), provider());
        #[extrinsic_call]
        _(by(&who), id, logs(), START, Reach::MOST);
        assert_eq!(investigation(id).stage, Stage::Analysing);
    }

    /// The investigator is paid, and the case moves on.
    #[benchmark]
    fn anchor_finding() {
        let (id, who) = (analysing(), investigator());
        #[extrinsic_call]
        _(by(&who), id, HASH, HASH, 100, REDACTIONS);
        assert!(case(id).costs > 0 && case(id).stage == disputes::Stage::AwaitingClaim);
    }

    /// Likewise.
    #[benchmark]
    fn report_unreadable() {
        let (id, who) = (analysing(), investigator());
        #[extrinsic_call]
        _(by(&who), id);
        assert!(case(id).costs > 0 && case(id).finding == Some(Finding::LogsUnreadable));
    }

    /// The reviewer is paid, and the case moves on.
    #[benchmark]
    fn review() {
        let (id, who) = (reviewing(), reviewer());
        let conclusion = Review {
            fault: FaultSplit::RESPONDENT,
            confidence: 100,
            is_clear_breach: true,
            agrees_with_machine: true,
            document: HASH,
        };
        #[extrinsic_call]
        _(by(&who), id, conclusion);
        assert_eq!(case(id).review, Some(conclusion));
    }

    #[benchmark]
    fn corroborate() {
        let (id, who) = (analysing(), client());
        #[extrinsic_call]
        _(by(&who), id, hash(1u8));
        assert_eq!(investigation(id).corroboration, Some(hash(1u8)));
    }

    /// The most logs are set aside.
    #[benchmark]
    fn widen() {
        let (id, who) = (awaiting_logs(), investigator());
        Investigations::submit_evidence(by(&provider()), id, logs(), START, Reach::USUAL).unwrap();
        #[extrinsic_call]
        _(by(&who), id, Reach::MOST, HASH);
        assert_eq!(investigation(id).superseded, logs());
    }

    #[benchmark]
    fn anchor_preliminary() {
        let (id, who) = (analysing(), investigator());
        #[extrinsic_call]
        _(by(&who), id, HASH);
        assert_eq!(case(id).relief_from, Some(now()));
    }

    #[benchmark]
    fn submit_originals() {
        let (id, who) = (awaiting_originals(), provider());
        #[extrinsic_call]
        _(by(&who), id, logs());
        assert_eq!(investigation(id).stage, Stage::ReviewingRedactions);
    }

    #[benchmark]
    fn rule_on_redactions() {
        let (id, who) = (reviewing_redactions(), investigator());
        #[extrinsic_call]
        _(by(&who), id, REDACTIONS, HASH);
        assert_eq!(unjustified(id), REDACTIONS);
    }

    /// `n` picks from a full pool are passed over.
    #[benchmark]
    fn on_investigator_draw(n: Linear<0, SPARE_PICKS>) {
        let id = before_assignment(opened(), Role::Investigator, n);
        #[block]
        {
            fire(Timer::Investigation(id));
        }
        assert_eq!(investigation(id).investigator, Some(investigator()));
    }

    /// Every pick is, and the case moves on.
    #[benchmark]
    fn on_no_investigator() {
        let id = before_assignment(opened(), Role::Investigator, MAX_PICKS);
        #[block]
        {
            fire(Timer::Investigation(id));
        }
        assert_eq!(case(id).finding, Some(Finding::NoInvestigator));
    }

    /// `n` picks from a full pool are passed over.
    #[benchmark]
    fn on_reviewer_draw(n: Linear<0, SPARE_PICKS>) {
        let id = before_assignment(sent_to_review(), Role::Reviewer, n);
        #[block]
        {
            fire(Timer::Investigation(id));
        }
        assert_eq!(investigation(id).reviewer, Some(reviewer()));
    }

    /// Every pick is, and the case moves on.
    #[benchmark]
    fn on_no_reviewer() {
        let id = before_assignment(sent_to_review(), Role::Reviewer, MAX_PICKS);
        #[block]
        {
            fire(Timer::Investigation(id));
        }
        assert_eq!(case(id).stage, disputes::Stage::AwaitingClaim);
    }

    #[benchmark]
    fn on_no_logs() {
        let id = overdue(awaiting_logs());
        #[block]
        {
            fire(Timer::Investigation(id));
        }
        assert_eq!(case(id).finding, Some(Finding::LogsWithheld));
    }

    #[benchmark]
    fn on_no_wider_logs() {
        let id = overdue(widened());
        #[block]
        {
            fire(Timer::Investigation(id));
        }
        assert!(investigation(id).request.was_ignored);
    }

    /// One from another branch of the pool takes its place.
    #[benchmark]
    fn on_silent_investigator() {
        let id = overdue(analysing());
        scatter::<Investigations>(Role::Investigator, &[investigator()]);
        #[block]
        {
            fire(Timer::Investigation(id));
        }
        assert!(!Investigations::contains(Role::Investigator, &investigator()));
    }

    /// Likewise.
    #[benchmark]
    fn on_silent_reviewer() {
        let id = overdue(reviewing());
        scatter::<Investigations>(Role::Reviewer, &[reviewer()]);
        #[block]
        {
            fire(Timer::Investigation(id));
        }
        assert!(!Investigations::contains(Role::Reviewer, &reviewer()));
    }

    #[benchmark]
    fn on_no_originals() {
        let id = overdue(awaiting_originals());
        #[block]
        {
            fire(Timer::Investigation(id));
        }
        assert_eq!(unjustified(id), REDACTIONS);
    }

    #[benchmark]
    fn on_no_ruling_on_redactions() {
        let id = overdue(reviewing_redactions());
        #[block]
        {
            fire(Timer::Investigation(id));
        }
        assert_eq!(investigation(id).stage, Stage::Concluded);
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
