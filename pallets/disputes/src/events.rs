//! What the pallet announces.

use frame_support::pallet_macros::pallet_section;

#[pallet_section]
mod events {
    #[pallet::event]
    #[pallet::generate_deposit(pub(super) fn deposit_event)]
    pub enum Event<T: Config> {
        /// A claim or conflict opened.
        Opened {
            /// The new case.
            case: CaseId,
            /// What it is about.
            subject: Subject,
            /// Who opened it.
            claimant: T::AccountId,
        },
        /// A case moved to a stage.
        Entered {
            /// Which.
            case: CaseId,
            /// Where it now stands.
            stage: Stage,
        },
        /// The claimant filed.
        Filed {
            /// In what.
            case: CaseId,
            /// For what.
            claim: Claim,
        },
        /// A respondent accepted, contested or acknowledged.
        Responded {
            /// In what.
            case: CaseId,
            /// Who.
            party: T::AccountId,
            /// How. An acknowledgement counts as a contest.
            response: Response,
        },
        /// The respondent put a log forward, to show that it could not answer.
        Pleaded {
            /// In what.
            case: CaseId,
        },
        /// That log was read.
        PleaExamined {
            /// In what.
            case: CaseId,
            /// What it showed.
            excuse: Option<Excuse>,
        },
        /// A party committed to exhibits, or passed.
        ExhibitsCommitted {
            /// In what.
            case: CaseId,
            /// Who.
            party: T::AccountId,
        },
        /// A party put something in evidence.
        EvidenceSubmitted {
            /// In what.
            case: CaseId,
            /// Who.
            party: T::AccountId,
            /// The item, or the manifest of its exhibits.
            item: Hash,
            /// What the party says that the item is.
            label: Option<Hash>,
        },
        /// An arbitrator asked the parties to a conflict for more.
        EvidenceRequested {
            /// In what.
            case: CaseId,
            /// Who.
            arbitrator: T::AccountId,
            /// The request in words.
            question: Hash,
        },
        /// A party named an arbitrator, or passed.
        Nominated {
            /// In what.
            case: CaseId,
            /// Who.
            party: T::AccountId,
            /// Whom.
            nominee: Option<T::AccountId>,
        },
        /// Terms were proposed, in place of any before.
        Offered {
            /// In what.
            case: CaseId,
            /// By whom.
            by: T::AccountId,
            /// Which.
            offer: Offer,
        },
        /// An offer was answered.
        OfferAnswered {
            /// In what.
            case: CaseId,
            /// By whom.
            by: T::AccountId,
            /// How.
            is_accepted: bool,
        },
        /// Part of a claim was settled.
        PartlySettled {
            /// Which.
            case: CaseId,
            /// For how much.
            award: Balance,
            /// What is still claimed.
            remaining: Balance,
        },
        /// A motion was made, or its state changed.
        Motion {
            /// The case, and the kind of motion.
            panel: PanelId,
            /// Where it stands.
            state: MotionState,
        },
        /// The panel has the evidence, and its time to commit began.
        HandedOver {
            /// Of what.
            case: CaseId,
        },
        /// A case was decided. Unless it is now closing, that can be appealed.
        Ruled {
            /// Which.
            case: CaseId,
            /// How.
            ruling: Ruling,
        },
        /// A party posted a bond to be heard higher up.
        Appealed {
            /// In what.
            case: CaseId,
            /// Who.
            party: T::AccountId,
        },
        /// A party accepted the ruling.
        Waived {
            /// In what.
            case: CaseId,
            /// Who.
            party: T::AccountId,
        },
        /// A party objected to the ruling.
        Objected {
            /// In what.
            case: CaseId,
            /// Who.
            party: T::AccountId,
            /// On what ground.
            objection: Objection,
        },
        /// A case is final, and paid.
        Ended {
            /// Which.
            case: CaseId,
            /// How.
            ending: Ending,
            /// The precedent, if there was a ruling.
            precedent: Option<PrecedentId>,
        },
        /// Something is known of whether a party did as ordered.
        ComplianceChanged {
            /// In what.
            case: CaseId,
            /// Who.
            party: T::AccountId,
            /// What.
            compliance: Compliance,
        },
        /// Governance appointed an adjudicator.
        AdjudicatorAppointed {
            /// Whom.
            adjudicator: T::AccountId,
        },
    }
}
