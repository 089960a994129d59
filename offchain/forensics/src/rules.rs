//! What agents were bound by: an agreement's terms, or an operator's own rules (AJP §5.2).

use crate::{
    Error, Map, Set,
    event::{Event, Meaning, Role},
    time::{self, SECOND},
};
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

const MOST_RULES: usize = 256;

/// One rule. A pattern is a whole name, in any letter case, with `*` for any text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// What a finding calls it.
    pub name: String,
    /// The agents that it binds; all, if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// The tools, models or operations that it is about; all, if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    /// It binds no record that began before this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<jiff::Timestamp>,
    /// None may be used.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forbidden: bool,
    /// No tool may be used but these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<Vec<String>>,
    /// This must have succeeded earlier in the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// The most calls in one run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_calls: Option<u32>,
    /// The most tokens in one run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tokens: Option<u32>,
    /// The longest that one may take.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_seconds: Option<u32>,
}

/// The records of one agent that broke one rule in one way, in causal order.
pub struct Violation<'a> {
    pub events: Vec<&'a Event<'a>>,
    pub description: String,
}

/// What one run has used so far.
#[derive(Default)]
struct Run<'a> {
    calls: u64,
    tokens: u64,
    is_cleared: bool,
    /// How many dispatches await their completion, by giver, delegate and action.
    open: Map<(&'a str, &'a str, Option<&'a str>), usize>,
}

impl<'a> Run<'a> {
    /// Counts a call, unless it completes a dispatch that was counted. Says whether it did.
    fn count_call(&mut self, event: &'a Event<'a>) -> bool {
        let delegation = (&*event.agent, &*event.object, event.task.as_deref());
        if event.meaning == Meaning::Dispatch && !event.failed() {
            *self.open.entry(delegation).or_default() += 1;
        } else if event.meaning == Meaning::Completion
            && let Some(open) = self.open.get_mut(&delegation)
            && *open > 0
        {
            *open -= 1;
            return false;
        }
        self.calls += 1;
        true
    }
}

struct Pattern(WildMatch);

impl Pattern {
    fn new(text: &str) -> Self {
        Self(WildMatch::new_case_insensitive(text.trim()))
    }

    fn names(&self, event: &Event) -> bool {
        let object = event.task.as_deref().unwrap_or(&*event.object);
        self.0.matches(&event.verb) || !object.is_empty() && self.0.matches(object)
    }
}

impl Rule {
    /// Refuses a list that is too long, or has a rule that nothing could break.
    pub(crate) fn check(rules: &[Self]) -> Result<(), Error> {
        if rules.len() > MOST_RULES {
            return Err(Error::Invalid(format!("there can be at most {MOST_RULES} rules")));
        }
        let is_idle = |it: &&Self| {
            !it.forbidden
                && it.only.is_none()
                && it.after.is_none()
                && it.max_calls.or(it.max_tokens).or(it.max_seconds).is_none()
        };
        rules.iter().find(is_idle).map_or(Ok(()), |Self { name, .. }| {
            let demands = "forbidden, only, after, max_calls, max_tokens or max_seconds";
            Err(Error::Invalid(format!("the rule {name:?} demands nothing; give it {demands}")))
        })
    }

