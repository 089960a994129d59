use super::*;
use frame_support::{derive_impl, parameter_types, storage::unhashed, traits::ConstU64};
use sp_runtime::BuildStorage;

frame_support::construct_runtime!(
    pub enum Test {
        System: frame_system,
        Timers: crate,
    }
);

#[derive_impl(frame_system::config_preludes::TestDefaultConfig)]
impl frame_system::Config for Test {
    type Block = frame_system::mocking::MockBlock<Test>;
}

const RETRY: Moment = 1_000;
const POLLING: Weight = Weight::from_all(3);
const QUEUEING: Weight = Weight::from_all(20);
const WAKING: Weight = Weight::from_all(10);
const TIMERS_PER_BLOCK: u64 = 10;

parameter_types! {
    static Now: Moment = 0;
    static Woken: Vec<Timer> = vec![];
    static Broken: Option<Timer> = None;
    pub Budget: Weight = (QUEUEING + WAKING) * TIMERS_PER_BLOCK;
}

impl Time for Test {
    type Moment = Moment;

    fn now() -> Moment {
        Now::get()
    }
}

impl OnDeadline for Test {
    fn weight(_: Timer) -> Weight {
        WAKING
    }

    fn on_deadline(timer: Timer) -> DispatchResultWithPostInfo {
        unhashed::put(&timer.encode(), &true);
        ensure!(Broken::get() != Some(timer), "broken");
        if let Timer::Investigation(case) = timer {
            start(Timer::Case(case), 0);
        }
        Woken::mutate(|woken| woken.push(timer));
        Ok(matches!(timer, Timer::Agreement(_)).then(Weight::zero).into())
    }
}

impl WeightInfo for Test {
    fn on_poll(timers: u32) -> Weight {
        POLLING + QUEUEING * u64::from(timers)
    }
}

impl Config for Test {
    type WeightInfo = Test;
    type Clock = Test;
    type OnDeadline = Test;
    type Budget = Budget;
    type RetryDelay = ConstU64<RETRY>;
}

fn on_chain(test: impl FnOnce()) {
    let genesis = frame_system::GenesisConfig::<Test>::default().build_storage().unwrap();
    sp_io::TestExternalities::new(genesis).execute_with(|| {
        System::set_block_number(1);
        test();
    });
}

fn start(timer: Timer, window: Moment) -> Option<Moment> {
    let mut deadline = None;
    Timers::reset(timer, &mut deadline, Some(window));
    deadline
}

fn block_at(now: Moment) -> Vec<Timer> {
    Now::set(now);
    let mut meter = WeightMeter::new();
    Timers::on_poll(1, &mut meter);
    let woken = Woken::take();
    assert!(meter.consumed().all_gte(QUEUEING * woken.len() as u64));
    assert!(meter.consumed().all_lte(Budget::get() + POLLING));
    woken
}

#[test]
fn timers_fire_in_order_of_time_and_never_early() {
    on_chain(|| {
        for window in [65_536, 255, 256] {
            start(Timer::Case(window), window);
        }
        assert_eq!(Timers::next_due(), Some(255));
        assert_eq!(block_at(254), []);
        assert_eq!(block_at(65_536), [255, 256, 65_536].map(Timer::Case));
        assert_eq!(Timers::next_due(), None);
    });
}

#[test]
fn a_reset_replaces_the_old_deadline() {
    on_chain(|| {
        let mut deadline = start(Timer::Case(1), 10);
        Timers::reset(Timer::Case(1), &mut deadline, Some(20));
        assert_eq!((deadline, block_at(19)), (Some(20), vec![]));
        Timers::reset(Timer::Case(1), &mut deadline, None);
        assert_eq!((deadline, block_at(20)), (None, vec![]));
    });
}

#[test]
fn a_timer_set_by_a_timer_waits_for_the_next_block() {
    on_chain(|| {
        start(Timer::Investigation(7), 0);
        assert_eq!(block_at(5), [Timer::Investigation(7)]);
        assert_eq!(block_at(6), [Timer::Case(7)]);
    });
}

#[test]
fn a_backlog_drains_within_the_budget_and_loses_nothing() {
    on_chain(|| {
        (0..2_000).for_each(|case| _ = start(Timer::Case(case), 1 + case));
        let blocks: Vec<_> = (0..200).map(|block| block_at(10_000 + block)).collect();
        assert!(blocks.iter().all(|woken| woken.len() as u64 == TIMERS_PER_BLOCK));
        assert_eq!(blocks.concat(), (0..2_000).map(Timer::Case).collect::<Vec<_>>());
    });
}

#[test]
fn weight_that_a_timer_did_not_use_goes_to_the_next() {
    on_chain(|| {
        (0..100).for_each(|agreement| _ = start(Timer::Agreement(agreement), 1));
        assert!(block_at(1).len() as u64 > TIMERS_PER_BLOCK);
    });
}

#[test]
fn a_failing_timer_is_undone_and_retried_and_blocks_no_other() {
    on_chain(|| {
        let (broken, sound) = (Timer::Case(1), Timer::Case(2));
        Broken::set(Some(broken));
        start(broken, 1);
        start(sound, 2);
        assert_eq!(block_at(2), [sound]);
        assert!(!unhashed::exists(&broken.encode()) && unhashed::exists(&sound.encode()));
        assert!(Timers::is_queued(broken, 1) && !Timers::is_queued(sound, 2));
        System::assert_last_event(
            Event::TimerFailed { timer: broken, error: DispatchError::Other("") }.into(),
        );
        Broken::set(None);
        assert_eq!(block_at(2 + RETRY), [broken]);
    });
}

#[test]
fn a_window_outlasts_a_halt() {
    on_chain(|| {
        CurrentPace::<Test>::put(Pace { longest_gap: 100, last_block: 0, lag: 0 });
        block_at(1_000);
        let deadline = start(Timer::Case(1), 200);
        assert_eq!((block_at(9_000), Timers::has_passed(deadline)), (vec![], false));
        assert_eq!(block_at(9_100), []);
        assert_eq!(block_at(9_200), [Timer::Case(1)]);
    });
}
