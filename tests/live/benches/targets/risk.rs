//! Risk profiles: a million against the protocol's Python package, and how many a chain refreshes.

use crate::{
    docket::{Docket, INHERENTS},
    median, peer,
};
use anyhow::{Context, Result, ensure};
use assize_client::{
    AccountId, DAY, Hash, IncidentType, Severity, TOKEN,
    risk::{Class, Day, Entry, History, Lapses, Mark, Outcome, Profile, TREND_SPAN, WINDOW, day_of},
};
use assize_risk::{Activity, Member, Overview, Population};
use assize_runtime::{
    Risk, Runtime,
    parameters::{RiskCadence, SLOT},
    risk::Histories,
    traits::RiskRecord,
};
use fastrand::Rng;
use std::{hint::black_box, time::Duration};

const AGENTS: usize = 1_000_000;
const PEER_AGENTS: usize = 10_000;
const RUNS: usize = 5;
const TODAY: Day = 20_000;
const INTERACTIONS: u32 = 1000;
/// The peer has three findings and two decisions. Only decisions count here, so all three get one.
const CASES: usize = 3;
const BLOCKS: u32 = 8;
pub const BLOCKS_PER_DAY: f64 = (DAY / SLOT) as f64;

/// CPU seconds for each agent.
pub struct Speeds {
    pub assize: f64,
    pub python: f64,
    /// The most memory that this process has held.
    pub peak_mb: f64,
}

/// Every agent's profile, kept in memory, and the population's figures. `None` without the peer's script.
pub fn speeds() -> Result<Option<Speeds>> {
    let Some(mut python) = peer::job("risk", PEER_AGENTS)? else { return Ok(None) };
    eprintln!("Scoring {AGENTS} agents");
    let mut dice = Rng::with_seed(1);
    let tags = (0..50).map(|number| Class::tag(&format!("class_{number}")).ok()).collect::<Vec<_>>();
    let mut agent = || {
        let [kind, model, domain] = [10, 50, 20].map(|count| tags[dice.usize(..count)]);
        let operator = Some(Hash::from_low_u64_be(dice.u64(..1000)));
        let entries = Vec::from_iter(
            (0..CASES).map(|_| Entry { day: TODAY - dice.u32(..WINDOW), mark: ruling(&mut dice) }),
        );
        (Class { kind, model, domain }, operator, entries)
    };
    let agents = Vec::from_iter((0..AGENTS).map(|_| agent()));

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        theirs.push(peer::cpu_seconds(&mut python)? / PEER_AGENTS as f64);
        let start = cpu_seconds()?;
        let (mut population, mut profiles) = (Population::default(), Vec::with_capacity(AGENTS));
        for &(class, operator, ref entries) in &agents {
            let profile = Profile::of(TODAY, INTERACTIONS, entries).context("an agent is unrated")?;
            black_box((profile.level(), profile.trend(), profile.confidence(), profile.factors().count()));
            population.add(&Member { class, operator, figures: Some((&profile).into()) });
            profiles.push(profile);
        }
        black_box((Overview::of(TODAY, &population, &Activity::default()), &profiles));
        ours.push((cpu_seconds()? - start) / AGENTS as f64);
        let summary = population.summary();
        ensure!(summary.agents as usize == AGENTS && summary.min_score < summary.max_score, "{summary:?}");
    }
    Ok(Some(Speeds {
        assize: median(ours),
        python: median(theirs),
        peak_mb: crate::peak_kib(std::process::id())? * 1.024e-3,
    }))
}

fn ruling(dice: &mut Rng) -> Mark {
    Mark::Ruling(Outcome {
        case: 1,
        kind: Some(IncidentType::DataLoss),
        severity: [Severity::Low, Severity::Medium, Severity::High, Severity::Critical][dice.usize(..4)],
        fault: dice.u8(..=100),
        lapses: Lapses::default(),
        is_ordered: true,
        duration: dice.u64(..30 * DAY),
        loss: dice.u128(10..5000) * TOKEN,
    })
}

/// This thread's, since the peer gives its CPU time too.
fn cpu_seconds() -> Result<f64> {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(figures.split_whitespace().next().context("the system gives no CPU time")?.parse::<f64>()? / 1e9)
}

/// With a block sealed every slot: the profiles in each, and the seconds that it takes to execute.
/// The histories hold a few cases, or are as long as any can be.
pub async fn refreshes(is_longest: bool) -> Result<(f64, f64)> {
    let agents = BLOCKS * RiskCadence::get().per_block;
    eprintln!("Refreshing {agents} profiles");
    let (folder, now) = (tempfile::tempdir()?, jiff::Timestamp::now().as_millisecond().unsigned_abs());
    let fill = || {
        // They are published tomorrow, so none falls due if midnight passes while they are stored.
        pallet_timestamp::Now::<Runtime>::put(now + DAY);
        let (mut dice, today) = (Rng::with_seed(1), day_of(now + DAY));
        for number in 0..agents {
            let agent = AccountId::new(Hash::from_low_u64_be(number.into()).0);
            let (mut history, span) = (History::default(), WINDOW + TREND_SPAN);
            for day in today - span + 1..=today {
                history.add_interactions(day, 3);
                if is_longest || (today - day) % (span / CASES as Day + 1) == 0 {
                    history.add(day, ruling(&mut dice));
                }
            }
            Histories::<Runtime>::insert(&agent, history);
            Risk::note_noncompliance(&agent);
            let profile = Histories::<Runtime>::get(&agent).profile(today);
            Risk::publish(frame_system::RawOrigin::Authorized.into(), agent, today, profile)
                .expect("it is authorized");
        }
        pallet_timestamp::Now::<Runtime>::kill();
    };
    let docket = Docket::filled(folder.path(), fill).await?;
    docket.client.advance_time(2 * DAY).await?;

    let mut slots = tokio::time::interval(Duration::from_millis(SLOT));
    slots.tick().await;
    let (mut blocks, mut published) = (Vec::new(), 0);
    for _ in 0..BLOCKS {
        slots.tick().await;
        let block = docket.client.seal().await?;
        published += block.block().await?.extrinsics.len() - INHERENTS;
        blocks.push(block);
    }
    docket.rest().await;
    let mut times = Vec::new();
    for block in &blocks {
        times.push(docket.replay(block).await?);
    }
    Ok((published as f64 / f64::from(BLOCKS), median(times)))
}
