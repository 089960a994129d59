//! What a span was given and gave back. The names have changed over the years; the newest comes first.

use super::Record;
use std::borrow::Cow;

struct Names {
    attributes: &'static [&'static str],
    /// Attributes that hold one field of one message each, such as `gen_ai.prompt.0.content`.
    numbered: [&'static str; 2],
    events: &'static [&'static str],
}

const INPUT: Names = Names {
    attributes: &[
        "gen_ai.tool.call.arguments",
        "gen_ai.tool.args",
        "gen_ai.input.messages",
        "gen_ai.prompt",
        "input.value",
        "gcp.vertex.agent.tool_call_args",
        "gcp.vertex.agent.llm_request",
        "traceloop.entity.input",
        "ai.toolCall.args",
    ],
    numbered: ["gen_ai.prompt.", "llm.input_messages."],
    events: &[
        "gen_ai.content.prompt",
        "gen_ai.system.message",
        "gen_ai.user.message",
        "gen_ai.assistant.message",
        "gen_ai.tool.message",
    ],
};
const OUTPUT: Names = Names {
    attributes: &[
        "gen_ai.tool.call.result",
        "gen_ai.output.messages",
        "gen_ai.output",
        "gen_ai.completion",
        "output.value",
        "gcp.vertex.agent.tool_response",
        "gcp.vertex.agent.llm_response",
        "traceloop.entity.output",
        "ai.toolCall.result",
    ],
    numbered: ["gen_ai.completion.", "llm.output_messages."],
    events: &["gen_ai.content.completion", "gen_ai.choice"],
};

impl<'a> Record<'a> {
    pub(super) fn input(&self) -> Option<Cow<'a, str>> {
        self.message(&INPUT)
    }

    pub(super) fn output(&self) -> Option<Cow<'a, str>> {
        self.message(&OUTPUT)
    }

    fn message(&self, names: &Names) -> Option<Cow<'a, str>> {
        let whole = self.attributes.recorded(names.attributes).cloned();
        whole
            .or_else(|| names.numbered.iter().find_map(|prefix| self.numbered(prefix)))
            .or_else(|| self.in_events(names))
    }

    fn numbered(&self, prefix: &str) -> Option<Cow<'a, str>> {
        let fields = self.attributes.0.iter().filter_map(|(key, value)| {
            let (number, field) = key.strip_prefix(prefix)?.split_once('.')?;
            let is_said = ["content", "text", "name", "arguments"].iter().any(|said| field.ends_with(said));
            is_said.then_some((number.parse::<u32>().ok()?, field, value))
        });
        let mut fields: Vec<_> = fields.collect();
        fields.sort();
        lines(fields.into_iter().map(|(.., value)| value))
    }

    fn in_events(&self, names: &Names) -> Option<Cow<'a, str>> {
        lines(self.events.iter().filter_map(|(name, event)| {
            let body = || event.recorded(&["content", "message"]).filter(|_| names.events.contains(&&**name));
            event.recorded(names.attributes).or_else(body)
        }))
    }
}

fn lines<'a: 'b, 'b>(mut texts: impl Iterator<Item = &'b Cow<'a, str>>) -> Option<Cow<'a, str>> {
    let mut all = texts.next()?.clone();
    texts.for_each(|text| all.to_mut().extend(["\n", text]));
    Some(all)
}
