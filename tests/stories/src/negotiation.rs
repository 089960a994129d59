use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agreements, Runtime,
    agreements::{self, Ending, Stage},
};
use frame_support::{assert_noop, assert_ok};

type Error = agreements::Error<Runtime>;

fn counter(name: &str, change: impl FnOnce(&mut Terms)) -> sp_runtime::DispatchResult {
    let mut terms =
        Terms { document: Hash::repeat_byte(agreement(1).negotiation.round + 1), ..agreement(1).terms };
    change(&mut terms);
    send(
        name,
        agreements::Call::counter {
            agreement: 1,
            terms,
            rationale: Rationale::Compromise,
            signature: [1; 64],
        },
    )
}

#[test]
fn the_parties_take_turns_and_sign_only_the_latest_offer() {
    story(|| {
        assert_ok!(propose(terms(PAYMENT)));
        let first = agreement(1).terms.document;
        assert_noop!(counter("alice", |_| ()), Error::OwnProposal);
        assert_ok!(counter("bob", |it| it.payment = PAYMENT / 4 * 5));
        assert_eq!(agreement(1).signatures, [None, Some([1; 64])]);
        assert_noop!(sign("bob", 1), Error::OwnProposal);
        assert_noop!(Agreements::sign(by("alice"), 1, first, SIGNATURE), Error::OtherDocument);
        assert_ok!(sign("alice", 1));
        assert_eq!(agreement(1).signatures, [Some(SIGNATURE), Some([1; 64])]);
        assess(deliver(1), assessment(100));
        pass(2 * HOUR);
        assert_eq!(paid(1), (0, PAYMENT / 4 * 5));
    });
}

#[test]
fn no_number_moves_by_more_than_a_quarter_in_a_round() {
    story(|| {
        assert_ok!(propose(terms_with(|it| it.budget.seconds = Some(3600))));
        let changes: [fn(&mut Terms); 8] = [
            |it| it.payment += PAYMENT / 4 + 1,
            |it| it.collateral = 1,
            |it| it.budget.seconds = Some(7200),
            |it| it.budget.seconds = None,
            |it| it.windows.challenge = HOUR,
            |it| it.rubric.pass_mark = Score::points(50),
            |it| it.release = Release::Tiered(it.release.tiers()[1..].to_vec().try_into().unwrap()),
            |it| it.bargaining.max_change_percent = 30,
        ];
        for change in changes {
            assert_noop!(counter("bob", change), Error::ChangeTooLarge);
        }
        assert_ok!(counter("bob", |it| (it.release, it.budget.seconds) = (Release::Continuous, Some(4500))));
    });
}

#[test]
fn a_sixth_counter_offer_ends_the_negotiation() {
    story(|| {
        assert_ok!(propose(terms(PAYMENT)));
        for name in ["bob", "alice", "bob", "alice", "bob"] {
            pass(DAY - 1);
            assert_ok!(counter(name, |it| it.payment += 1));
        }
        assert_eq!(agreement(1).stage, Stage::Proposed);
        assert_ok!(counter("alice", |it| it.payment += 1));
        assert_eq!(
            (agreement(1).stage, agreement(1).terms.payment),
            (Stage::Closed(Ending::Rejected), PAYMENT + 5)
        );
    });
}

#[test]
fn an_expiry_ends_an_offer_and_not_a_signed_agreement() {
    story(|| {
        let expiring = terms_with(|it| it.expires_at = Some(now() + HOUR));
        assert_ok!(propose(expiring.clone()));
        signed_between("alice", "bob", expiring);
        pass(HOUR);
        assert_eq!([1, 2].map(|id| agreement(id).stage), [Stage::Closed(Ending::Expired), Stage::Signed]);
    });
}

#[test]
fn a_signed_document_cannot_make_a_second_agreement() {
    story(|| {
        let Agreement { client, provider, terms, .. } = agreement(signed(PAYMENT));
        assert_noop!(
            Agreements::propose(by("bob"), client, provider, terms, SIGNATURE),
            Error::AlreadyProposed
        );
    });
}

#[test]
fn a_price_far_from_the_median_of_completed_agreements_is_flagged_and_not_blocked() {
    story(|| {
        let complete = |client, payment| {
            assess(deliver(signed_between(client, "bob", terms(payment))), assessment(95));
            pass(2 * HOUR);
        };
        let flag = |terms| agreement(signed_between("alice", "bob", terms)).negotiation.price_flag;
        [("alice", 900), ("alice", 901), ("alice", 10), ("dave", 20)]
            .into_iter()
            .for_each(|(it, price)| complete(it, price));
        assert_eq!(flag(terms(1)), None);
        complete("ferdie", 700);
        assert_eq!(Agreements::median_price(Service::Research), Some(20));
        let flags = [9, 10, 60, 61].map(|price| flag(terms(price)));
        assert_eq!(flags, [Some(PriceFlag::BelowMarket), None, None, Some(PriceFlag::AboveMarket)]);
        assert_eq!(flag(Terms { service: Service::Review, ..terms(1) }), None);
    });
}

#[test]
fn subcontracts_share_their_parents_budget() {
    story(|| {
        let budget = |tokens| Budget { tokens, ..Budget::default() };
        let part = |tokens| terms_with(|it| (it.budget, it.parent) = (budget(tokens), Some(1)));
        signed_between("alice", "bob", terms_with(|it| it.budget = budget(Some(100))));
        assert_noop!(propose_between("bob", "dave", part(Some(60))), Error::InvalidParent);
        assert_ok!(Agreements::fund(by("alice"), 1));
        assert_noop!(propose_between("alice", "dave", part(Some(60))), Error::InvalidParent);
        assert_noop!(propose_between("bob", "dave", part(None)), Error::OverBudget);
        [2, 3].into_iter().for_each(|_| propose_between("bob", "dave", part(Some(60))).unwrap());
        assert_ok!(sign("dave", 2));
        assert_noop!(sign("dave", 3), Error::OverBudget);
        assert_ok!(Agreements::reject(by("dave"), 2));
        assert_ok!(sign("dave", 3));
        assert_eq!(agreement(1).budget_left, budget(Some(40)));
    });
}
