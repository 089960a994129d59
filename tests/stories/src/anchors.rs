//! Heads of logs, fixed on the chain.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Anchors, Runtime, anchors,
    parameters::{ANCHOR_DEPOSIT, ANCHOR_RETENTION, ANCHORS_PER_DAY},
};
use frame_support::{assert_noop, assert_ok};

type Error = anchors::Error<Runtime>;

const HEAD: Head = Head { log: FINDING, length: 3, hash: WORK };

#[test]
fn an_anchor_is_paid_for_and_cannot_be_taken_back_for_a_year() {
    story(|| {
        let before = free("bob");
        assert_noop!(Anchors::anchor(by("bob"), Head { length: 0, ..HEAD }), Error::EmptyLog);
        assert_ok!(Anchors::anchor(by("bob"), HEAD));
        pass(DAY);
        assert_ok!(Anchors::anchor(by("bob"), HEAD));
        assert_eq!(free("bob"), before - 2 * ANCHOR_DEPOSIT);
        pass(ANCHOR_RETENTION - DAY - 1);
        assert_noop!(Anchors::release(by("bob")), Error::NothingToRelease);
        for left in [1, 0] {
            pass(if left == 1 { 1 } else { DAY });
            assert_ok!(Anchors::release(by("bob")));
            let stored = anchors::Anchors::<Runtime>::iter().count() as Balance;
            assert_eq!((stored, free("bob")), (left, before - left * ANCHOR_DEPOSIT));
        }
    });
}

#[test]
fn anchors_are_rationed_by_the_day() {
    story(|| {
        (0..ANCHORS_PER_DAY).for_each(|_| Anchors::anchor(by("bob"), HEAD).unwrap());
        assert_noop!(Anchors::anchor(by("bob"), HEAD), Error::TooManyAnchors);
        assert_ok!(Anchors::anchor(by("alice"), HEAD));
        pass(DAY);
        assert_ok!(Anchors::anchor(by("bob"), HEAD));
    });
}
