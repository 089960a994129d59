//! `/health` and `/metrics`, for the worker and the gateway. Neither names an account, a case, a path or a node.

use assize_client::{
    AccountId, Client, Error, Moment, Vault, VaultError, runtime::traits::Task, words::moment,
};
use axum::{
    Router,
    extract::State,
    http::{StatusCode, header::CONTENT_TYPE},
    response::IntoResponse,
    routing::{MethodRouter, get},
};
use futures::{
    FutureExt,
    channel::oneshot,
    future::{Shared, try_join_all},
};
use prometheus::{Gauge, GaugeVec, IntCounterVec, Opts, Registry, TextEncoder, core::Collector};
use serde_json::json;
use std::{
    collections::BTreeMap,
    io,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};
use tokio::{net::TcpListener, time::timeout};

/// How long node and vault have to answer. Prometheus waits ten seconds by default.
const PATIENCE: Duration = Duration::from_secs(4);
/// How long a verdict stands, so that many callers cost the node no more than one.
const VERDICT_LIFE: Duration = Duration::from_secs(1);
/// Likewise for the vault, whose requests can cost money.
const PROBE_LIFE: Duration = Duration::from_secs(10);
/// From this age of the finalized block, finality has stalled.
const STALL: Moment = 60_000;

/// What is wrong, by the name of the check.
type Troubles = BTreeMap<&'static str, String>;
type Probe = (Instant, Shared<oneshot::Receiver<Option<String>>>);

/// One program's health and metrics. Node and vault are looked at only when someone asks.
pub struct Monitor {
    client: Client,
    vault: Vault,
    accounts: Mutex<Vec<AccountId>>,
    verdict: tokio::sync::Mutex<Option<(Instant, Troubles)>>,
    probe: Mutex<Option<Probe>>,
    registry: Registry,
    passing: GaugeVec,
    finalized: Gauge,
    age: Gauge,
    attempts: IntCounterVec,
    owed: GaugeVec,
    time_left: GaugeVec,
}

impl Monitor {
    /// One that watches this node and this vault.
    pub fn new(client: Client, vault: Vault) -> Arc<Self> {
        let registry = Registry::new();
        let gauge = |name, help| enter(&registry, Gauge::new(name, help));
        let gauges = |name, help, label| enter(&registry, GaugeVec::new(Opts::new(name, help), &[label]));
        let attempts = Opts::new("assize_duty_attempts_total", "Attempts at duties, by how they ended.");
        Arc::new(Self {
            passing: gauges("assize_check_passing", "Whether a health check passes.", "check"),
            finalized: gauge("assize_finalized_block", "The number of the last finalized block seen."),
            age: gauge("assize_finalized_block_age_seconds", "How long ago that block was made."),
            attempts: enter(&registry, IntCounterVec::new(attempts, &["task", "outcome"])),
            owed: gauges("assize_duties_owed", "Steps that the chain waits for.", "task"),
            time_left: gauges("assize_duty_seconds_left", "Time to the nearest deadline of those.", "task"),
            client,
            vault,
            registry,
            accounts: Mutex::default(),
            verdict: Default::default(),
            probe: Mutex::default(),
        })
    }

