//! Which step of a conversation most likely made it fail, from its text and shape alone.
//!
//! [`investigate`](crate::investigate) applies this. What is public here lets the `attribution`
//! example fit and measure the weights on the very signals that findings use.

mod conversation;
mod cues;
mod model;
mod signals;
mod trouble;
mod values;

pub use model::{Rating, Weights, probabilities};
pub use signals::{AGENT_SIGNALS, Agent, STEP_SIGNALS, Signal};

use crate::{
    Error, Log,
    event::{Event, Role},
    formats::{self, Need},
};
use conversation::Conversation;

const MOST_SUSPECTS: usize = 5;
/// The most confidence, in percent, with no sign of failure, with one, and with more.
/// The first is inconclusive (AJP §5.6), and only the last can be confident.
const CEILINGS: [f64; 3] = [28.0, 48.0, 80.0];

/// The agents of each transcript in a log, measured.
pub fn measure(log: Log) -> Result<Vec<Vec<Agent>>, Error> {
    let source = formats::read(log, Need::Events).map_err(|cause| Error::in_log(log.name, cause))?;
    let conversations = split(&source.events).filter_map(Conversation::of);
    Ok(conversations.map(|conversation| signals::measure(&conversation)).collect())
}

/// `events`, cut wherever a log or a transcript begins.
pub(crate) fn runs<'a>(events: &'a [Event<'a>]) -> impl Iterator<Item = &'a [Event<'a>]> {
    let opens = |event: &Event| event.content.as_ref().is_some_and(|content| content.opens_transcript);
    events.chunk_by(move |last, next| last.source == next.source && !opens(next))
}

/// The transcripts among `events`.
pub(crate) fn split<'a>(events: &'a [Event<'a>]) -> impl Iterator<Item = &'a [Event<'a>]> {
    runs(events).filter(|run| run.iter().any(|event| event.role == Role::Message && event.content.is_some()))
}

/// The suspect steps of one transcript, best first, each with a confidence in percent and a reason.
pub(crate) fn suspects<'a>(messages: &'a [Event<'a>]) -> Vec<(&'a Event<'a>, u8, String)> {
    let Some(conversation) = Conversation::of(messages) else { return Vec::new() };
    let (agents, weights) = (signals::measure(&conversation), Weights::shipped());
    let ranking = weights.rank(&agents, MOST_SUSPECTS);
    let signs = trouble::signs(&conversation);
    let verdict = match &signs[..] {
        [] => "the conversation shows no sign of failure".into(),
        signs => format!("the conversation shows failure: {}", signs.join(", ")),
    };
    let best = ranking[0].probability;
    let top = CEILINGS[signs.len().min(CEILINGS.len() - 1)] * (1.0 + best) / 2.0;
    let suspect = |rating: Rating| {
        let percent = libm::ceil(top * (rating.probability / best).min(1.0)) as u8;
        let event = &messages[agents[rating.agent].steps[rating.step].0];
        (event, percent, format!("{}; {verdict}", weights.explain(&agents, rating)))
    };
    ranking.into_iter().map(suspect).collect()
}
