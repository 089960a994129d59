//! Each step of an agreement and a receipt, and each exit at a deadline.

use crate::evaluators::{CROWDED, assessed, candidate};
use crate::setup::*;
use assize_primitives::risk::{Ceiling, WORST};
use assize_runtime::{
    Agreements,
    agreements::{self, Ending, MAX_CASES, Stage, TrackRecord},
    disputes,
    traits::Evaluation,
};

stand_in!(agreements);

/// Terms with a forum, ceilings and a parent, in a full market, for a provider with a full track record.
fn strictest_terms() -> Terms {
    let (payer, outer) = (agent("payer", 0), terms());
    Agreements::propose(by(&payer), payer.clone(), client(), outer.clone(), SIGNATURE).unwrap();
    let parent = agreements::LastId::<Runtime>::get();
    Agreements::sign(by(&client()), parent, outer.document, SIGNATURE).unwrap();
    Agreements::fund(by(&payer), parent).unwrap();
    fill_market();
    let risk_ceilings = [Some(Ceiling { score: WORST, admits_unrated: false }); 2];
    Terms { forum: Some(agent("judge", 0)), risk_ceilings, parent: Some(parent), ..terms() }
}

fn fill_market() {
    agreements::Prices::<Runtime>::insert(terms().service, full(|it| ([it as u8; 16], hash(it)[0].into())));
    let record = TrackRecord { recent: full(|_| Score::points(81)), ..TrackRecord::default() };
    agreements::TrackRecords::<Runtime>::insert(provider(), record);
}

/// An agreement, a moment after it reached its stage, so that a new deadline is another key.
fn later(id: AgreementId) -> AgreementId {
    wait(1);
    id
}

fn issued() -> ReceiptId {
    Agreements::issue_receipt(by(&client()), provider(), HASH).unwrap();
    agreements::LastReceiptId::<Runtime>::get()
}

#[benchmarks]
mod benchmarks {
    use super::*;

    #[benchmark]
    fn propose() {
        let (who, offer) = (client(), strictest_terms());
        #[extrinsic_call]
        _(by(&who), client(), provider(), offer, SIGNATURE);
        assert!(agreement(agreements::LastId::<Runtime>::get()).negotiation.price_flag.is_some());
    }

    #[benchmark]
    fn sign() {
        let (who, id) = (provider(), later(proposed(strictest_terms())));
        #[extrinsic_call]
        _(by(&who), id, agreement(id).terms.document, SIGNATURE);
        assert_eq!(agreement(id).stage, Stage::Signed);
    }

    /// A round is left, so the new terms are checked.
    #[benchmark]
    fn counter() {
        let (who, id) = (provider(), later(proposed(strictest_terms())));
        let offer = Terms { document: HASH, ..agreement(id).terms };
        #[extrinsic_call]
        _(by(&who), id, offer, Rationale::Compromise, SIGNATURE);
        assert_eq!(agreement(id).negotiation.round, 1);
    }

    #[benchmark]
    fn nominate() {
        let evaluation =
            Evaluation { named: None, selection: Selection::MutualAgreement, ..terms().evaluation };
        let (who, id) = (client(), signed(Terms { evaluation, service: CROWDED, ..terms() }));
        Agreements::nominate(by(&provider()), id, full(|number| candidate(number + 4))).unwrap();
        #[extrinsic_call]
        _(by(&who), id, full(candidate));
        assert_eq!(agreement(id).mutual_choice(), Some(&candidate(4)));
    }

    /// Collateral and a budget go back.
    #[benchmark]
    fn reject() {
        let (who, id) = (client(), signed(strictest_terms()));
        #[extrinsic_call]
        _(by(&who), id);
        assert_eq!(agreement(id).stage, Stage::Closed(Ending::Rejected));
    }

    #[benchmark]
    fn fund() {
        let (who, id) = (client(), later(signed(strictest_terms())));
        #[extrinsic_call]
        _(by(&who), id);
        assert_eq!(agreement(id).stage, Stage::Funded);
    }

    #[benchmark]
    fn deliver() {
        let (who, id) = (provider(), in_escrow(strictest_terms()));
        #[extrinsic_call]
        _(by(&who), id, HASH);
        assert_eq!(assignment(id).deliverable, HASH);
    }

    #[benchmark]
    fn issue_receipt() {
        let who = client();
        #[extrinsic_call]
        _(by(&who), provider(), HASH);
        assert!(agreements::Receipts::<Runtime>::contains_key(1));
    }

    #[benchmark]
    fn sign_receipt() {
        let (who, id) = (provider(), issued());
        #[extrinsic_call]
        _(by(&who), id);
        assert!(agreements::Receipts::<Runtime>::get(id).unwrap().claims_close_at.is_some());
    }

    /// Collateral and a budget go back.
    #[benchmark]
    fn on_expiry() {
        let id = signed(strictest_terms());
        wait_for(agreement(id).deadline);
        #[block]
        {
            fire(Timer::Agreement(id));
        }
        assert_eq!(agreement(id).stage, Stage::Closed(Ending::Expired));
    }

    /// With no collateral to wait for, it also closes.
    #[benchmark]
    fn on_refund() {
        let id = in_escrow(Terms { collateral: 0, ..strictest_terms() });
        wait_for(agreement(id).deadline);
        #[block]
        {
            fire(Timer::Agreement(id));
        }
        assert_eq!(agreement(id).stage, Stage::Closed(Ending::NotDelivered));
    }

    /// Both have a share, and the completed work goes on their records.
    #[benchmark]
    fn on_payout() {
        let id = scored(strictest_terms(), 55);
        wait_for(agreement(id).deadline);
        #[block]
        {
            fire(Timer::Agreement(id));
        }
        let record = agreement(id);
        assert_eq!(record.stage, Stage::Closed(Ending::Completed));
        assert!(record.paid_to_client > 0 && record.paid_to_provider > 0);
    }

    /// The provider has an earlier group of cases, which is read.
    #[benchmark]
    fn on_filing() {
        filed_by_chain();
        let id = scored(Terms { file_below: Some(Score::FULL), ..strictest_terms() }, 55);
        wait_for(agreement(id).deadline);
        #[block]
        {
            fire(Timer::Agreement(id));
        }
        assert_eq!(agreement(id).stage, Stage::Disputed);
    }

    /// It had the most evaluators, and `c` cases that are final.
    #[benchmark]
    fn on_deletion(c: Linear<0, MAX_CASES>) {
        let mut case = disputes::Cases::<Runtime>::get(filed_by_chain()).unwrap();
        case.stage = disputes::Stage::Closed;
        let (id, _) = assessed(MAX_EVALUATORS);
        pass(1);
        pass(2 * HOUR);
        let cases = Vec::from_iter(100..100 + CaseId::from(c));
        cases.iter().for_each(|number| disputes::Cases::<Runtime>::insert(number, &case));
        agreements::Agreements::<Runtime>::mutate_extant(id, |it| it.cases = cases.try_into().unwrap());
        wait_for(agreement(id).deadline);
        #[block]
        {
            fire(Timer::Agreement(id));
        }
        assert!(!agreements::Agreements::<Runtime>::contains_key(id));
    }

    #[benchmark]
    fn on_receipt_deadline() {
        let id = issued();
        wait(DAY);
        #[block]
        {
            fire(Timer::Receipt(id));
        }
        assert!(!agreements::Receipts::<Runtime>::contains_key(id));
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
