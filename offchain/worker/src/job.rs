//! The duties that a worker takes on, and what it does for each.

use crate::{Tools, evaluation, investigate, plea, review_redactions};
use assize_client::{
    AccountId, Actor, Error, Opinion, PanelId, Result, State,
    runtime::traits::{Access, Duty, Task, Timer},
};
use futures::{StreamExt, TryStreamExt, stream};

/// How many cases' judges are read at once.
const WIDTH: usize = 16;

pub const ROUTINE: [Task; 10] = [
    Task::Investigate,
    Task::ReviewRedactions,
    Task::ExamineExcuse,
    Task::HandOver,
    Task::DiscloseExhibits,
    Task::Commit,
    Task::Reveal,
    Task::RevealRating,
    Task::Score,
    Task::RevealScore,
];

/// Jobs wait only for those of their own lane, so that no investigation holds up a ballot, nor either a reveal.
#[derive(PartialEq)]
pub enum Lane {
    /// Reveals and hand-overs.
    Quick,
    /// Reading logs or work.
    Examining,
    /// Running the program that makes a ballot.
    Deciding,
}

/// One duty, and for a hand-over the judges that it is to.
#[derive(Clone, PartialEq)]
pub struct Job {
    pub matter: Timer,
    pub task: Task,
    judges: Vec<(AccountId, Access)>,
}

impl Job {
    /// Those that are due from the account, the most urgent first.
    pub async fn all_due(who: &AccountId, state: &State) -> Result<Vec<Self>> {
        let routine = state.duties(who).await?.into_iter().filter(|it| ROUTINE.contains(&it.task));
        let job = async |Duty { matter, task, .. }| {
            let judges = match (task, matter) {
                (Task::HandOver, Timer::Case(case)) => state.judges(case).await?,
                _ => Vec::new(),
            };
            Ok(Self { matter, task, judges })
        };
        stream::iter(routine).map(job).buffered(WIDTH).try_collect().await
    }

    /// Whether the worker lacks the tool for it, and so only says that it is due.
    pub fn is_left_to_user(&self, tools: &Tools) -> bool {
        self.task == Task::Commit && tools.decider.is_none()
            || self.task == Task::Score && tools.verifier.is_none()
    }

    pub fn lane(&self) -> Lane {
        match self.task {
            Task::Commit => Lane::Deciding,
            Task::Investigate | Task::ReviewRedactions | Task::ExamineExcuse | Task::Score => Lane::Examining,
            _ => Lane::Quick,
        }
    }

    pub fn is_slow(&self) -> bool {
        self.lane() != Lane::Quick
    }

    /// Does it, and says what was done. `opinion` keeps a decision that could not be committed to.
    pub async fn run(
        &self,
        actor: &Actor,
        tools: &Tools,
        opinion: &mut Option<Box<Opinion>>,
    ) -> Result<String> {
        let actor = &actor.through(actor.client().for_duty(self.matter, self.task));
        let told = |news: &str| news.to_owned();
        match (self.task, self.matter, &tools.decider) {
            (Task::Score, Timer::Evaluation(agreement), _) => match &tools.verifier {
                Some(verifier) => evaluation::attend(actor, agreement, verifier).await,
                None => Ok(told("waits for your score")),
            },
            (Task::RevealScore, Timer::Evaluation(agreement), _) => {
                actor.reveal_score(agreement).await.map(|()| told("revealed the score"))
            }
            (Task::HandOver, Timer::Evaluation(agreement), _) => {
                actor.hand_over_work(agreement).await.map(|()| told("saw that the evaluators have the work"))
            }
            (Task::Investigate, Timer::Investigation(case), _) => {
                Ok(investigate(actor, case).await?.to_string())
            }
            (Task::ReviewRedactions, Timer::Investigation(case), _) => Ok(format!(
                "found {} of the redactions unjustified",
                review_redactions(actor, case, &[]).await?
            )),
            (Task::ExamineExcuse, Timer::Case(case), _) => plea::examine(actor, case).await,
            (Task::HandOver, Timer::Case(case), _) => {
                actor.hand_over(case).await.map(|_| told("handed the file to its judges"))
            }
            (Task::DiscloseExhibits, Timer::Case(case), _) => {
                actor.disclose_exhibits(case).await.map(|()| told("disclosed the exhibits"))
            }
            (Task::Commit, Timer::Panel(panel), Some(decider)) => decider.attend(actor, panel, opinion).await,
            (Task::Reveal, Timer::Panel(panel), _) => reveal(actor, panel).await.map(told),
            (Task::RevealRating, Timer::Rating(of), _) => {
                actor.reveal_rating(of).await.map(|()| told("revealed the rating"))
            }
            _ => Ok(told("waits for your ballot")),
        }
    }
}

/// A ballot is revealed even if the vault cannot be written, and its reasons are then still owed.
async fn reveal(actor: &Actor, id: PanelId) -> Result<&'static str> {
    let state = actor.client().state().await?;
    let (case, panel) = futures::try_join!(state.case(id.case), state.panel(id))?;
    let panel = panel.ok_or(Error::NothingToReveal)?;
    let Some(ballot) =
        panel.sitting().find(|seat| seat.arbitrator == actor.account()).and_then(|it| it.ballot())
    else {
        return actor.reveal(id).await.map(|()| "revealed the ballot");
    };
    for reader in case.sides().chain(&case.investigator) {
        actor.grant(ballot.reasoning, reader).await?;
    }
    Ok("gave the parties the reasons for the ballot")
}
