//! The council, and what its decisions change.

use crate::{parameters::*, *};
use alloc::collections::BTreeSet;
use codec::{Decode, Encode, MaxEncodedLen};
use disputes::Rules;
use frame_support::{
    ensure, parameter_types,
    traits::{ChangeMembers, Consideration, ConstU32, Contains, MaybeConsideration},
    weights::Weight,
};
use frame_system::{EnsureNever, EnsureRoot};
use governance::Error;
use sp_runtime::{DispatchError, DispatchResult};

sp_runtime::impl_opaque_keys! {
    /// The keys with which one validator authors and finalizes.
    pub struct ValidatorKeys {
        pub aura: Aura,
        pub grandpa: Grandpa,
    }
}

/// The votes that carry a motion in a council of this size: two thirds.
pub fn majority_of(members: u32) -> u32 {
    (2 * members).div_ceil(3)
}

parameter_types! {
    /// Leaves room in a block for closing the vote.
    pub const HeaviestMotion: Weight = BLOCK_WEIGHT.div(2);
}

/// A member who has not voted is against.
pub struct SilenceIsNo;

impl pallet_collective::DefaultVote for SilenceIsNo {
    fn default_vote(_: Option<bool>, _: u32, _: u32, _: u32) -> bool {
        false
    }
}

/// Every call, but for a motion that asks for other than two thirds: it would be bound to fail, and bar its like meanwhile.
pub struct AllowedCalls;

impl Contains<RuntimeCall> for AllowedCalls {
    fn contains(call: &RuntimeCall) -> bool {
        !matches!(call, RuntimeCall::Council(council::Call::propose { threshold, .. }) if *threshold != majority_of(members()))
    }
}

/// What a motion costs its proposer: not money, but one of its share of the places.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, MaxEncodedLen, scale_info::TypeInfo)]
pub struct FairShare;

impl Consideration<AccountId, u32> for FairShare {
    // The collective has listed the motion by now.
    fn new(member: &AccountId, _: u32) -> Result<Self, DispatchError> {
        Governance::note_proposer(member, &council::Proposals::<Runtime>::get(), members()).map(|()| Self)
    }

    fn update(self, _: &AccountId, _: u32) -> Result<Self, DispatchError> {
        Ok(self)
    }

    fn drop(self, _: &AccountId) -> DispatchResult {
        Ok(())
    }
}

impl MaybeConsideration<AccountId, u32> for FairShare {
    fn is_none(&self) -> bool {
        true
    }
}

fn members() -> u32 {
    council::Members::<Runtime>::decode_len().unwrap_or(0) as u32
}

impl pallet_collective::Config for Runtime {
    type RuntimeOrigin = RuntimeOrigin;
    type RuntimeEvent = RuntimeEvent;
    type Proposal = RuntimeCall;
    type MotionDuration = ConstU32<{ (MOTION_WINDOW / SLOT) as u32 }>;
    type MaxProposals = ConstU32<MAX_MOTIONS>;
    type MaxMembers = ConstU32<MAX_COUNCIL>;
    type MaxProposalWeight = HeaviestMotion;
    type DefaultVote = SilenceIsNo;
    // The collective would accept an empty council, so `Governance::set_council` stands before it.
    type SetMembersOrigin = EnsureNever<()>;
    type DisapproveOrigin = EnsureRoot<AccountId>;
    type KillOrigin = EnsureRoot<AccountId>;
    type Consideration = FairShare;
    type WeightInfo = pallet_collective::weights::SubstrateWeight<Runtime>;
}

impl governance::Config for Runtime {
    type Motion = RuntimeCall;
    type Majority = pallet_collective::EnsureProportionAtLeast<AccountId, (), 2, 3>;
    type Keys = ValidatorKeys;
    type Rules = Rules;
    type Offices = Runtime;
    type MaxCouncil = ConstU32<MAX_COUNCIL>;
    type MaxMotions = ConstU32<MAX_MOTIONS>;
    type WeightInfo = governance::weights::SubstrateWeight<Runtime>;
}

impl governance::Offices<Runtime> for Runtime {
    fn seat_council(members: &[AccountId]) {
        Council::set_members_sorted(members, &pallet_collective::Members::<Runtime>::get());
    }

    fn validators() -> Vec<ValidatorKeys> {
        let authors = pallet_aura::Authorities::<Runtime>::get().into_iter();
        let both = authors.zip(Grandpa::grandpa_authorities());
        both.map(|(aura, (grandpa, _))| ValidatorKeys { aura, grandpa }).collect()
    }

    fn seat_validators(validators: Vec<ValidatorKeys>) -> DispatchResult {
        ensure!(are_distinct(&validators), Error::<Runtime>::KeyInUse);
        let (authors, voters): (Vec<_>, _) =
            validators.into_iter().map(|it| (it.aura, (it.grandpa, 1))).unzip();
        let authors = authors.try_into().map_err(|_| Error::<Runtime>::TooManyValidators)?;
        Grandpa::schedule_change(voters, 0, None)?;
        // GRANDPA counts its sets only when the session pallet changes them.
        pallet_grandpa::CurrentSetId::<Runtime>::mutate(|set| *set += 1);
        Aura::change_authorities(authors);
        Ok(())
    }

    fn adopt(rules: &Rules) -> DispatchResult {
        ensure!(settings::flaw_in(rules).is_none(), Error::<Runtime>::UnsoundRules);
        CaseRules::set(rules);
        Ok(())
    }
}

/// Whether no key serves two validators.
pub fn are_distinct(validators: &[ValidatorKeys]) -> bool {
    let authors: BTreeSet<_> = validators.iter().map(|it| &it.aura).collect();
    let voters: BTreeSet<_> = validators.iter().map(|it| &it.grandpa).collect();
    authors.len().min(voters.len()) == validators.len()
}
