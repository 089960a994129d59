//! Why a call is refused. Clients show these words.

use frame_support::pallet_macros::pallet_section;

#[pallet_section]
mod errors {
    #[pallet::error]
    pub enum Error<T> {
        /// There is no such agreement.
        UnknownAgreement,
        /// Everyone named must be a registered agent that is not decommissioned.
        NotRegistered,
        /// Client and provider must be different agents.
        SameParty,
        /// A party has been on the chain for less time than the agreement asks.
        TooYoung,
        /// A party's risk score is above the max_risk_score that the agreement sets for it.
        TooRisky,
        /// A party with a max_risk_score has no score yet; set its allow_unrated to accept that.
        Unrated,
        /// A max_risk_score is at most 1000.
        InvalidCeiling,
        /// The evaluator is a party, shares an operator with one, or has recently dealt with one.
        EvaluatorNotIndependent,
        /// The forum is an evaluator, or is not independent of the parties.
        ForumNotIndependent,
        /// A panel has an odd number of seats, from 3 to 15.
        InvalidPanelSize,
        /// There can be 1, 3 or 5 evaluators.
        InvalidEvaluatorCount,
        /// An evaluator must be allowed at least one delivery in a row.
        InvalidRotation,
        /// The dimensions' weights must sum to 1, give or take 0.05, and the threshold be at most 100.
        InvalidWeights,
        /// Tiers must be listed best first, within 0 to 100, and never pay less for a better score.
        InvalidTiers,
        /// Every window must be between one minute and 365 days.
        InvalidWindow,
        /// A round's change is at most 100%, and the price bounds lie either side of 100%.
        InvalidLimits,
        /// The document's expires_at has passed; set it to a later time, or to null.
        OfferExpired,
        /// These parties already have an agreement on this very document; give a new one its own agreement_id.
        AlreadyProposed,
        /// The offer is now another document than the one that was signed.
        OtherDocument,
        /// A counter-offer moves a number further than one round may, or changes what cannot be negotiated.
        ChangeTooLarge,
        /// The parent must be a funded, undelivered agreement whose provider is this one's client.
        InvalidParent,
        /// The budget is more than is left of the parent's, or lacks a limit that the parent has.
        OverBudget,
        /// Evaluators are nominated under mutual selection, from signing to delivery, until one matches or the rounds run out.
        NotNominating,
        /// A nominee must be in the pool for this service, within the fee, and independent of both parties.
        NotEligible,
        /// There is no such receipt.
        UnknownReceipt,
        /// A claim needs an interaction that has ended, within the claim period; until then a score can be challenged.
        NotOpenToClaims,
        /// This party has already claimed for this kind of incident on this interaction.
        AlreadyClaimed,
        /// Only one of the two parties can do this.
        NotAParty,
        /// This party made the offer; only the other party can answer it.
        OwnProposal,
        /// Only the agreement's client can do this.
        NotTheClient,
        /// Only the agreement's provider can do this.
        NotTheProvider,
        /// The agreement is not waiting for a signature.
        NotAwaitingSignature,
        /// The agreement is funded or closed, so it can no longer be rejected.
        TooLateToReject,
        /// The agreement is not waiting for funds: it is not yet signed, or is funded or closed.
        NotAwaitingFunds,
        /// The agreement is not waiting for a delivery.
        NotAwaitingDelivery,
        /// The agreement's challenge window is not open.
        ChallengeWindowNotOpen,
        /// The deadline for this step has passed.
        DeadlinePassed,
        /// The score gives the other party nothing, so there is nothing to contest.
        NothingToContest,
        /// This party has already challenged.
        AlreadyChallenged,
        /// No share is frozen for this challenger, or it is smaller than the award.
        NotFrozen,
    }
}
