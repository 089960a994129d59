//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn challenge() -> Weight;
    fn complain() -> Weight;
    fn complain_again() -> Weight;
    fn request_review() -> Weight;
    fn file() -> Weight;
    fn respond() -> Weight;
    fn plead() -> Weight;
    fn examine_plea() -> Weight;
    fn commit_exhibits() -> Weight;
    fn disclose_exhibits() -> Weight;
    fn confirm_hand_over() -> Weight;
    fn offer() -> Weight;
    fn offer_for_all() -> Weight;
    fn answer_offer() -> Weight;
    fn answer_offer_in_conflict() -> Weight;
    fn withdraw() -> Weight;
    fn seek_relief() -> Weight;
    fn seek_grouping() -> Weight;
    fn escalate() -> Weight;
    fn dissolve(s: u32) -> Weight;
    fn appeal() -> Weight;
    fn waive() -> Weight;
    fn adjudicate(s: u32) -> Weight;
    fn open_conflict(p: u32) -> Weight;
    fn acknowledge() -> Weight;
    fn submit_evidence() -> Weight;
    fn request_evidence() -> Weight;
    fn nominate() -> Weight;
    fn object() -> Weight;
    fn stay() -> Weight;
    fn report_compliance() -> Weight;
    fn check_compliance() -> Weight;
    fn appoint_adjudicator() -> Weight;
    fn report() -> Weight;
    fn report_again() -> Weight;
    fn approve() -> Weight;
    fn challenge_redactions() -> Weight;
    fn on_no_approval() -> Weight;
    fn on_no_response() -> Weight;
    fn on_no_exhibits() -> Weight;
    fn on_no_disclosure() -> Weight;
    fn on_no_terms() -> Weight;
    fn on_toss() -> Weight;
    fn on_no_nomination() -> Weight;
    fn on_no_acceptance() -> Weight;
    fn on_silent_principals() -> Weight;
    fn on_award(m: u32) -> Weight;
    fn on_dismissal(m: u32) -> Weight;
    fn on_conflict_end(p: u32) -> Weight;
    fn on_noncompliance(p: u32) -> Weight;
    fn on_claim_expiry() -> Weight;
    fn on_conflict_expiry(p: u32) -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn challenge() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn complain() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn complain_again() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn request_review() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn file() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn respond() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn plead() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn examine_plea() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn commit_exhibits() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn disclose_exhibits() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn confirm_hand_over() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn offer() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn offer_for_all() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn answer_offer() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn answer_offer_in_conflict() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn withdraw() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn seek_relief() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn seek_grouping() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn escalate() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn dissolve(s: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn appeal() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn waive() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn adjudicate(s: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn open_conflict(p: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn acknowledge() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn submit_evidence() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn request_evidence() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn nominate() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn object() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn stay() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn report_compliance() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn check_compliance() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn appoint_adjudicator() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn report() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn report_again() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn approve() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn challenge_redactions() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_approval() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_response() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_exhibits() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_disclosure() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_terms() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_toss() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_nomination() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_acceptance() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_silent_principals() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_award(m: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_dismissal(m: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_conflict_end(p: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_noncompliance(p: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_claim_expiry() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_conflict_expiry(p: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
