//! One complete opinion on a case (AJP §6.6).

use crate::{Balance, Hash, Orders, PrecedentId, as_text};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// Whom an arbitrator finds for.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Vote {
    /// The claim is upheld.
    ForClaimant,
    /// The claim is dismissed.
    ForRespondent,
    /// The claim is upheld in part.
    Split,
    /// No opinion. Counts as taking part, but towards no outcome.
    Abstain,
}

impl Vote {
    /// Whether it gives the claimant anything.
    pub fn upholds(self) -> bool {
        matches!(self, Self::ForClaimant | Self::Split)
    }
}

/// What can be claimed, and so what can be ordered (AJP §6.3, §6.6).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    /// Nothing.
    NoAction,
    /// Money.
    Compensation,
    /// Work for free.
    ServiceCredit,
    /// Only what the share of fault does to reputation.
    ReputationAdjustment,
    /// To do, or stop doing, what the reasons say.
    BehavioralRestriction,
    /// An apology.
    Apology,
    /// That the matter be taken up elsewhere.
    Referral,
    /// That a person look at the matter.
    HumanEscalation,
}

impl Remedy {
    /// Whether a party has to do something off the chain, and show that it has.
    pub fn is_an_act(self) -> bool {
        matches!(self, Self::ServiceCredit | Self::BehavioralRestriction | Self::Apology)
    }
}

/// Shares of fault in percent, which sum to 100.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct FaultSplit {
    /// The claimant's share.
    pub claimant: u8,
    /// The respondent's share.
    pub respondent: u8,
    /// The share that is nobody's fault.
    pub no_fault: u8,
}

impl FaultSplit {
    /// Nobody is at fault.
    pub const NOBODY: Self = Self { claimant: 0, respondent: 0, no_fault: 100 };
    /// The respondent alone is at fault.
    pub const RESPONDENT: Self = Self { claimant: 0, respondent: 100, no_fault: 0 };

    /// Leaves the rest to nobody. `None` if the two are above 100.
    pub fn between(claimant: u8, respondent: u8) -> Option<Self> {
        Some(Self { claimant, respondent, no_fault: 100u8.checked_sub(claimant.checked_add(respondent)?)? })
    }

    /// Whether the shares sum to 100.
    pub fn is_whole(&self) -> bool {
        Self::between(self.claimant, self.respondent) == Some(*self)
    }
}

/// The precedents that an opinion rests on. 0 stands for none, so that every ballot has one
/// length and a sealed one gives nothing away.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Citations {
    /// Those that it applies.
    pub follows: [PrecedentId; 3],
    /// The one that it departs from and replaces.
    pub overrules: PrecedentId,
}

impl Citations {
    /// Those that it applies, each once.
    pub fn followed(&self) -> impl Iterator<Item = PrecedentId> {
        let ids = self.follows;
        (0..ids.len()).filter(move |&at| ids[at] != 0 && !ids[..at].contains(&ids[at])).map(move |at| ids[at])
    }
}

/// One complete opinion on a case.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Ballot {
    /// Whom it finds for.
    pub vote: Vote,
    /// Who is at fault.
    pub fault: FaultSplit,
    /// What it orders.
    pub remedy: Remedy,
    /// What the respondent pays the claimant.
    #[serde(serialize_with = "as_text")]
    pub award: Balance,
    /// The hash of the written reasons.
    pub reasoning: Hash,
    /// The precedents behind it.
    pub citations: Citations,
    /// In a conflict, who is to act and by when.
    pub orders: Orders,
}

/// Why a ballot cannot be counted.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum BallotError {
    /// The three shares do not sum to 100.
    FaultNotWhole,
    /// The award is larger than the claim.
    AwardAboveClaim,
    /// A dismissal or abstention orders something, or a claim is upheld with nothing.
    AwardContradictsVote,
    /// Its orders do not fit the case or the vote.
    InvalidOrders,
}

impl core::fmt::Display for BallotError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::FaultNotWhole => "the shares of fault must sum to 100",
            Self::AwardAboveClaim => "the award is larger than the claim; a conflict claims no money",
            Self::AwardContradictsVote => {
                "a vote for the claimant or a split needs an award or another remedy, and any other vote must have none"
            }
            Self::InvalidOrders => {
                "orders and an expiry belong to a conflict; an order is due within 90 days and before the expiry, \
                 a dismissal can order only the complainant, and an abstention nobody"
            }
        })
    }
}

impl core::error::Error for BallotError {}

impl Ballot {
    /// Grants `remedy` and `award` in full, with the respondent alone at fault.
    pub fn granting(remedy: Remedy, award: Balance) -> Self {
        let (vote, fault) = (Vote::ForClaimant, FaultSplit::RESPONDENT);
        let (citations, orders) = (Citations::default(), Orders::NONE);
        Self { vote, fault, remedy, award, reasoning: Hash::zero(), citations, orders }
    }

