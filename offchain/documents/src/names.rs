//! How the chain's numbers, accounts, hashes, times and amounts are written in a record.

use assize_client::{
    AccountId, Balance, Ballot, CaseId, Hash, Moment, PrecedentId, SYMBOL, Tokens, words::Time,
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// How much of an id is the number of its case or precedent.
const NUMBER_BYTES: usize = 6;

/// The ids of one case on one chain.
#[derive(Clone, Copy)]
pub struct Ids {
    pub chain: Hash,
    pub case: CaseId,
}

impl Ids {
    /// The case whose prefixed id this is, if it is on `chain`.
    pub fn from_dispute(chain: Hash, id: &str) -> Option<Self> {
        let ids = Self { chain, case: CaseId::from_str_radix(id.rsplit('-').next()?, 16).ok()? };
        (ids.dcp_dispute() == id).then_some(ids)
    }

    /// The id of the case's `nth` thing of a kind.
    pub fn of(&self, kind: &str, nth: usize) -> String {
        uuid(self.chain, kind, self.case, nth)
    }

    pub fn dispute(&self) -> String {
        self.of("dispute", 0)
    }

    /// That of the agreement or receipt, as an item of evidence.
    pub fn interaction(&self) -> String {
        self.of("interaction", 0)
    }

    pub fn dcp_dispute(&self) -> String {
        format!("disp:{}", self.dispute())
    }

    pub fn resolution(&self, nth: usize) -> String {
        format!("res:{}", self.of("resolution", nth))
    }

    pub fn precedent(&self, precedent: PrecedentId) -> String {
        format!("jur:{}", uuid(self.chain, "precedent", precedent, 0))
    }
}

/// Shaped as version 4 (AJP §4.2.2), but anyone can recompute it, and its last group is `number`.
pub fn uuid(chain: Hash, kind: &str, number: u64, nth: usize) -> String {
    let digest = Sha256::digest(format!("{chain:x}/{kind}/{number}/{nth}"));
    let mut bytes: [u8; 16] = std::array::from_fn(|at| digest[at]);
    bytes[16 - NUMBER_BYTES..].copy_from_slice(&number.to_be_bytes()[8 - NUMBER_BYTES..]);
    uuid::Builder::from_random_bytes(bytes).into_uuid().to_string()
}

/// An account's id in every record.
pub fn agent(account: &AccountId) -> String {
    format!("agent:{account}")
}

pub fn principal(account: &AccountId) -> String {
    format!("principal:{account}")
}

/// A hash as AJP writes it. The chain's zero stands for no document.
pub fn hex(item: impl Into<Option<Hash>>) -> Option<String> {
    item.into().filter(|item| !item.is_zero()).map(const_hex::encode)
}

/// A hash as DCP writes it.
pub fn sha256(item: impl Into<Option<Hash>>) -> Option<String> {
    hex(item).map(|digits| format!("sha256:{digits}"))
}

pub fn time(moment: impl Into<Option<Moment>>) -> Option<String> {
    moment.into().map(|it| Time(it).to_string())
}

pub fn money(amount: Balance) -> Value {
    json!({ "amount": Tokens(amount).amount(), "currency": SYMBOL })
}

/// What a ballot orders.
pub fn decision(ballot: &Ballot) -> Value {
    let mut decision = json!({
        "vote": ballot.vote,
        "claimant_fault_pct": ballot.fault.claimant,
        "respondent_fault_pct": ballot.fault.respondent,
        "no_fault_pct": ballot.fault.no_fault,
        "remedy": ballot.remedy,
        "award": money(ballot.award),
        "reasoning_hash": sha256(ballot.reasoning),
    });
    if ballot.orders != assize_client::Orders::NONE {
        decision["orders"] = json!(ballot.orders);
    }
    decision
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_client::TOKEN;

    #[test]
    fn a_dispute_id_leads_back_to_its_case_on_its_own_chain_only() {
        let ids = Ids { chain: Hash::repeat_byte(1), case: 300 };
        assert_eq!(uuid::Uuid::parse_str(&ids.dispute()).unwrap().get_version_num(), 4);
        assert_eq!(Ids::from_dispute(ids.chain, &ids.dcp_dispute()).unwrap().case, 300);
        assert!(Ids::from_dispute(Hash::repeat_byte(2), &ids.dcp_dispute()).is_none());
        assert!(Ids::from_dispute(ids.chain, &ids.resolution(0)).is_none());
    }

    #[test]
    fn amounts_are_decimal_tokens_and_times_whole_seconds() {
        for (units, text) in [(0, "0"), (1, "0.000000000001"), (100 * TOKEN, "100"), (TOKEN * 5 / 2, "2.5")] {
            assert_eq!(money(units), json!({ "amount": text, "currency": "ASZ" }));
        }
        assert_eq!(time(1_772_359_500_999).unwrap(), "2026-03-01T10:05:00Z");
    }
}