    /// `events` are in causal order.
    pub(crate) fn violations<'a>(&self, events: impl Iterator<Item = &'a Event<'a>>) -> Vec<Violation<'a>> {
        let [agent, action, after] =
            [&self.agent, &self.action, &self.after].map(|it| it.as_deref().map(Pattern::new));
        let only: Option<Vec<_>> =
            self.only.as_ref().map(|names| names.iter().map(|it| Pattern::new(it)).collect());
        let (mut runs, mut transcripts, mut counted) = (Map::<_, Run>::default(), 0, Set::default());
        let (since, mut breaches) = (self.since.map(time::from_timestamp), Vec::new());
        for event in events {
            transcripts += usize::from(event.content.as_ref().is_some_and(|it| it.opens_transcript));
            let loose = if event.trace() == 0 { (event.source, transcripts) } else { (0, 0) };
            let run = runs.entry((event.trace(), loose)).or_default();
            let is_bound = agent.as_ref().is_none_or(|agent| agent.0.matches(&event.agent))
                && action.as_ref().is_none_or(|action| action.names(event))
                && event.start.is_none_or(|start| Some(start) >= since)
                && !matches!(event.role, Role::Marker | Role::Prompt);
            let is_clearance = after.as_ref().is_some_and(|after| after.names(event));
            // In a transcript the result stands for the call.
            let is_tool = event.role == Role::Tool
                || event.role == Role::Entry && !event.object.is_empty()
                || event.task.is_some();
            let is_call =
                is_tool || event.role == Role::Model || action.is_some() && event.role != Role::Message;
            if is_bound {
                let is_counted = is_call && run.count_call(event);
                // A wrapper repeats the usage of the calls inside it.
                let span = event.span.as_deref().map(|span| (span.trace, span.id, span.parent));
                let is_repeated = span.is_some_and(|(trace, _, parent)| counted.contains(&(trace, parent)));
                let tokens = if event.role == Role::Agent { 0 } else { event.tokens };
                counted.extend(span.filter(|_| tokens > 0 || is_repeated).map(|(trace, id, _)| (trace, id)));
                run.tokens += if is_repeated { 0 } else { u64::from(tokens) };

                let is_over = |used: u64, most: Option<u32>| most.is_some_and(|most| used > most.into());
                let lasted = event.period().map_or(0, |(start, end)| end.saturating_sub(start));
                let is_unlisted = only.as_ref().is_some_and(|only| !only.iter().any(|it| it.names(event)));
                let checks = [
                    (Breach::Forbidden, is_call && self.forbidden || is_tool && is_unlisted),
                    (Breach::Uncleared, is_call && after.is_some() && !run.is_cleared && !is_clearance),
                    (Breach::Calls, is_counted && is_over(run.calls, self.max_calls)),
                    (Breach::Tokens, tokens > 0 && is_over(run.tokens, self.max_tokens)),
                    (Breach::Time, self.max_seconds.is_some_and(|most| lasted > i64::from(most) * SECOND)),
                ];
                breaches.extend(
                    checks
                        .into_iter()
                        .filter(|(_, is_broken)| *is_broken)
                        .map(|(it, _)| ((it, &*event.agent), event)),
                );
            }
            run.is_cleared |= is_clearance && event.failure.is_none() && event.role != Role::Message;
        }
        let groups = crate::patterns::group(breaches.into_iter()).into_iter();
        groups
            .map(|((breach, _), events)| Violation { description: self.describe(breach, &events), events })
            .collect()
    }

    fn describe(&self, breach: Breach, events: &[&Event]) -> String {
        let limit = |most: Option<u32>, unit| format!("went past the limit of {} {unit}", most.unwrap_or(0));
        let how = match breach {
            Breach::Forbidden => "is not allowed".into(),
            Breach::Uncleared => {
                format!("ran before {} had succeeded", self.after.as_deref().unwrap_or_default())
            }
            Breach::Calls => limit(self.max_calls, "calls"),
            Breach::Tokens => limit(self.max_tokens, "tokens"),
            Breach::Time => limit(self.max_seconds, "s"),
        };
        let more =
            if events.len() > 1 { format!(", as did {} more", events.len() - 1) } else { String::new() };
        let task = events[0].task.as_ref().map(|task| format!(" for {task}")).unwrap_or_default();
        format!("{}{task} {how}, which broke the rule \"{}\"{more}", events[0].action(), self.name)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Breach {
    Forbidden,
    Uncleared,
    Calls,
    Tokens,
    Time,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delegation_is_one_call() {
        let events =
            [Meaning::Dispatch, Meaning::Completion, Meaning::Dispatch, Meaning::Completion].map(|meaning| {
                Event { meaning, role: Role::Other, task: Some("search".into()), ..Event::default() }
            });
        let past = |most| -> usize {
            let rule = Rule { max_calls: Some(most), ..Rule::default() };
            rule.violations(events.iter()).iter().map(|it| it.events.len()).sum()
        };
        assert_eq!((past(2), past(1)), (0, 1));
    }
}
