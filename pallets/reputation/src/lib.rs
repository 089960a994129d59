//! Reputation: blind ratings between the parties to an interaction, and what rulings add or take.
//!
//! | Phase | Moves on when | Or, at its deadline |
//! |---|---|---|
//! | Committing | the other party commits | goes on with one rating, at half weight |
//! | Revealing | all have revealed | what is unrevealed is dropped |
//! | Done | | is deleted, once it is too late to rate again |

#![cfg_attr(not(feature = "std"), no_std)]

mod adjustments;
mod ratings;
mod types;
pub mod weights;

pub use pallet::*;
pub use types::*;
pub use weights::WeightInfo;

use assize_primitives::{
    Hash, Interaction, Moment, Pledge,
    reputation::{Dimension, Record, Scores},
};
use assize_traits::{Agenda, Agents, Deadlines, Escrow, Interactions, RiskRecord};
use frame_support::pallet_prelude::*;
use frame_system::pallet_prelude::*;

type RatingsOf<T> = Ratings<<T as frame_system::Config>::AccountId>;

#[frame_support::pallet]
pub mod pallet {
    use super::*;

    const STORAGE_VERSION: StorageVersion = StorageVersion::new(1);

    #[pallet::pallet]
    #[pallet::storage_version(STORAGE_VERSION)]
    pub struct Pallet<T>(_);

    /// What the runtime supplies.
    #[pallet::config]
    pub trait Config: frame_system::Config<Hash = Hash> {
        /// The clock and its timers.
        type Deadlines: Deadlines + Agenda<Self::AccountId>;
        /// Holds the deposit.
        type Escrow: Escrow<Self::AccountId>;
        /// Knows each rater's age.
        type Agents: Agents<Self::AccountId>;
        /// Hears of orders that were not obeyed.
        type Risk: RiskRecord<Self::AccountId>;
        /// Knows who may rate whom.
        type Interactions: Interactions<Self::AccountId>;
        /// Windows, deposit and adjustments.
        #[pallet::constant]
        type Rules: Get<Rules>;
        /// What each call and hook weighs.
        type WeightInfo: WeightInfo;
    }

    /// Each agent's ratings and adjustments.
    #[pallet::storage]
    pub type Records<T: Config> = StorageMap<_, Blake2_128Concat, T::AccountId, Record, ValueQuery>;

    /// The ratings of each recent interaction.
    #[pallet::storage]
    pub type Pairs<T: Config> = StorageMap<_, Twox64Concat, Interaction, RatingsOf<T>>;

    /// When a respondent was last rewarded for defeating this claimant.
    #[pallet::storage]
    pub type Vindications<T: Config> = StorageMap<_, Blake2_128Concat, (T::AccountId, T::AccountId), Moment>;

    #[pallet::event]
    #[pallet::generate_deposit(pub(super) fn deposit_event)]
    pub enum Event<T: Config> {
        /// A party committed to a rating.
        Committed {
            /// Of what.
            interaction: Interaction,
            /// Who.
            rater: T::AccountId,
        },
        /// The time to reveal ratings began.
        RevealsOpened {
            /// Of what.
            interaction: Interaction,
        },
        /// A rating was revealed, and counted.
        Rated {
            /// Of what.
            interaction: Interaction,
            /// Who was rated.
            agent: T::AccountId,
            /// Reliability, accuracy, latency, protocol compliance, cost efficiency.
            scores: Scores,
        },
        /// A case changed a score, for a year.
        Adjusted {
            /// Whose.
            agent: T::AccountId,
            /// Which.
            dimension: Dimension,
            /// By how much.
            points: i16,
        },
    }

    #[pallet::error]
    pub enum Error<T> {
        /// An interaction can be rated from its end until its claim period is over.
        NotOpenToRating,
        /// Only the interaction's two parties can rate.
        NotAParty,
        /// The time to commit to a rating of this interaction is over.
        NotCommitting,
        /// Reveals are not open: they open when both have committed, or after the time to commit.
        NotRevealing,
        /// This party has no unopened rating of the interaction.
        NothingToReveal,
        /// The scores and nonce do not match the commitment.
        CommitmentMismatch,
        /// Each score is from 1 to 100.
        ScoreOutOfRange,
    }

    #[pallet::call(weight = <T as Config>::WeightInfo)]
    impl<T: Config> Pallet<T> {
        /// Commits to a rating of the other party. The first to do so pays a deposit.
        #[pallet::call_index(0)]
        pub fn commit(origin: OriginFor<T>, interaction: Interaction, pledge: Pledge) -> DispatchResult {
            Self::do_commit(ensure_signed(origin)?, interaction, pledge)
        }

        /// Opens the caller's rating, which then counts.
        #[pallet::call_index(1)]
        pub fn reveal(
            origin: OriginFor<T>,
            interaction: Interaction,
            scores: Scores,
            nonce: Hash,
        ) -> DispatchResult {
            Self::do_reveal(ensure_signed(origin)?, interaction, scores, nonce)
        }
    }
}