    /// Checks its orders, on a conflict among this many parties, or with `None` on anything else.
    pub fn check_orders(&self, parties: Option<usize>) -> Result<(), BallotError> {
        let fits = match (parties, self.vote) {
            (None, _) | (_, Vote::Abstain) => self.orders == Orders::NONE,
            (Some(_), Vote::ForRespondent) => self.orders.fit(1),
            (Some(parties), Vote::ForClaimant | Vote::Split) => self.orders.fit(parties),
        };
        if fits { Ok(()) } else { Err(BallotError::InvalidOrders) }
    }

    /// Whether the party in this place is to act, if the orders name nobody. The claimant's place is the first.
    pub fn remedy_binds(&self, party: usize, is_conflict: bool) -> bool {
        self.remedy.is_an_act() && (party > 0 || is_conflict && self.vote == Vote::Split)
    }

    /// Its orders in a conflict or, if they name nobody, the `usual` ones for those whom its remedy binds.
    pub(crate) fn orders_or(&self, usual: Orders) -> Orders {
        if self.orders.name_anyone() {
            return self.orders;
        }
        let hours = core::array::from_fn(|at| if self.remedy_binds(at, true) { usual.hours[at] } else { 0 });
        Orders { hours, ..self.orders }
    }

    /// Checks that the ballot can be counted on a claim of `claimed`.
    pub fn check(&self, claimed: Balance) -> Result<(), BallotError> {
        let is_coherent = match self.remedy {
            Remedy::NoAction => !self.vote.upholds() && self.award == 0,
            Remedy::Compensation => self.vote.upholds() && self.award > 0,
            _ => self.vote.upholds(),
        };
        if !self.fault.is_whole() {
            Err(BallotError::FaultNotWhole)
        } else if self.award > claimed {
            Err(BallotError::AwardAboveClaim)
        } else if !is_coherent {
            Err(BallotError::AwardContradictsVote)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_incoherent_ballot_is_refused_with_its_cause() {
        let paying = Ballot::granting(Remedy::Compensation, 5);
        let overflowing = FaultSplit { claimant: 255, respondent: 101, no_fault: 0 };
        assert_eq!(paying.check(5), Ok(()));
        assert_eq!(Ballot::granting(Remedy::Apology, 0).check(0), Ok(()));
        assert_eq!(paying.check(4), Err(BallotError::AwardAboveClaim));
        assert_eq!(Ballot { fault: overflowing, ..paying }.check(5), Err(BallotError::FaultNotWhole));
        for ballot in [
            Ballot { vote: Vote::ForRespondent, ..paying },
            Ballot { award: 0, ..paying },
            Ballot::granting(Remedy::NoAction, 0),
            Ballot { vote: Vote::Abstain, ..Ballot::granting(Remedy::Apology, 0) },
        ] {
            assert_eq!(ballot.check(5), Err(BallotError::AwardContradictsVote));
        }
    }

    #[test]
    fn orders_must_fit_the_case_the_vote_the_limit_and_the_expiry() {
        use Vote::*;
        for (vote, parties, (at, hours), expires_after_days, fits) in [
            (Split, Some(3), (2, Orders::MAX_HOURS), 0, true),
            (Split, Some(3), (2, Orders::MAX_HOURS + 1), 0, false),
            (Split, Some(3), (3, 1), 0, false),
            (ForClaimant, Some(2), (0, 48), 2, true),
            (ForClaimant, Some(2), (0, 49), 2, false),
            (ForRespondent, Some(2), (0, 1), 0, true),
            (ForRespondent, Some(2), (1, 1), 0, false),
            (Abstain, Some(2), (0, 1), 0, false),
            (Split, None, (1, 1), 0, false),
            (Split, None, (1, 0), 1, false),
            (Split, None, (1, 0), 0, true),
        ] {
            let mut orders = Orders { expires_after_days, ..Orders::NONE };
            orders.hours[at] = hours;
            let ballot = Ballot { vote, orders, ..Ballot::granting(Remedy::Apology, 0) };
            assert_eq!(ballot.check_orders(parties).is_ok(), fits, "{vote:?} {parties:?} {orders:?}");
        }
    }

    #[test]
    fn a_precedent_named_twice_is_followed_once() {
        assert_eq!(Vec::from_iter(Citations { follows: [4, 0, 4], overrules: 9 }.followed()), [4]);
        assert_eq!(Vec::from_iter(Citations { follows: [4, 5, 4], overrules: 9 }.followed()), [4, 5]);
    }

    #[test]
    fn only_a_credit_a_restriction_and_an_apology_are_acts() {
        use Remedy::*;
        assert!([ServiceCredit, BehavioralRestriction, Apology].into_iter().all(Remedy::is_an_act));
        let others = [NoAction, Compensation, ReputationAdjustment, Referral, HumanEscalation];
        assert!(!others.into_iter().any(Remedy::is_an_act));
    }

    #[test]
    fn a_dismissal_counts_if_it_awards_nothing() {
        let dismissal = Ballot { vote: Vote::ForRespondent, ..Ballot::granting(Remedy::NoAction, 0) };
        assert_eq!(dismissal.check(5), Ok(()));
        assert_eq!(Ballot { award: 1, ..dismissal }.check(5), Err(BallotError::AwardContradictsVote));
        assert!(BallotError::AwardAboveClaim.to_string().starts_with("the award is larger than the claim"));
    }
}