    /// Adds a metric of the program's own.
    pub fn add<Metric: Collector + Clone + 'static>(&self, metric: prometheus::Result<Metric>) -> Metric {
        enter(&self.registry, metric)
    }

    /// `GET /health` and `GET /metrics`.
    pub fn routes<S>(self: &Arc<Self>) -> [(&'static str, MethodRouter<S>); 2] {
        [
            ("/health", get(health).with_state(self.clone())),
            ("/metrics", get(metrics).with_state(self.clone())),
        ]
    }

    /// Serves those and nothing else.
    pub async fn serve(self: &Arc<Self>, listener: TcpListener) -> io::Result<()> {
        let routes = self.routes().into_iter();
        axum::serve(listener, routes.fold(Router::new(), |router, (path, it)| router.route(path, it))).await
    }

    /// Reports what `account` owes. The counts of `tasks` start at 0, since Prometheus misses a series' first step.
    pub(crate) fn watch(&self, account: AccountId, tasks: &[Task]) {
        for (&task, outcome) in tasks.iter().flat_map(|task| [(task, "done"), (task, "failed")]) {
            self.attempts.with_label_values(&[&label(task), outcome]);
        }
        let mut accounts = self.accounts.lock().expect("nothing panics while it holds the accounts");
        if !accounts.contains(&account) {
            accounts.push(account);
        }
    }

    pub(crate) fn count(&self, task: Task, is_done: bool) {
        self.attempts.with_label_values(&[&label(task), if is_done { "done" } else { "failed" }]).inc();
    }

    async fn troubles(&self) -> Troubles {
        let mut verdict = self.verdict.lock().await;
        if let Some((_, troubles)) = verdict.as_ref().filter(|(at, _)| at.elapsed() < VERDICT_LIFE) {
            return troubles.clone();
        }
        let (chain, vault) = tokio::join!(timeout(PATIENCE, self.read_chain()), self.vault_trouble());
        let mut checks = match chain {
            Ok(Ok(stall)) => vec![("node", None), ("finality", stall)],
            Ok(Err(Error::Disconnected | Error::NoNode { .. })) => {
                vec![("node", Some("the node is unreachable".into()))]
            }
            Ok(Err(error)) => vec![("node", Some(error.to_string()))],
            Err(_) => vec![("node", Some(too_slow("node")))],
        };
        checks.push(("vault", vault));
        let mut troubles = Troubles::new();
        for (check, trouble) in checks {
            self.passing.with_label_values(&[check]).set(trouble.is_none().into());
            troubles.extend(trouble.map(|trouble| (check, trouble)));
        }
        verdict.insert((Instant::now(), troubles)).1.clone()
    }

    /// Sets the gauges that come from the chain, and says so if finality has stalled.
    async fn read_chain(&self) -> Result<Option<String>, Error> {
        let accounts = self.accounts.lock().expect("nothing panics while it holds the accounts").clone();
        let state = self.client.state().await?;
        let duties = try_join_all(accounts.iter().map(|account| state.duties(account)));
        let (number, made_at, time, seals_on_demand, duties) = futures::try_join!(
            state.number(),
            state.timestamp(),
            state.time(),
            self.client.seals_on_demand(),
            duties
        )?;
        // The first block has no time, and a dev chain's clock can be ahead.
        let age = (number > 0).then(|| moment(jiff::Timestamp::now()).saturating_sub(made_at));
        self.finalized.set(number.into());
        self.age.set(seconds(age.unwrap_or(0)));

        let mut duties = Vec::from_iter(duties.into_iter().flatten().filter(|it| it.task != Task::Wait));
        duties.sort_by_key(|it| std::cmp::Reverse(it.deadline));
        self.owed.reset();
        self.time_left.reset();
        for duty in duties {
            let task = label(duty.task);
            self.owed.with_label_values(&[&task]).inc();
            if let Some(deadline) = duty.deadline {
                let left = seconds(deadline) - seconds(time + age.filter(|_| seals_on_demand).unwrap_or(0));
                self.time_left.with_label_values(&[&task]).set(left);
            }
        }
        Ok(stall(age).filter(|_| !seals_on_demand))
    }

    /// A store that hangs ties up one thread, however often it is asked about, and does not hold up an exit.
    async fn vault_trouble(&self) -> Option<String> {
        let outcome = {
            let mut probe = self.probe.lock().expect("nothing panics while it holds the probe");
            probe.take_if(|(at, outcome)| {
                at.elapsed() > PROBE_LIFE && outcome.clone().now_or_never().is_some()
            });
            let start = || {
                let (vault, (sender, outcome)) = (self.vault.clone(), oneshot::channel());
                std::thread::spawn(move || _ = sender.send(vault.check().err().map(without_path)));
                (Instant::now(), outcome.shared())
            };
            probe.get_or_insert_with(start).1.clone()
        };
        let outcome = timeout(PATIENCE, outcome).await.ok().and_then(Result::ok);
        outcome.unwrap_or_else(|| Some(too_slow("vault")))
    }
}

async fn health(State(monitor): State<Arc<Monitor>>) -> impl IntoResponse {
    let troubles = monitor.troubles().await;
    let status = if troubles.is_empty() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    let body = json!({"healthy": troubles.is_empty(), "causes": troubles});
    (status, [(CONTENT_TYPE, "application/json")], body.to_string())
}

async fn metrics(State(monitor): State<Arc<Monitor>>) -> impl IntoResponse {
    monitor.troubles().await;
    let text = TextEncoder::new().encode_to_string(&monitor.registry.gather());
    ([(CONTENT_TYPE, prometheus::TEXT_FORMAT)], text.expect("the registry gives only whole families"))
}

fn enter<Metric: Collector + Clone + 'static>(
    registry: &Registry,
    metric: prometheus::Result<Metric>,
) -> Metric {
    let entered = metric.and_then(|metric| registry.register(Box::new(metric.clone())).map(|()| metric));
    entered.expect("each metric has a valid name of its own")
}

fn stall(age: Option<Moment>) -> Option<String> {
    match age {
        None => Some("no block has been finalized yet".into()),
        Some(age @ STALL..) => Some(format!("the last finalized block is {} seconds old", age / 1000)),
        Some(_) => None,
    }
}

/// The system's messages can name files. Those of a bucket, which have no kind, name nothing.
fn without_path(error: VaultError) -> String {
    match error {
        VaultError::Io { cause, .. } if cause.kind() == io::ErrorKind::Other => {
            format!("the vault is unusable: {cause}")
        }
        VaultError::Io { cause, .. } => format!("the vault is unusable: {}", cause.kind()),
        _ => "the vault is unusable".into(),
    }
}

fn too_slow(what: &str) -> String {
    format!("the {what} did not answer within {} seconds", PATIENCE.as_secs())
}

fn label(task: Task) -> String {
    json!(task).as_str().unwrap_or_default().into()
}

fn seconds(milliseconds: Moment) -> f64 {
    milliseconds as f64 / 1000.0
}
