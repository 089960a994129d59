//! The limits that the largest panel must keep.

use super::*;
use assize_runtime::Disputes;
use codec::{Encode, MaxEncodedLen};
use frame_support::weights::Weight;

/// A timer that outweighs the budget would never fire, and nor would any behind it. A tenth is left for the queue.
#[track_caller]
fn assert_fits(weight: Weight) {
    assert!(weight.all_lte(TimerBudget::get() / 10 * 9), "{weight}");
}

#[test]
fn the_heaviest_timers_of_a_panel_fit_a_block() {
    world().execute_with(|| {
        let (id, _) = last_seat();
        for (phase, state) in [
            (Phase::Drawing, SeatState::Drawn),
            (Phase::Committing, SeatState::Drawn),
            (Phase::Revealing, SeatState::Revealed(ORDER)),
        ] {
            set_seats(id, phase, state);
            assert_fits(Court::deadline_weight(id));
        }
    });
}

#[test]
fn the_heaviest_timers_of_a_case_fit_a_block() {
    world().execute_with(|| {
        for id in [with_motions(2), conflict_before_panel(MAX_PARTIES)] {
            drawn(Purpose::Merits.of(id), MAX_SITTING);
            amend(id, |case| case.stage = Stage::Closing);
            assert_fits(Disputes::deadline_weight(id));
        }
    });
}

#[test]
fn the_longest_panel_is_as_long_as_its_bound() {
    world().execute_with(|| {
        let (id, who) = last_seat();
        set_seats(id, Phase::Committing, SeatState::Committed(any_pledge()));
        let mut longest = panel(id);
        longest.seats.try_push(longest.seats[0].clone()).unwrap();
        assert!(longest.seats.is_full());
        (longest.summons.involved.witnesses, longest.summons.nominees) =
            (full(|_| who.clone()), full(|_| who.clone()));
        longest.briefing_ends = Some(now());
        assert_eq!(longest.encoded_size(), Panel::max_encoded_len());
    });
}
