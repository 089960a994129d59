use super::*;
use assize_primitives::Hash;
use frame_support::{Twox64Concat, pallet_prelude::ValueQuery, storage_alias};
use proptest::prelude::*;
use std::collections::BTreeMap;

#[storage_alias]
type Nodes = StorageMap<Test, Twox64Concat, (u8, NodeKey), Node, ValueQuery>;
#[storage_alias]
type Members = StorageMap<Test, Twox64Concat, (u8, u32), u64>;
#[storage_alias]
type Leaves = StorageMap<Test, Twox64Concat, (u8, u64), u32>;
#[storage_alias]
type Sizes = StorageMap<Test, Twox64Concat, u8, u32, ValueQuery>;

struct Numbers;

impl Pools for Numbers {
    type Name = u8;
    type Member = u64;
    type Nodes = Nodes;
    type Members = Members;
    type Leaves = Leaves;
    type Sizes = Sizes;
}

fn with_pool(weights: impl IntoIterator<Item = u64>, test: impl FnOnce()) {
    sp_io::TestExternalities::default().execute_with(|| {
        for (member, weight) in (0..).zip(weights) {
            Numbers::set(0, &member, weight).unwrap();
        }
        test();
        (0..2).try_for_each(Numbers::try_state).unwrap();
    });
}

fn dice(limit: u32) -> Dice {
    Dice::new(Hash::repeat_byte(7), limit)
}

#[test]
fn draws_follow_true_weights_from_the_first_leaf_to_the_last() {
    const MEMBERS: u64 = 40;
    const DRAWS: u64 = 8_000;
    let true_weight = |member: &u64| 1 + member % 4;
    with_pool((0..30).map(|member| 4 + member % 3), || {
        (30..MEMBERS).for_each(|member| Numbers::set(1, &member, 9).unwrap());
        let (mut dice, mut seen) = (dice(u32::MAX), [0.0; MEMBERS as usize]);
        for _ in 0..DRAWS {
            let drawn = Numbers::draw(&[0, 1], &mut dice, |member| Some((true_weight(&member), member)));
            seen[drawn.unwrap() as usize] += 1.0;
        }
        let total: u64 = (0..MEMBERS).map(|member| true_weight(&member)).sum();
        let chi_squared: f64 = (0..MEMBERS)
            .map(|member| {
                let expected = (DRAWS * true_weight(&member)) as f64 / total as f64;
                (seen[member as usize] - expected).powi(2) / expected
            })
            .sum();
        // The 99.9th percentile for 39 degrees of freedom.
        assert!(chi_squared < 72.1, "{chi_squared}");
    });
}

#[test]
fn a_member_under_the_second_child_of_an_inner_node_is_found() {
    with_pool((0..1100).map(|member| u64::from(member == 1099)), || {
        assert_eq!(Numbers::draw(&[0], &mut dice(1), |member| Some((1, member))), Some(1099));
    });
}

#[test]
fn an_empty_or_ineligible_pool_gives_nobody_after_bounded_work() {
    with_pool([], || assert_eq!(Numbers::draw(&[0], &mut dice(9), |_| Some((1, ()))), None));
    with_pool([5, 5], || {
        let mut dice = dice(9);
        assert_eq!((Numbers::draw(&[0], &mut dice, |_| None::<(_, ())>), dice.rolls()), (None, 9));
    });
}

#[test]
fn a_full_pool_refuses_a_newcomer_but_not_a_change() {
    with_pool([1], || {
        Sizes::insert(0, CAPACITY);
        assert_eq!(Numbers::set(0, &1, 1), Err(Full));
        assert_eq!(Numbers::set(0, &0, 2), Ok(()));
        Sizes::insert(0, 1);
    });
}

#[test]
fn try_state_notices_a_wrong_sum() {
    with_pool([1, 2], || {
        Nodes::mutate((0, (1, 0)), |node| node[0] += 1);
        assert!(Numbers::try_state(0).is_err());
        Nodes::mutate((0, (1, 0)), |node| node[0] -= 1);
    });
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_joins_and_leaves_match_a_plain_map(
        changes in prop::collection::vec((0..60u64, prop::option::weighted(0.7, 0..=MAX_WEIGHT)), 0..150),
    ) {
        with_pool([], || {
            let mut model = BTreeMap::new();
            for (member, weight) in changes {
                match weight {
                    Some(weight) => Numbers::set(0, &member, weight).unwrap(),
                    None => Numbers::remove(0, &member),
                }
                model.insert(member, weight);
            }
            for (member, weight) in model {
                assert_eq!(Numbers::weight_of(0, &member), weight);
            }
        });
    }
}
