//! What is kept of a final ruling, and how near it is to a new case (DCP-07 §7).

use crate::{
    Balance, CaseId, CastVote, Hash, MAX_PARTIES, MAX_SEATS, Objection, PrecedentId, Ruling, Severity,
    Subject, Tags, as_text,
};
use bounded_collections::{BoundedVec, ConstU32};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use core::cmp::Reverse;
use scale_info::TypeInfo;
use serde::Serialize;

/// A final ruling, kept after its case is deleted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Precedent<AccountId> {
    /// The case that it ended.
    pub case: CaseId,
    /// The claimant, then the respondents.
    pub parties: BoundedVec<AccountId, ConstU32<MAX_PARTIES>>,
    /// What the case was about.
    pub subject: Subject,
    /// How grave it was.
    pub severity: Severity,
    /// The conditions under which it applies.
    pub tags: Tags,
    /// Those under which it does not.
    pub exceptions: Tags,
    /// The finding that backed the claim.
    pub finding: Option<Hash>,
    /// What the claimant asked for.
    #[serde(serialize_with = "as_text")]
    pub claimed: Balance,
    /// What was decided.
    pub ruling: Ruling,
    /// The judge whose opinion it is.
    pub author: Option<AccountId>,
    /// The panel's votes, even if it was reversed.
    pub votes: BoundedVec<CastVote<AccountId>, ConstU32<MAX_SEATS>>,
    /// At most one from each party.
    pub objections: BoundedVec<Objection, ConstU32<MAX_PARTIES>>,
    /// By how many later rulings.
    pub times_followed: u32,
    /// The precedent that it replaced.
    pub supersedes: Option<PrecedentId>,
    /// The precedent that replaced it.
    pub superseded_by: Option<PrecedentId>,
}

/// A case for which precedent is sought.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub struct Query {
    /// What it is about.
    pub subject: Subject,
    /// How grave it is, if that matters.
    pub severity: Option<Severity>,
    /// Its conditions.
    pub tags: Tags,
}

impl Query {
    /// A key that sorts the nearest precedent first, or `None` if it does not apply.
    ///
    /// Those in force come before the superseded, then those that share a tag, then by authority,
    /// shared tags and severity. The newer wins among equals.
    pub fn rank<AccountId>(
        &self,
        id: PrecedentId,
        precedent: &Precedent<AccountId>,
    ) -> Option<impl Ord + use<AccountId>> {
        let shared = |tags: &Tags| tags.iter().filter(|tag| self.tags.contains(tag)).count();
        let tags = shared(&precedent.tags);
        (precedent.subject == self.subject && shared(&precedent.exceptions) == 0).then_some(Reverse((
            precedent.superseded_by.is_none(),
            tags > 0,
            precedent.ruling.forum.authority(),
            tags,
            self.severity == Some(precedent.severity),
            id,
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Ballot, ConflictType, Forum, Remedy};

    const SUBJECT: Subject = Subject::Conflict(ConflictType::ResourceConflict);

    fn tags(words: &str) -> Tags {
        Tags::truncate_from(words.split_whitespace().map(|word| word.parse().unwrap()).collect())
    }

    fn query() -> Query {
        Query { subject: SUBJECT, severity: Some(Severity::High), tags: tags("gpu night") }
    }

    fn precedent(words: &str, forum: Forum, severity: Severity) -> Precedent<()> {
        Precedent {
            case: 1,
            parties: BoundedVec::new(),
            subject: SUBJECT,
            severity,
            tags: tags(words),
            exceptions: Tags::new(),
            finding: None,
            claimed: 0,
            ruling: Ruling {
                forum,
                decision: Ballot::granting(Remedy::Apology, 0),
                is_binding: true,
                decided_at: 0,
            },
            author: None,
            votes: BoundedVec::new(),
            objections: BoundedVec::new(),
            times_followed: 0,
            supersedes: None,
            superseded_by: None,
        }
    }

    #[test]
    fn each_ground_of_nearness_outranks_all_that_follow_it() {
        use {Forum::*, Severity::*};
        let nearest_first = [
            (1, precedent("gpu", HumanAppeal, Low)),
            (2, precedent("gpu night", ContextualArbitration, Low)),
            (3, precedent("gpu", ContextualArbitration, High)),
            (5, precedent("gpu", ContextualArbitration, Low)),
            (4, precedent("gpu", ContextualArbitration, Low)),
            (6, precedent("disk", HumanAppeal, High)),
            (7, Precedent { superseded_by: Some(8), ..precedent("gpu night", HumanAppeal, High) }),
        ];
        let ranks = nearest_first.map(|(id, precedent)| query().rank(id, &precedent).unwrap());
        assert!(ranks.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn a_precedent_applies_only_to_its_subject_and_outside_its_exceptions() {
        let applies = |subject, exceptions| {
            let usual = precedent("gpu", Forum::HumanAppeal, Severity::High);
            query().rank(1, &Precedent { subject, exceptions: tags(exceptions), ..usual }).is_some()
        };
        assert!(applies(SUBJECT, "day") && !applies(SUBJECT, "day night"));
        assert!(!applies(Subject::Conflict(ConflictType::PolicyConflict), ""));
    }
}
