//! What is measured of each agent and step. No signal depends on what an agent is called.

use super::{
    conversation::{Conversation, Effect, Step, text},
    cues::Cue,
    values::{Introduced, introduced, vocabulary},
};
use crate::Map;

/// One thing that is measured.
pub struct Signal {
    /// Its key in the weights file.
    pub name: &'static str,
    /// From this value on it is worth giving as a reason.
    pub(super) notable: f64,
    pub(super) wording: &'static str,
}

const fn signal(name: &'static str, notable: f64, wording: &'static str) -> Signal {
    Signal { name, notable, wording }
}

/// What tells the responsible agent from the others.
pub const AGENT_SIGNALS: [Signal; 5] = [
    signal("wrote_most", 1.0, "did the most work"),
    signal("coordinates", 1.0, "directed the others"),
    signal("first_bad_call", 1.0, "made the first call that failed or gave nothing"),
    signal("assumes", 1.0, "relied on an assumption or made-up data"),
    signal("source_of_answer", 0.5, "brought in values of the final answer"),
];

/// What tells the decisive step from that agent's others.
pub const STEP_SIGNALS: [Signal; 10] = [
    signal("early", 0.75, "comes early enough for later work to rest on it"),
    signal("restates_task", 1.0, "sets out the task"),
    signal("length", 2.5, "is a long message"),
    signal("new_values", 0.3, "states names or figures that no earlier prompt or result has"),
    signal("source_of_answer", 0.5, "is where values of the final answer first appear"),
    signal("bad_call", 1.0, "makes a call that failed or gave nothing"),
    signal("never_made_good", 1.0, "is followed by no call that worked"),
    signal("follows_failure", 1.0, "responds to a failed call"),
    signal("assumes", 1.0, "relies on an assumption or made-up data"),
    signal("first_new_plan", 1.0, "is the first to abandon the plan"),
];

/// One that may be to blame.
#[derive(Clone, Debug, PartialEq)]
pub struct Agent {
    /// As the log names it.
    pub name: String,
    /// In the order of [`AGENT_SIGNALS`].
    pub signals: [f64; AGENT_SIGNALS.len()],
    /// How many bytes it wrote.
    pub bytes: usize,
    /// Each of its messages: the position in the transcript, and the values of [`STEP_SIGNALS`].
    pub steps: Vec<(usize, [f64; STEP_SIGNALS.len()])>,
}

/// What an agent's steps add up to.
#[derive(Clone, Copy, Default)]
struct Record {
    first_bad_call: bool,
    assumes: bool,
    source_of_answer: f64,
}

/// The agents, in the order in which they first speak. Signals are scaled alike, to share one penalty.
pub(super) fn measure(conversation: &Conversation) -> Vec<Agent> {
    let Conversation { messages, task, steps, .. } = conversation;
    let coordinator = conversation.coordinator();
    let introduced = introduced(task, messages.iter().map(text), text(conversation.answer().event));
    let answer_values: u32 = introduced.iter().map(|it| it.answer_values).sum();
    let opens_with_task = restates(task, text(steps[0].event));
    let first_bad_call = steps.iter().position(Step::came_to_nothing);
    let last_good_call = steps.iter().rposition(|step| step.effect == Some(Effect::Worked));
    let first_new_plan = steps.iter().position(|step| step.cues.has(Cue::NewPlan));

    let (mut places, mut agents) = (Map::default(), Vec::<(Agent, Record)>::new());
    for (index, step) in steps.iter().enumerate() {
        let (name, bytes) = (&*step.event.agent, text(step.event).len());
        let place = *places.entry(name).or_insert_with(|| {
            let agent = Agent { name: name.into(), signals: Default::default(), bytes: 0, steps: Vec::new() };
            agents.push((agent, Record::default()));
            agents.len() - 1
        });
        let (agent, record) = &mut agents[place];
        let restates_task = index == 0 && opens_with_task;
        let own = if restates_task { Introduced::default() } else { introduced[step.position] };
        let source_of_answer = 2.0 * f64::from(own.answer_values) / f64::from(answer_values + 1);
        // A plan lists its guesses as a matter of course.
        let assumes = (step.cues.has(Cue::Assumption) || step.cues.has(Cue::MadeUpData))
            && !restates_task
            && coordinator != Some(name);
        let signals = [
            1.0 - index as f64 / steps.len() as f64,
            restates_task.into(),
            libm::log1p(bytes as f64 / 6.0) / 2.0,
            libm::log1p(own.values.into()) / 2.0,
            source_of_answer,
            step.came_to_nothing().into(),
            (step.came_to_nothing() && Some(index) > last_good_call).into(),
            step.follows_failure.into(),
            assumes.into(),
            (first_new_plan == Some(index)).into(),
        ];
        agent.steps.push((step.position, signals));
        agent.bytes += bytes;
        record.first_bad_call |= first_bad_call == Some(index);
        record.assumes |= assumes;
        record.source_of_answer = record.source_of_answer.max(source_of_answer);
    }
    compare(agents, coordinator)
}

fn compare(agents: Vec<(Agent, Record)>, coordinator: Option<&str>) -> Vec<Agent> {
    let sizes = || agents.iter().map(|(agent, _)| (agent.bytes, coordinator == Some(&agent.name)));
    let most_work = sizes().filter(|(_, coordinates)| !coordinates).map(|(bytes, _)| bytes).max();
    let complete = |(agent, record): (Agent, Record)| {
        let coordinates = coordinator == Some(&agent.name);
        let signals = [
            (!coordinates && Some(agent.bytes) == most_work).into(),
            coordinates.into(),
            record.first_bad_call.into(),
            record.assumes.into(),
            record.source_of_answer,
        ];
        Agent { signals, ..agent }
    };
    agents.into_iter().map(complete).collect()
}

/// Whether `text` has four fifths of the task's words, and as much again of its own.
fn restates(task: &str, text: &str) -> bool {
    let asked = vocabulary(task);
    let shared = vocabulary(text).intersection(&asked).count();
    !asked.is_empty() && 5 * shared >= 4 * asked.len() && text.len() > 2 * task.len()
}
