//! The pool of arbitrators, their votes, and each way in which a panel moves on.

pub mod panels;
pub mod pools;
#[cfg(test)]
mod tests;

use crate::{
    disputes::{claims::*, conflicts::*, records::*},
    setup::*,
};
use assize_runtime::{
    Agents, Court,
    court::{self, Arbitrators, Phase, Rank, SeatState},
    disputes::{Approval, Escalation, MotionState, Stage},
    reputation,
    traits::Agents as _,
};
use {panels::*, pools::*};

stand_in!(court);

/// The longest panel, and the member of it whose seat is found last.
fn last_seat() -> (PanelId, AccountId) {
    let id = Purpose::Merits.of(conflict_before_panel(MAX_PARTIES));
    (id, drawn(id, MAX_SITTING).pop().unwrap())
}

/// That seat, with all others in `state`.
fn last_to_act(
    phase: Phase,
    state: SeatState,
    own: impl FnOnce(PanelId, &AccountId) -> SeatState,
) -> (PanelId, AccountId) {
    let (id, who) = last_seat();
    set_seats(id, phase, state);
    let own = own(id, &who);
    amend_panel(id, |panel| panel.seats.iter_mut().last().unwrap().state = own);
    (id, who)
}

/// The draw of one seat on a crowded panel, about to pick strangers with this much of their bonds locked.
fn draw_past(locked: Balance) -> (PanelId, Vec<AccountId>) {
    let (id, strangers) = (Purpose::Merits.of(conflict_before_panel(2)), strangers(court::SAMPLED_PICKS));
    for who in &strangers {
        Arbitrators::<Runtime>::insert(who, court::Arbitrator { locked, ..nearly_qualified() });
    }
    crowd(id);
    amend_panel(id, |panel| (panel.summons.rules.seats, panel.summons.nominees) = (1, BoundedVec::new()));
    before_draw(id, strangers.clone());
    (id, strangers)
}

fn is_filled(id: PanelId) -> bool {
    panel(id).judges().map(|seat| &seat.arbitrator).eq(&candidates(id))
}

fn have_risen(seated: &[AccountId]) -> bool {
    seated.iter().all(|who| is_ranked(who, Rank::Qualified) && !is_ranked(who, Rank::Seasoned))
}

#[benchmarks]
mod benchmarks {
    use super::*;

    /// A qualified arbitrator comes back, and is the one who ends the bootstrap.
    #[benchmark]
    fn join() {
        let who = arbitrator(0);
        Court::leave(by(&who)).unwrap();
        Arbitrators::<Runtime>::mutate_extant(&who, |record| record.completed += 1);
        court::PoolSizes::<Runtime>::insert(Rank::Qualified, assize_pool::CAPACITY / 2);
        #[extrinsic_call]
        _(by(&who), BOND);
        assert!(is_ranked(&who, Rank::Qualified));
        assert_eq!(court::BootstrapEnds::<Runtime>::get(), Some(now()));
    }

    /// One from another branch of the pool takes its place.
    #[benchmark]
    fn leave() {
        let who = arbitrator(0);
        scatter::<Court>(Rank::Seasoned, core::slice::from_ref(&who));
        #[extrinsic_call]
        _(by(&who));
        assert!(!is_ranked(&who, Rank::Seasoned) && record_of(&who).bond == 0);
        assert!(court::PoolMembers::<Runtime>::contains_key((Rank::Seasoned, 0)));
    }

    /// The last commitment to the longest panel opens the reveals.
    #[benchmark]
    fn commit() {
        let (id, who) =
            last_to_act(Phase::Committing, SeatState::Committed(any_pledge()), |_, _| SeatState::Drawn);
        #[extrinsic_call]
        _(by(&who), id, any_pledge());
        assert_eq!(panel(id).phase, Phase::Revealing);
    }

    /// The last reveal to it brings the count forward.
    #[benchmark]
    fn reveal() {
        let (id, who) = last_to_act(Phase::Revealing, SeatState::Revealed(ORDER), |id, who| {
            SeatState::Committed(pledge(Occasion::Vote(id, panel(id).round), who, ORDER))
        });
        #[extrinsic_call]
        _(by(&who), id, ORDER, HASH);
        assert_eq!(panel(id).deadline, Some(now() + 1));
    }

    #[benchmark]
    fn set_on_call() {
        let who = arbitrator(0);
        #[extrinsic_call]
        _(by(&who), false);
        assert!(!record_of(&who).is_on_call);
    }

    /// The arbitrator has left the pool, so the rest of its bond comes back.
    #[benchmark]
    fn recuse() {
        let id = Purpose::Merits.of(conflict_before_panel(MAX_PARTIES));
        let who = departing(id, MAX_SITTING).pop().unwrap();
        #[extrinsic_call]
        _(by(&who), id);
        assert_eq!((panel(id).phase, record_of(&who).bond), (Phase::Drawing, 0));
    }

    /// Likewise, and it is independent of the most parties, and fails only the last test of fitness.
    #[benchmark]
    fn challenge_seat() {
        let id = Purpose::Merits.of(conflict_before_panel(MAX_PARTIES));
        let (who, challenger) = (departing(id, MAX_SITTING).pop().unwrap(), party(MAX_PARTIES - 1));
        reputation::Records::<Runtime>::mutate(&who, |record| {
            record.adjust(now(), assize_primitives::reputation::Dimension::ProtocolCompliance, -100);
        });
        #[extrinsic_call]
        _(by(&challenger), id, who.clone());
        assert_eq!((panel(id).phase, record_of(&who).bond), (Phase::Drawing, 0));
    }

