//! What goes on an agent's record. An accusation does not, until a final ruling decides it.

use super::{Day, age, tally::RETENTION};
use crate::{Balance, CaseId, IncidentType, Moment, Severity, fixed::ONE};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;

/// How a party failed to cooperate. Each draws adverse inference (AJP §6.7).
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Lapses {
    /// How many there were of: no answer, no logs, an unjustified redaction, and withheld exhibits.
    pub count: u8,
    /// Whether the first was among them.
    pub no_response: bool,
}

impl Lapses {
    /// Whether it kept back logs or exhibits.
    pub fn lacks_evidence(self) -> bool {
        self.count > self.no_response.into()
    }
}

/// One party's part in a decided case.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Outcome {
    /// Which case.
    pub case: CaseId,
    /// What went wrong, if that is known.
    pub kind: Option<IncidentType>,
    /// How bad it was.
    pub severity: Severity,
    /// This party's own share of fault, in percent.
    pub fault: u8,
    /// How it failed to cooperate.
    pub lapses: Lapses,
    /// Whether it was ordered to pay or do anything.
    pub is_ordered: bool,
    /// The time from opening to decision.
    pub duration: Moment,
    /// What it was ordered to pay.
    pub loss: Balance,
}

/// Something on a record.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub enum Mark {
    /// A final ruling.
    Ruling(Outcome),
    /// An order that was not obeyed, or a debt that was not paid, in time.
    Noncompliance,
}

/// A mark, and when it was made.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Entry {
    /// When.
    pub day: Day,
    /// What.
    pub mark: Mark,
}

impl Entry {
    /// Its outcome, if it is a ruling.
    pub fn outcome(&self) -> Option<&Outcome> {
        if let Mark::Ruling(outcome) = &self.mark { Some(outcome) } else { None }
    }

    /// The thousandths of its weight that are left, unless it is outside the window.
    pub fn weight(&self, today: Day) -> Option<u16> {
        age(self.day, today).map(|age| ((RETENTION[age as usize] * 1000 + ONE / 2) / ONE) as u16)
    }
}
