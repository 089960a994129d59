//! What a message is made of: text, calls of tools and their results.

use crate::{
    error::Fault,
    json::{Json, Object},
    names, outcome,
};
use std::borrow::Cow;

pub struct Call<'a> {
    pub id: Option<Cow<'a, str>>,
    pub tool: Cow<'a, str>,
    pub arguments: Option<Cow<'a, str>>,
}

impl<'a> Call<'a> {
    pub fn read(call: &Object<'a>) -> Self {
        let function = call.object("function").ok().filter(|function| function.has("name"));
        let function = function.as_ref().unwrap_or(call);
        Self {
            id: call.first_text(&["callId", "toolCallId", "toolUseId", "id"]),
            tool: names::operation(
                function.first_text(&["name", "toolName", "function"]).unwrap_or_default(),
            ),
            arguments: function.first(&["arguments", "input", "args"]).map(Json::text),
        }
    }
}

/// A tool's result, less its text.
pub struct Answer<'a> {
    pub id: Option<Cow<'a, str>>,
    pub tool: Option<Cow<'a, str>>,
    pub admits_error: bool,
    pub failed: bool,
}

#[derive(Default)]
pub struct Parts<'a> {
    pub text: Cow<'a, str>,
    pub calls: Vec<Call<'a>>,
    /// Of several results, the first that failed, or else the first.
    pub answer: Option<Answer<'a>>,
    pub has_tool_blocks: bool,
}

impl<'a> Parts<'a> {
    pub fn add_text(&mut self, text: Cow<'a, str>) {
        if self.text.is_empty() {
            self.text = text;
        } else if !text.is_empty() {
            self.text.to_mut().extend(["\n", &text]);
        }
    }

    /// A string, or a list of blocks.
    pub fn add_content(&mut self, content: Json<'a>) -> Result<(), Fault> {
        if !content.is_array() {
            self.add_text(content.text());
        }
        content.elements().try_for_each(|block| self.add_block(block))
    }

    fn add_block(&mut self, json: Json<'a>) -> Result<(), Fault> {
        let Ok(block) = json.object() else {
            self.add_text(json.text());
            return Ok(());
        };
        let kind = block.text("type").unwrap_or_default();
        self.has_tool_blocks |= matches!(&*kind, "tool_use" | "tool_result");
        if kind.ends_with("tool_use") || matches!(&*kind, "tool_call" | "tool-call") {
            self.calls.push(Call::read(&block));
        } else if matches!(&*kind, "tool_result" | "tool-result") {
            self.add_result(&block);
        } else if let Some(call) = block.first(&["functionCall", "toolUse"]) {
            self.calls.push(Call::read(&call.object()?));
        } else if let Some(result) = block.first(&["functionResponse", "toolResult"]) {
            self.add_result(&result.object()?);
        } else {
            self.add_text(block_text(json, &block));
        }
        Ok(())
    }

    pub fn add_result(&mut self, result: &Object<'a>) {
        let text =
            result.first(&["content", "output", "result", "response"]).map(plain_text).unwrap_or_default();
        let admits_error = outcome::admits_error(result);
        let answer = Answer {
            id: result.first_text(&["toolCallId", "toolUseId", "callId", "id"]),
            tool: result.first_text(&["name", "toolName"]).map(names::operation),
            admits_error,
            failed: admits_error || outcome::text_reports_failure(&text),
        };
        if self.answer.as_ref().is_none_or(|earlier| answer.failed && !earlier.failed) {
            self.answer = Some(answer);
        }
        self.add_text(text);
    }
}

/// A string's content, or that of a list of blocks, a line each.
pub fn plain_text(content: Json<'_>) -> Cow<'_, str> {
    if !content.is_array() {
        return content.text();
    }
    let mut parts = Parts::default();
    for json in content.elements() {
        parts.add_text(json.object().map_or_else(|_| json.text(), |block| block_text(json, &block)));
    }
    parts.text
}

/// An image or a file is only named.
fn block_text<'a>(json: Json<'a>, block: &Object<'a>) -> Cow<'a, str> {
    let is_media = |kind: &Cow<str>| {
        ["image", "audio", "file", "document", "redacted"].iter().any(|media| kind.contains(media))
    };
    let name = || block.text("type").filter(is_media).map(|kind| format!("[{kind}]").into());
    block.first(&["text", "thinking", "refusal"]).map(Json::text).or_else(name).unwrap_or(json.raw().into())
}