    /// Both nominees are busy, and `s` seats and an apprentice's take a pick each from full pools.
    #[benchmark]
    fn on_draw(s: Linear<1, MAX_SEATS>) {
        let (id, apprentice) = (Purpose::Merits.of(conflict_before_panel(2)), arbitrator(MAX_SEATS));
        let nominees = strangers(2);
        for who in &nominees {
            Arbitrators::<Runtime>::insert(who, court::Arbitrator { locked: BOND, ..nearly_qualified() });
            court::PoolLeaves::<Runtime>::insert((Rank::Seasoned, who), 0);
        }
        amend_panel(id, |panel| {
            (panel.summons.rules.seats, panel.summons.nominees) =
                (s as u8, BoundedVec::truncate_from(nominees));
        });
        wait_for(panel(id).deadline);
        court::BootstrapEnds::<Runtime>::put(now());
        let judges = candidates(id).into_iter().map(|who| (Rank::Qualified, who));
        foresee::<Court>(id, judges.chain([(Rank::Novice, apprentice)]));
        #[block]
        {
            fire(Timer::Panel(id));
        }
        assert!(is_filled(id) && panel(id).sitting().count() as u32 == s + 1);
    }

    /// A sample of picks that are weighed and passed over.
    #[benchmark]
    fn on_draw_past_busy() {
        let (id, _) = draw_past(BOND);
        #[block]
        {
            fire(Timer::Panel(id));
        }
        assert!(is_filled(id));
    }

    /// As many that are passed over only at the last check against two parties.
    #[benchmark]
    fn on_draw_past_partial() {
        let (id, strangers) = draw_past(0);
        strangers.iter().for_each(|who| Agents::note_quarrel(who, &provider(), true));
        #[block]
        {
            fire(Timer::Panel(id));
        }
        assert!(is_filled(id));
    }

    /// `s` arbitrators do not reveal, and each one's penalty takes it out of the pool.
    #[benchmark]
    fn on_silence(s: Linear<1, MAX_SITTING>) {
        let id = Purpose::Merits.of(conflict_before_panel(MAX_PARTIES));
        let seated = before_count(id, s, SeatState::Committed(any_pledge()));
        amend_panel(id, |panel| panel.redraws_left = 1);
        #[block]
        {
            fire(Timer::Panel(id));
        }
        assert!(seated.iter().all(|who| !is_ranked(who, Rank::Seasoned)));
        assert_eq!(panel(id).phase, Phase::Drawing);
    }

    /// `s` voters rise in rank, are halved, and are paid through the agreement, and an appeal bond is forfeited.
    #[benchmark]
    fn on_verdict(s: Linear<1, MAX_SITTING>) {
        let id = automatic_before_panel();
        let decision = Ballot::granting(Remedy::Compensation, TOKEN);
        post_losing_appeal(id, decision);
        let seated = before_count(Purpose::Merits.of(id), s, SeatState::Revealed(decision));
        #[block]
        {
            fire(Timer::Panel(Purpose::Merits.of(id)));
        }
        assert!(seated.iter().all(|who| record_of(who).halved_until > now()));
        assert!(have_risen(&seated) && case(id).appeal.is_none() && case(id).costs > 0);
    }

    /// They abstain, and the claim goes to its forum.
    #[benchmark]
    fn on_no_verdict(s: Linear<1, MAX_SITTING>) {
        let id = automatic_before_panel();
        let abstention = Ballot { vote: Vote::Abstain, ..DISMISSAL };
        let seated = before_count(Purpose::Merits.of(id), s, SeatState::Revealed(abstention));
        #[block]
        {
            fire(Timer::Panel(Purpose::Merits.of(id)));
        }
        assert!(have_risen(&seated));
        assert_eq!(case(id).stage, Stage::Escalated(Escalation::NoVerdict));
    }

    /// They allow an investigation, which opens.
    #[benchmark]
    fn on_approval(s: Linear<1, MAX_SITTING>) {
        let id = awaiting_approval();
        let seated = before_count(Purpose::Approval.of(id), s, SeatState::Revealed(ORDER));
        #[block]
        {
            fire(Timer::Panel(Purpose::Approval.of(id)));
        }
        assert!(have_risen(&seated));
        assert_eq!((case(id).approval, case(id).stage), (Some(Approval::Granted), Stage::Investigating));
    }

    /// Relief is refused, so its security goes back.
    #[benchmark]
    fn on_relief() {
        let id = with_motions(2);
        let seated = before_count(Purpose::Relief.of(id), 1, SeatState::Revealed(DISMISSAL));
        #[block]
        {
            fire(Timer::Panel(Purpose::Relief.of(id)));
        }
        assert!(have_risen(&seated));
        assert_eq!(case(id).relief.unwrap().state, MotionState::Refused);
    }

    /// The case moves to another group, and its own is deleted.
    #[benchmark]
    fn on_grouping() {
        let id = with_motions(2);
        let seated = before_count(Purpose::Grouping.of(id), 1, SeatState::Revealed(ORDER));
        #[block]
        {
            fire(Timer::Panel(Purpose::Grouping.of(id)));
        }
        assert!(have_risen(&seated));
        assert_ne!(case(id).group, Some(id));
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
