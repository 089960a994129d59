//! Runs the jobs that are due, several at once, and tries again those that fail.

use crate::{
    DECISION_RETRY, Tools,
    job::{Job, ROUTINE},
    outage::{RETRY, outlast},
};
use assize_client::{
    Actor, Error, Opinion, Result, State, VaultError,
    runtime::traits::{Task, Timer},
};
use futures::{StreamExt, TryStreamExt, stream, stream::FuturesUnordered};
use std::{
    convert::Infallible,
    pin::pin,
    time::{Duration, Instant},
};

/// How many jobs of one lane run at once.
/// An account does one duty a block, so more would only queue.
const JOBS: usize = 4;

/// What is known of a job.
enum Progress {
    Running,
    Done,
    Stuck(Setback, Instant),
}

/// What one try leaves for the next.
#[derive(Default)]
struct Setback {
    trouble: String,
    pause: Duration,
    opinion: Option<Box<Opinion>>,
    /// The chain has what it wanted, and only the vault is behind.
    outlasts_duty: bool,
}

pub async fn run(actor: &Actor, tools: &Tools, say: impl Fn(Option<Timer>, &str)) -> Result<Infallible> {
    tools.monitor.iter().for_each(|monitor| monitor.watch(actor.account(), &ROUTINE));
    let say = &say;
    let mut agendas = pin!(stream::try_unfold(None, |seen| async move {
        let is_new = async |state: State| Ok((Some(state.hash()) != seen).then_some(state));
        let read = async || {
            let state = actor.client().wait_for(is_new).await?;
            Ok((Job::all_due(&actor.account(), &state).await?, Some(state.hash())))
        };
        outlast(read, |news| say(None, news)).await.map(Some)
    }));
    let (mut due, mut known) = (Vec::<Job>::new(), Vec::<(Job, Progress)>::new());
    let mut running = FuturesUnordered::new();
    loop {
        for (job, setback) in take_turns(&due, &mut known) {
            running.push(async move { (attempt(&job, setback, actor, tools, say).await, job) });
        }
        tokio::select! {
            Some((progress, job)) = running.next() => {
                known.retain(|(other, _)| *other != job);
                known.push((job, progress));
            }
            agenda = agendas.try_next() => due = agenda?.unwrap_or_default(),
            () = tokio::time::sleep(RETRY) => {}
        }
    }
}

/// Forgets what is no longer due, and marks as running the jobs whose turn it is.
fn take_turns(due: &[Job], known: &mut Vec<(Job, Progress)>) -> Vec<(Job, Setback)> {
    known.retain(|(job, progress)| {
        matches!(progress, Progress::Running | Progress::Stuck(Setback { outlasts_duty: true, .. }, _))
            || due.contains(job)
    });
    let owed = known.iter().map(|(job, _)| job).filter(|job| !due.contains(job));
    let mut turns = Vec::new();
    for job in Vec::from_iter(due.iter().chain(owed).cloned()) {
        let is_rival = |(other, progress): &&(Job, _)| {
            matches!(progress, Progress::Running) && other.lane() == job.lane()
        };
        if known.iter().filter(is_rival).count() >= JOBS {
            continue;
        }
        match known.iter_mut().find(|(other, _)| *other == job) {
            None => {
                known.push((job.clone(), Progress::Running));
                turns.push((job, Setback::default()));
            }
            Some((_, progress)) => match std::mem::replace(progress, Progress::Running) {
                Progress::Stuck(setback, until) if until <= Instant::now() => turns.push((job, setback)),
                unchanged => *progress = unchanged,
            },
        }
    }
    turns
}

/// Runs a job and tells how it ended, unless that is the trouble that was told last time.
async fn attempt(
    job: &Job,
    mut last: Setback,
    actor: &Actor,
    tools: &Tools,
    say: impl Fn(Option<Timer>, &str),
) -> Progress {
    let outcome = job.run(actor, tools, &mut last.opinion).await;
    let is_vault_down = matches!(outcome, Err(Error::Vault(VaultError::Io { .. })));
    let is_cut_off = matches!(outcome, Err(Error::Disconnected));
    let outlasts_duty = job.task == Task::Reveal && (is_vault_down || last.outlasts_duty && is_cut_off);
    let is_due = async || actor.client().state().await?.is_due(&actor.account(), job.matter, job.task).await;
    if outcome.is_err() && !outlasts_duty && matches!(is_due().await, Ok(false)) {
        // Another worker with this key was quicker, or the case moved on. After a redraw it is due again.
        say(Some(job.matter), "is no longer due");
        return Progress::Stuck(Setback { outlasts_duty, ..last }, Instant::now() + RETRY);
    }
    if let Some(monitor) = tools.monitor.as_ref().filter(|_| !job.is_left_to_user(tools)) {
        monitor.count(job.task, outcome.is_ok());
    }
    let error = match outcome {
        Ok(news) => {
            say(Some(job.matter), &news);
            return Progress::Done;
        }
        Err(error) => error,
    };
    let trouble = format!("{error}; will try again");
    if trouble != last.trouble {
        say(Some(job.matter), &trouble);
    }
    let pause = match error {
        Error::Invalid(_) | Error::InvalidBallot(_) => DECISION_RETRY,
        // Each try may repeat minutes of work before it comes to write.
        _ if is_vault_down && job.is_slow() => (2 * last.pause).clamp(RETRY, DECISION_RETRY),
        _ => RETRY,
    };
    Progress::Stuck(Setback { trouble, pause, outlasts_duty, ..last }, Instant::now() + pause)
}
