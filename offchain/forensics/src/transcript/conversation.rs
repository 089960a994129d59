//! A transcript's structure: the agents' steps, what came of their calls, and who coordinates.

use super::{
    cues::{Cue, Cues},
    values::words,
};
use crate::{
    Map,
    event::{Event, Role},
};

/// Fewer words are a sign-off or a hand-over, and no answer.
const FEWEST_WORDS: usize = 5;

pub struct Conversation<'a> {
    pub messages: &'a [Event<'a>],
    /// Empty if it is not stated.
    pub task: &'a str,
    /// What the agents said, without prompts and results. Never empty.
    pub steps: Vec<Step<'a>>,
    /// The last that a person said, if that was after the agents began.
    pub last_prompt: Option<Cues>,
}

pub struct Step<'a> {
    pub event: &'a Event<'a>,
    /// Among all messages.
    pub position: usize,
    pub cues: Cues,
    /// The worst that came of its calls or code. `None` if it ran nothing.
    pub effect: Option<Effect>,
    pub follows_failure: bool,
    first_result: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Worked,
    Empty,
    Failed,
}

pub fn text<'a>(event: &'a Event) -> &'a str {
    event.content.as_ref().and_then(|content| content.output.as_deref()).unwrap_or_default()
}

fn stated_task<'a>(messages: &'a [Event]) -> Option<&'a str> {
    messages.first().filter(|first| first.role != Role::Tool)?.content.as_ref()?.input.as_deref()
}

impl<'a> Conversation<'a> {
    /// `None` if no agent says anything.
    pub fn of(messages: &'a [Event<'a>]) -> Option<Self> {
        let cues: Vec<_> = messages.iter().map(|message| Cues::of(text(message))).collect();
        let executors = executors(messages, &cues);
        let (mut steps, mut task, mut last_prompt) = (Vec::<Step>::new(), "", None);
        let (mut unrun_code, mut follows_failure) = (None, false);
        for (position, (event, cues)) in messages.iter().zip(cues).enumerate() {
            let caller = match event.role {
                Role::Prompt if steps.is_empty() => {
                    task = text(event);
                    continue;
                }
                Role::Prompt => {
                    last_prompt = Some(cues);
                    continue;
                }
                Role::Tool => steps.last_mut().filter(|step| step.event.agent == event.agent),
                Role::Message if executors.contains_key(&*event.agent) => {
                    unrun_code.take().filter(|_| !cues.has(Cue::NothingRun)).and_then(|at| steps.get_mut(at))
                }
                Role::Message => {
                    unrun_code = cues.has(Cue::Code).then_some(steps.len()).or(unrun_code);
                    let follows_failure = std::mem::take(&mut follows_failure);
                    let (effect, first_result) = (None, "");
                    steps.push(Step { event, position, cues, effect, follows_failure, first_result });
                    continue;
                }
                _ => continue,
            };
            if let Some(caller) = caller {
                if caller.effect.is_none() {
                    caller.first_result = text(event);
                }
                caller.effect = caller.effect.max(Some(effect(event, cues)));
                follows_failure = caller.effect == Some(Effect::Failed);
            }
        }
        let task = stated_task(messages).unwrap_or(task);
        (!steps.is_empty()).then_some(Self { messages, task, steps, last_prompt })
    }

    /// The last step that says something.
    pub fn answer(&self) -> &Step<'a> {
        self.steps.iter().rfind(|step| step.has_substance()).unwrap_or(&self.steps[self.steps.len() - 1])
    }

    /// How often the agent of `step` said just that, with the same result. A sign-off counts as never.
    pub fn occurrences(&self, step: &Step<'a>) -> usize {
        let gist = |step: &Step<'a>| (&*step.event.agent, text(step.event), step.first_result);
        let is_telling = step.has_substance() || !step.first_result.is_empty();
        self.steps.iter().filter(|other| is_telling && gist(other) == gist(step)).count()
    }

    /// The agent that takes the task from a prompt, runs nothing, and speaks before every other's step.
    pub fn coordinator(&self) -> Option<&'a str> {
        let first = &self.steps[0];
        let is_own = |step: &&Step| step.event.agent == first.event.agent;
        let mut others = self.steps.iter().filter(|step| !is_own(step));
        let other = others.next()?;
        // Two agents that take turns are equals.
        let is_hub = others.any(|step| step.event.agent != other.event.agent)
            || 2 * self.steps.iter().filter(is_own).count() > self.steps.len() + 1;
        let leads = self.steps.windows(2).all(|pair| pair.iter().any(|step| is_own(&step)));
        let runs_nothing = self.steps.iter().filter(is_own).all(|step| step.effect.is_none());
        (first.position > 0 && is_hub && leads && runs_nothing).then_some(&first.event.agent)
    }
}

impl Step<'_> {
    fn has_substance(&self) -> bool {
        words(text(self.event)).nth(FEWEST_WORDS - 1).is_some()
    }

    pub fn came_to_nothing(&self) -> bool {
        self.effect > Some(Effect::Worked)
    }
}

/// The speakers that mostly report on running others' code, and by how many messages.
fn executors<'a>(messages: &'a [Event], cues: &[Cues]) -> Map<&'a str, i64> {
    let mut leads = Map::default();
    for (message, cues) in messages.iter().zip(cues).filter(|(message, _)| message.role == Role::Message) {
        let is_report = cues.has(Cue::Exit) || cues.has(Cue::NothingRun);
        *leads.entry(&*message.agent).or_insert(0) += if is_report { 1 } else { -1 };
    }
    let is_alone = leads.len() == 1;
    leads.retain(|_, lead| *lead > 0 && !is_alone);
    leads
}

fn effect(result: &Event, cues: Cues) -> Effect {
    let output = text(result).trim_ascii();
    // An executor labels the output. A tool that returns no text may have nothing to return.
    let (output, is_blank) = match output.rsplit_once(':').filter(|_| result.role != Role::Tool) {
        Some((_, output)) => (output.trim_ascii(), output.is_empty()),
        None => (output, false),
    };
    // A tool may have been asked to fetch an error message, so only a program's own report counts.
    if result.failed() || cues.has(Cue::Error) && (result.role != Role::Tool || cues.has(Cue::Exit)) {
        Effect::Failed
    } else if is_blank || matches!(output, "[]" | "{}" | "null" | "None") {
        Effect::Empty
    } else {
        Effect::Worked
    }
}
