//! One party's side of a case.

use assize_primitives::{Hash, Objection, Pledge};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use frame_support::{BoundedVec, traits::ConstU32};
use scale_info::TypeInfo;
use serde::Serialize;

/// The hashes of what one party has put in evidence in a conflict.
pub type Evidence = BoundedVec<Hash, ConstU32<8>>;

/// What a party shows the other of its exhibits: never the exhibits themselves (AJP §5.7).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Manifest {
    /// A list of each exhibit's hash and summary.
    pub document: Hash,
    /// How many of those it keeps from the judges too.
    pub withheld: u8,
}

/// How far a party has come in the exchange of evidence (AJP §6.5).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Exhibits {
    /// It has not said.
    #[default]
    Pending,
    /// It has none.
    Passed,
    /// It has committed to a manifest.
    Committed(Pledge),
    /// It has opened that.
    Disclosed(Manifest),
}

/// What the judges may hold against a party (AJP §6.7).
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Inference {
    /// It did not answer, and has no excuse.
    pub no_response: bool,
    /// It handed over no readable log, which is presumed to back the other side.
    pub no_logs: bool,
    /// It showed nothing in the exchange, so is presumed to have nothing favourable.
    pub no_exhibits: bool,
    /// The exhibits that it listed and kept back.
    pub withheld: u8,
    /// The records of its logs that it redacted with no good reason.
    pub redacted: u32,
}

impl Inference {
    /// What counts against its cooperation. Having nothing to add does not.
    pub fn lapses(&self) -> u8 {
        [self.no_response, self.no_logs, self.withheld > 0, self.redacted > 0].into_iter().map(u8::from).sum()
    }
}

/// Whether a party has done what a final ruling orders.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Compliance {
    /// It is to.
    Owed,
    /// It says that it has, with this evidence.
    Reported(Hash),
    /// The other side agrees, or did not object in time.
    Verified,
    /// The other side rejects its report.
    Disputed,
    /// The time passed with no report.
    Failed,
}

/// A claimant or respondent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Party<AccountId> {
    /// Who it is.
    pub account: AccountId,
    /// Who can act for it, as of the case's opening. A person is its own.
    pub principal: Option<AccountId>,
    /// Its claim or answer in words.
    pub statement: Option<Hash>,
    /// Whether it has filed, responded or acknowledged.
    pub has_answered: bool,
    /// Its part in a claim's exchange.
    pub exhibits: Exhibits,
    /// Its evidence in a conflict.
    pub evidence: Evidence,
    /// The texts in which it says what those items are.
    pub labels: Evidence,
    /// Whether the panel has asked for more since it last gave any.
    pub is_asked: bool,
    /// Whether it has named an arbitrator, or passed.
    pub has_nominated: bool,
    /// Whom it named.
    pub nominee: Option<AccountId>,
    /// Whether it has accepted the offer on the table.
    pub has_accepted: bool,
    /// Whether it has given up appealing the ruling.
    pub has_waived: bool,
    /// What it holds against the ruling.
    pub objection: Option<Objection>,
    /// What may be held against it.
    pub inference: Inference,
    /// Whether it has done as ordered, if anything was.
    pub compliance: Option<Compliance>,
    /// Whether it has confirmed that the complainant did so.
    pub has_confirmed: bool,
}

impl<AccountId> Party<AccountId> {
    pub(crate) fn new(account: AccountId, principal: Option<AccountId>) -> Self {
        Self {
            account,
            principal,
            statement: None,
            has_answered: false,
            exhibits: Exhibits::Pending,
            evidence: Evidence::new(),
            labels: Evidence::new(),
            is_asked: false,
            has_nominated: false,
            nominee: None,
            has_accepted: false,
            has_waived: false,
            objection: None,
            inference: Inference::default(),
            compliance: None,
            has_confirmed: false,
        }
    }
}

impl<AccountId: PartialEq> Party<AccountId> {
    /// A person is its own principal.
    pub(crate) fn is_person(&self) -> bool {
        self.principal.as_ref() == Some(&self.account)
    }
}
