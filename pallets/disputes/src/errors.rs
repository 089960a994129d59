//! Why the pallet refuses a call. Users read these words.

use frame_support::pallet_macros::pallet_section;

#[pallet_section]
mod errors {
    #[pallet::error]
    pub enum Error<T> {
        /// There is no such case.
        UnknownCase,
        /// Only the case's claimant can do this.
        NotTheClaimant,
        /// Only a respondent in the case can do this.
        NotTheRespondent,
        /// Only a party to the case, or its principal, can do this.
        NotAParty,
        /// Only the principal of a party can do this, or at level 3 the adjudicator for a party that has none.
        NotAPrincipal,
        /// Only the case's adjudicator can do this.
        NotTheAdjudicator,
        /// Only the account that was given the plea can examine it, and once.
        NotTheExaminer,
        /// Only the case's investigator, or the party whose logs they are, can confirm the hand-over.
        NotTheCustodian,
        /// Only an arbitrator on the case's panel can do this.
        NotSeated,
        /// Everyone named must be a registered agent.
        NotRegistered,
        /// The agent is decommissioned; only its principal can act in its cases.
        Decommissioned,
        /// A declining agent cannot open a conflict.
        NotActive,
        /// An agent needs a principal to open a conflict.
        NoPrincipal,
        /// A conflict needs at least one respondent, and nobody can be named twice.
        RepeatedParty,
        /// The agent has opened as many cases as it may in 24 hours.
        TooManyFilings,
        /// A critical conflict needs evidence.
        NoEvidence,
        /// Only a critical conflict can start with the principals.
        NotCritical,
        /// A party can put at most 8 items in evidence.
        TooMuchEvidence,
        /// A tag is 1 to 24 lower-case ASCII letters, digits and underscores.
        InvalidTag,
        /// A panel has an odd number of seats up to 15, and no fewer than the agreement or the rules give it.
        InvalidPanelSize,
        /// The adjudicator took part in this case, or is not independent of its parties.
        AdjudicatorNotIndependent,
        /// The case has neither an investigator nor an independent adjudicator to read the log.
        NoExaminer,
        /// This step belongs to claims, and the case is a conflict.
        NotAClaim,
        /// This step belongs to conflicts, and the case is a claim.
        NotAConflict,
        /// The case is not waiting for a claim: its investigation is running, or the time to file is over.
        NotAwaitingClaim,
        /// The case is not waiting for a response.
        NotAwaitingResponse,
        /// The case is not taking commitments to exhibits.
        NotExchanging,
        /// Exhibits cannot be disclosed now: that opens when both parties have committed, or at the deadline.
        NotDisclosing,
        /// The time to nominate is over.
        NotNominating,
        /// The case has not been filed yet, or has been decided.
        NotPending,
        /// The case has no ruling that is open to this.
        NotOpenToAppeal,
        /// The case is not before the adjudicator.
        NotEscalated,
        /// The party has no order to comply with, or nothing to be checked.
        NothingOwed,
        /// Once votes are being revealed, or there is a ruling, the claim cannot be withdrawn.
        TooLateToWithdraw,
        /// The chain filed this claim to share out the escrow, so it can be settled but not withdrawn.
        FiledByChain,
        /// The case has been escalated already, or its panel is too far along; appeal its ruling instead.
        TooLateToEscalate,
        /// The deadline for this step has passed.
        DeadlinePassed,
        /// This can be done once in a case, and has been.
        AlreadyDone,
        /// This needs a finding that a drawn investigator made from logs. Relief from ongoing harm can also wait out the 4 hours.
        NoAnchoredFinding,
        /// The claim does not cite this case's finding.
        FindingMismatch,
        /// The manifest and nonce do not match this party's commitment.
        CommitmentMismatch,
        /// A claim needs an amount or another remedy, and asks for at most a trillion tokens.
        InvalidClaim,
        /// A decision needs fault that sums to 100, an award and remedy that fit its vote and the claim, and no abstention.
        InvalidDecision,
        /// A claim can be partly settled once, before the tier is chosen, and its award and remainder must fit the claim.
        InvalidPart,
        /// A coin toss settles a conflict between its parties, and orders whoever loses to give way: its orders name every party or none.
        InvalidToss,
        /// That offer is not on the table: it was answered or replaced.
        NoSuchOffer,
        /// This party has made or accepted the offer already; it waits for the others.
        AlreadyAccepted,
        /// Interim relief must be worth more than nothing, and no more than the claim.
        DisproportionateRelief,
        /// Grouping needs another claim against the same respondent, in another group.
        CannotGroup,
        /// An incident cannot be dated later than now.
        IncidentInFuture,
        /// A report needs a statement of why the logs are needed, and brings no finding of its own.
        InvalidReport,
        /// A claim needs an agreement or a receipt, and this case is a report.
        NoInteraction,
        /// The case is not waiting for this account's approval.
        NotTheApprover,
        /// Only the other party can challenge redactions.
        OwnRedactions,
        /// Orders and an expiry belong to a conflict. An order names a party that the vote can bind, and is due within 90 days and before the expiry.
        InvalidOrders,
        /// Level 3 cannot decide: a party had no principal when the conflict opened, and no independent adjudicator could stand in.
        NobodyToDecide,
        /// A case cannot be withdrawn while it awaits approval or its finding; it can once that has come.
        StillInvestigating,
    }
}
