//! Evaluators in the deepest pools, and each exit of an evaluation.

use crate::setup::*;
use assize_runtime::{
    Agents, Evaluators,
    agreements::Stage,
    evaluators::{self, BACKUPS, MAX_CANDIDATES, Phase, Refusal, SeatState, Services},
    traits::{Agents as _, Evaluation},
};

stand_in!(evaluators);

/// The pool that [`populate`] fills.
pub const CROWDED: Service = Service::Translation;
/// The leaves under one child of a pool's root.
const BRANCH: u32 = 1 << 15;
const SEATS: u32 = MAX_EVALUATORS + BACKUPS;
const MINORITY: u32 = MAX_EVALUATORS / 2;

/// Fills one pool with as many as a selection looks at, cheapest first.
pub fn populate() {
    (0..MAX_CANDIDATES).for_each(|number| list(&candidate(number), &[CROWDED], (number + 1).into()));
}

/// A member of that pool.
pub fn candidate(number: u32) -> AccountId {
    agent("candidate", number)
}

fn list(who: &AccountId, services: &[Service], fee: Balance) {
    Evaluators::enrol(by(who), Services::truncate_from(services.into()), fee).unwrap();
    Evaluators::admit(root(), who.clone(), true).unwrap();
}

fn resize_pools(size: u32) {
    Service::ALL.into_iter().for_each(|pool| evaluators::PoolSizes::<Runtime>::insert(pool, size));
}

/// Puts them in every pool, where neither they nor those who would take their leaves share a branch.
fn spread(members: &[AccountId]) {
    members.iter().for_each(|who| list(who, &[], TOKEN));
    for (branch, who) in (1..).zip(members) {
        resize_pools(branch * BRANCH);
        list(who, &Service::ALL, TOKEN);
    }
    resize_pools(16 * BRANCH - 1);
    (0..members.len() as u32).for_each(|number| list(&agent("last", number), &Service::ALL, TOKEN));
}

/// Leaves them one evaluation short of entering every pool, where the next leaves lie in two branches.
fn nearly_qualify(members: &[AccountId]) {
    let least = EvaluatorQualification::get();
    for who in members {
        Evaluators::admit(root(), who.clone(), false).unwrap();
        evaluators::Evaluators::<Runtime>::mutate_extant(who, |record| {
            record.services = Services::truncate_from(Service::ALL.into());
            (record.evaluations, record.calibration.canaries) = (least.evaluations - 1, least.canaries);
        });
    }
    resize_pools(16 * BRANCH - 1);
}

/// How many of them are in every pool.
fn listed(members: &[AccountId]) -> u32 {
    let is_in = |who: &AccountId, pool| evaluators::PoolLeaves::<Runtime>::contains_key((pool, who));
    members.iter().filter(|who| Service::ALL.into_iter().all(|pool| is_in(who, pool))).count() as u32
}

/// Work for which `count` are wanted, though terms allow only odd numbers.
fn commissioned(count: u32, service: Service, wanted: Evaluation<AccountId>) -> AgreementId {
    let evaluation = Evaluation { count: MAX_EVALUATORS as u8, ..wanted };
    let id = delivered(Terms { service, evaluation, forum: Some(person("forum", 0)), ..terms() });
    evaluators::Assignments::<Runtime>::mutate_extant(id, |it| it.commission.wanted.count = count as u8);
    id
}

/// Work for which the chain has seated `count`, with both backups.
fn drawn(count: u32) -> (AgreementId, Vec<AccountId>) {
    (0..SEATS).for_each(|number| list(&agent("scorer", number), &[Service::Review], TOKEN));
    let id =
        commissioned(count, Service::Review, Evaluation { named: None, backup: None, ..terms().evaluation });
    pass(1);
    (id, seated(id))
}

fn pledge_of(who: &AccountId, id: AgreementId) -> Pledge {
    pledge(Occasion::Assessment(id), who, assessment(80))
}

fn all_commit(id: AgreementId, members: &[AccountId]) {
    members.iter().for_each(|who| Evaluators::commit(by(who), id, pledge_of(who, id)).unwrap());
    wait(1);
}

fn all_score(id: AgreementId, members: &[AccountId]) {
    members.iter().for_each(|who| Evaluators::score(by(who), id, HASH, assessment(80), Some(HASH)).unwrap());
}

/// Work that `count` have scored, so that the next block concludes.
pub fn assessed(count: u32) -> (AgreementId, Vec<AccountId>) {
    let (id, members) = drawn(count);
    if count > 1 {
        all_commit(id, &members);
    }
    all_score(id, &members);
    (id, members)
}

#[benchmarks]
mod benchmarks {
    use super::*;

