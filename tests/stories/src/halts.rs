//! After a halt, deadlines go by a clock that is behind, and dates stay true.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Agreements, Deadlines, Runtime, RuntimeOrigin, agreements,
    deadlines::{CurrentPace, Pace},
    traits::Deadlines as _,
};
use frame_support::{assert_noop, assert_ok};

const HALT: Moment = 100 * DAY;

/// Gives the chain a network's clock, and stands it still.
fn halt() {
    CurrentPace::<Runtime>::put(Pace { longest_gap: HOUR, last_block: now(), lag: 0 });
    let before = Deadlines::clock();
    pass(HALT);
    assert_eq!(Deadlines::clock(), before + 1);
}

/// The next block, which on a network is in another slot.
fn slot() {
    pass(assize_runtime::parameters::SLOT);
}

#[test]
fn a_vote_outlasts_a_halt() {
    story(|| {
        let id = contested();
        let panel = drawn(id);
        panel.iter().for_each(|arbitrator| commit(id, arbitrator, ballot(50)));
        halt();
        for arbitrator in panel {
            assert_ok!(assize_runtime::Court::reveal(by(arbitrator), merits(id), ballot(50), NONCE));
        }
        slot();
        assert_eq!(case(id).ruling.map(|it| (it.decision, it.decided_at)), Some((ballot(50), now())));
        assert_eq!(case(id).deadline, Some(Deadlines::clock() + RULES.claim.appeal));
    });
}

#[test]
fn a_window_that_opens_after_a_halt_has_its_usual_length() {
    story(|| {
        let id = investigated(PAYMENT);
        halt();
        assert_ok!(file(id, TOKEN));
        assert_eq!([case(id).deadline, case(id).respond_by], [Some(Deadlines::clock() + RESPONSE_WINDOW); 2]);
    });
}

#[test]
fn what_happens_after_a_halt_is_recorded_under_its_true_date() {
    story(|| {
        halt();
        assert_ok!(Agents::attest(RuntimeOrigin::root(), account("dave"), FINDING, Some(now()), 90, false));
        assert_noop!(
            propose(terms_with(|it| it.expires_at = Some(now() - 1))),
            agreements::Error::<Runtime>::OfferExpired
        );
        let id = signed(PAYMENT);
        assert_ok!(Agreements::fund(by("alice"), id));
        assert_eq!(agreement(id).funded_at, Some(now()));
    });
}

#[test]
fn an_offer_lasts_until_its_date_and_no_longer_while_the_clock_catches_up() {
    story(|| {
        halt();
        let end = now() + 50 * MINUTE;
        (0..2).for_each(|_| propose(terms_with(|it| it.expires_at = Some(end))).unwrap());
        pass(49 * MINUTE);
        assert_ok!(sign("bob", 1));
        pass(MINUTE);
        assert_noop!(sign("bob", 2), agreements::Error::<Runtime>::OfferExpired);
    });
}
