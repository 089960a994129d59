//! A case's dealings with the court: asking for a panel, and taking its verdict.

use crate::*;
use assize_traits::{ConflictRules, OnVerdict, PanelRules, Summons};

impl<T: Config> Pallet<T> {
    pub(crate) fn convene(id: CaseId, case: &mut CaseOf<T>) {
        let (claimant, respondents) = case.parties.split_at(RESPONDENT);
        // A complainant chooses the respondents, so one of them alone must not choose for all.
        let nominee_of = |side: &[Party<T::AccountId>]| {
            side[0].nominee.clone().filter(|_| side.iter().all(|party| party.nominee == side[0].nominee))
        };
        let level = case.rules.conflict.level(case.severity);
        let summons = Summons {
            involved: case.involved(),
            claimed: case.claimed(),
            nominees: BoundedVec::truncate_from(
                [claimant, respondents].into_iter().filter_map(nominee_of).collect(),
            ),
            conflict: case.is_conflict().then(|| ConflictRules { usual_hours: case.rules.usual_hours(None) }),
            rules: if case.is_conflict() { case.rules.hurried_panel(level) } else { case.rules.panel },
        };
        T::Court::convene(Purpose::Merits.of(id), summons);
        Self::enter(id, case, Stage::Arbitrating);
    }

    /// Asks for a panel that says yes or no within `time`, and awards nothing.
    pub(crate) fn convene_for_question(panel: PanelId, case: &CaseOf<T>, seats: u8, time: Moment) {
        let rules = PanelRules { seats, ..case.rules.hurried_panel(time) };
        let (involved, nominees) = (case.involved(), BoundedVec::new());
        T::Court::convene(panel, Summons { involved, claimed: 0, nominees, conflict: None, rules });
    }

    /// Closes the panel if it is sitting, and pays those who held a seat.
    pub(crate) fn dissolve_panel(id: CaseId, case: &mut CaseOf<T>) -> DispatchResult {
        Self::pay_arbitrators(id, case, &T::Court::dissolve(Purpose::Merits.of(id))?)
    }

    pub(crate) fn rule_by_panel(
        id: CaseId,
        case: &mut CaseOf<T>,
        decision: Ballot,
        author: Option<T::AccountId>,
    ) -> DispatchResult {
        Self::settle_appeal(id, case, &decision)?;
        let forum = if case.is_conflict() { Forum::ContextualArbitration } else { Forum::PeerArbitration };
        Self::rule(id, case, forum, decision, author);
        Ok(())
    }
}

impl<T: Config> OnVerdict<T::AccountId> for Pallet<T> {
    fn on_verdict(
        panel: PanelId,
        verdict: Option<(Ballot, T::AccountId)>,
        voters: &[T::AccountId],
    ) -> DispatchResult {
        let id = panel.case;
        Self::update(id, |case| {
            let is_granted = verdict.as_ref().map(|(it, _)| it.vote.upholds());
            if matches!(panel.purpose, Purpose::Relief | Purpose::Grouping) {
                return Self::decide_motion(panel, case, is_granted == Some(true), voters);
            }
            Self::pay_arbitrators(id, case, voters)?;
            if panel.purpose == Purpose::Approval {
                return Self::on_approval_verdict(id, case, is_granted);
            }
            match verdict {
                // The parties got there first.
                _ if case.stage != Stage::Arbitrating => {}
                Some((decision, author)) => Self::rule_by_panel(id, case, decision, Some(author))?,
                None if case.was_escalated => Self::enter(id, case, Stage::Closing),
                None => Self::enter(id, case, Stage::Escalated(Escalation::NoVerdict)),
            }
            Ok(())
        })
    }
}