    /// Leaving a pool takes more than entering it, and one who pays the deposit enters none.
    #[benchmark]
    fn enrol() {
        let members = [agent("scorer", 0)];
        spread(&members);
        #[extrinsic_call]
        _(by(&members[0]), Services::new(), TOKEN);
        assert_eq!(listed(&members), 0);
    }

    /// It leaves every pool.
    #[benchmark]
    fn admit() {
        let (origin, members) = (registrar(), [agent("scorer", 0)]);
        spread(&members);
        #[extrinsic_call]
        _(origin, members[0].clone(), false);
        assert_eq!(listed(&members), 0);
    }

    /// The last, which opens the reveals.
    #[benchmark]
    fn commit() {
        let (id, members) = drawn(MAX_EVALUATORS);
        all_commit(id, &members[1..]);
        #[extrinsic_call]
        _(by(&members[0]), id, pledge_of(&members[0], id));
        assert_eq!(assignment(id).phase, Phase::Revealing);
    }

    /// The last reveal.
    #[benchmark]
    fn score() {
        let (id, members) = drawn(MAX_EVALUATORS);
        all_commit(id, &members);
        all_score(id, &members[1..]);
        #[extrinsic_call]
        _(by(&members[0]), id, HASH, assessment(80), Some(HASH));
        assert_eq!(assignment(id).deadline, Some(now() + 1));
    }

    /// A backup is called.
    #[benchmark]
    fn decline() {
        let (id, members) = drawn(MAX_EVALUATORS);
        all_commit(id, &members[1..]);
        #[extrinsic_call]
        _(by(&members[0]), id, Refusal::Unable);
        assert_eq!(seated(id).len(), 1);
    }

    #[benchmark]
    fn set_canary() {
        let origin = registrar();
        #[extrinsic_call]
        _(origin, HASH);
        assert_eq!(evaluators::Canaries::<Runtime>::get(HASH), Some(now()));
    }

    /// All fail, and leave every pool.
    #[benchmark]
    fn reveal_canary() {
        let (origin, right) = (registrar(), assessment(10).scores);
        Evaluators::set_canary(root(), pledge(Occasion::Canary(HASH), (), &right).commitment).unwrap();
        let (id, members) = assessed(MAX_EVALUATORS);
        pass(1);
        spread(&members);
        #[extrinsic_call]
        _(origin, id, right, HASH);
        assert_eq!(listed(&members), 0);
    }

    /// For `e` evaluators. Each candidate for the last backup, but the last, fails only the last check.
    #[benchmark]
    fn on_draw(e: Linear<1, MAX_EVALUATORS>) {
        let wanted = Evaluation { selection: Selection::Marketplace, ..terms().evaluation };
        let (backup, last) = (wanted.backup.clone().unwrap(), MAX_CANDIDATES - 1);
        (e - 1..last).for_each(|number| Agents::note_dealing(&backup, &candidate(number)));
        let id = commissioned(e, CROWDED, wanted);
        wait(1);
        #[block]
        {
            fire(Timer::Evaluation(id));
        }
        assert_eq!(assignment(id).seats[e as usize + 1].evaluator, candidate(last));
    }

    /// `e` evaluators leave every pool, and backups are called.
    #[benchmark]
    fn on_silence(e: Linear<1, MAX_EVALUATORS>) {
        let (id, members) = drawn(e);
        spread(&members);
        wait_for(assignment(id).deadline);
        #[block]
        {
            fire(Timer::Evaluation(id));
        }
        assert_eq!((listed(&members), seated(id).len() as u32), (0, e.min(BACKUPS)));
    }

    /// `e` evaluators are paid, and qualify for every pool by this work.
    #[benchmark]
    fn on_grade(e: Linear<1, MAX_EVALUATORS>) {
        let (id, members) = assessed(e);
        nearly_qualify(&members);
        wait(1);
        #[block]
        {
            fire(Timer::Evaluation(id));
        }
        assert_eq!((listed(&members), agreement(id).stage), (e, Stage::Verified));
    }

    /// Likewise for `e`, who are too few, so the chain files a claim.
    #[benchmark]
    fn on_no_grade(e: Linear<0, MINORITY>) {
        filed_by_chain();
        let (id, members) = assessed(MAX_EVALUATORS);
        evaluators::Assignments::<Runtime>::mutate_extant(id, |it| {
            it.seats.iter_mut().skip(e as usize).for_each(|seat| seat.state = SeatState::Silent)
        });
        nearly_qualify(&members);
        wait(1);
        #[block]
        {
            fire(Timer::Evaluation(id));
        }
        assert_eq!((listed(&members), agreement(id).stage), (e, Stage::Disputed));
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
