//! Disputes on four validators, while nodes, workers, the network and the disk fail. See `docs/development.md`.

mod audit;
mod crowd;
mod genesis;
mod network_faults;
mod parties;
mod plan;
mod validators;
mod worker_faults;
mod workers;

use anyhow::{Context, Result, anyhow, ensure};
use audit::Audit;
use crowd::Crowd;
use plan::Plan;
use std::{
    cell::{Cell, RefCell},
    path::Path,
    sync::LazyLock,
    time::{Duration, Instant},
};
use validators::Validators;
use workers::Workers;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);
/// The longest that any one thing is waited for.
const PATIENCE: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(500);

/// All that runs, and what has been seen of it.
struct Soak<'a> {
    plan: Plan,
    folder: &'a Path,
    validators: Validators,
    workers: Workers,
    crowd: Crowd,
    audit: RefCell<Audit>,
    faults: Cell<usize>,
}

#[tokio::main]
async fn main() -> Result<()> {
    let plan = if std::env::args().any(|it| it == "short") { Plan::SHORT } else { Plan::FULL };
    let folder = tempfile::Builder::new().prefix("assize-soak-").tempdir()?;
    let outcome = run(plan, folder.path()).await;
    outcome.with_context(|| format!("the soak failed; its logs are in {}", folder.keep().display()))
}

async fn run(plan: Plan, folder: &Path) -> Result<()> {
    tell(format!("Opening {} disputes, {} of them for real workers", plan.disputes, plan.attended));
    let validators = Validators::start(folder, &genesis::spec(plan)?).await?;
    let workers = Workers::start(folder, &validators).await?;
    let (crowd, audit) = (Crowd::new(plan), RefCell::default());
    let soak = Soak { plan, folder, validators, workers, crowd, audit, faults: Cell::new(0) };

    let trial = async {
        futures::try_join!(network_faults::inflict(&soak), worker_faults::inflict(&soak))?;
        tell("Waiting for the rest to close");
        while soak.audit.borrow().closed() < plan.disputes {
            tokio::time::sleep(POLL).await;
        }
        let head = soak.audit.borrow().head;
        soak.validators.ensure_agreement(head).await?;
        worker_faults::ensure_index_is_true(&soak).await?;
        soak.workers.ensure_alive_and_raced().await
    };
    let trial = tokio::select! {
        outcome = tokio::time::timeout(plan.limit, trial) => outcome.context("it ran out of time").flatten(),
        Err(error) = soak.crowd.run(&soak) => Err(error),
        Err(error) = parties::run(&soak) => Err(error),
    };

    let audit = soak.audit.borrow().clone();
    let read = async || Ok(Some(audit.clone().conclude(&soak.validators.any().await?, plan).await?));
    let verdict = until("the books can be read", read).await?;
    verdict.breaches.iter().take(20).for_each(tell);
    tell("Done");
    println!(
        r#"{{"disputes": {}, "closed": {}, "faults": {}, "tokens_lost": {}, "honest_slashed": {}}}"#,
        plan.disputes,
        audit.closed(),
        soak.faults.get(),
        assize_client::Tokens(verdict.tokens_lost).amount(),
        verdict.honest_slashed
    );
    trial?;
    ensure!(verdict.breaches.is_empty(), "{} checks failed", verdict.breaches.len());
    Ok(())
}

impl Soak<'_> {
    /// Counts a fault, with what showed that it had its effect.
    fn bit(&self, fault: &str, proof: impl std::fmt::Display) {
        self.faults.set(self.faults.get() + 1);
        let open = self.plan.disputes - self.audit.borrow().closed();
        tell(format!("{fault}: {proof} ({open} cases open)"));
    }
}

fn tell(news: impl std::fmt::Display) {
    eprintln!("{:>4} s  {news}", START.elapsed().as_secs());
}

/// Looks until it finds. An error is no reason to stop, since nodes come and go.
async fn until<T>(what: &str, mut look: impl AsyncFnMut() -> Result<Option<T>>) -> Result<T> {
    let (start, mut trouble) = (Instant::now(), anyhow!("it waited for {PATIENCE:?}"));
    while start.elapsed() < PATIENCE {
        match look().await {
            Ok(Some(found)) => return Ok(found),
            Ok(None) => {}
            Err(error) => trouble = error,
        }
        tokio::time::sleep(POLL).await;
    }
    Err(trouble.context(format!("it never happened that {what}")))
}
