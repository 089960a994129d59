//! What the GenAI, OpenInference, MCP and HTTP attribute conventions say about a record.

use super::Record;
use crate::{
    event::{Failure, Role},
    formats::usage,
    json::whole_number,
    names, outcome,
};
use std::borrow::Cow;

const TOOL_NAME: &[&str] = &["gen_ai.tool.name", "tool.name", "mcp.tool.name", "ai.toolCall.name"];
const MODEL_NAME: &[&str] = &["gen_ai.request.model", "llm.model_name", "embedding.model_name"];
const AGENT_NAME: &[&str] = &["gen_ai.agent.name", "agent.name", "gen_ai.agent.id"];
const HTTP_STATUS: &[&str] = &["http.response.status_code", "http.status_code"];
const TOKENS: &[&str] = &["gen_ai.usage.total_tokens", "llm.token_count.total", "llm.usage.total_tokens"];
const TOKENS_IN_AND_OUT: [&[&str]; 2] = [
    &["gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens", "llm.token_count.prompt"],
    &["gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens", "llm.token_count.completion"],
];

impl<'a> Record<'a> {
    pub(super) fn role(&self) -> Role {
        let kinds = ["gen_ai.operation.name", "openinference.span.kind", "traceloop.span.kind"];
        let has = |keys| self.attributes.first(keys).is_some();
        let kind = self.attributes.first(&kinds).map(|kind| kind.to_ascii_lowercase());
        match kind.as_deref() {
            Some("execute_tool" | "tool" | "retrieval" | "retriever") => Role::Tool,
            Some("invoke_agent" | "create_agent" | "agent") => Role::Agent,
            Some("chat" | "text_completion" | "generate_content" | "embeddings" | "llm") => Role::Model,
            Some("generation" | "embedding") => Role::Model,
            _ if has(TOOL_NAME) || self.name.starts_with("execute_tool") => Role::Tool,
            _ if self.name.starts_with("tools/call") => Role::Tool,
            _ if has(MODEL_NAME) => Role::Model,
            _ => Role::Other,
        }
    }

    pub(super) fn agent(&self, role: Role) -> Option<Cow<'a, str>> {
        // OpenInference names an agent's span after the agent.
        let is_named_after_agent =
            role == Role::Agent && self.attributes.first(&["openinference.span.kind"]).is_some();
        let named = self.attributes.first(AGENT_NAME).cloned().map(names::agent);
        named.or_else(|| is_named_after_agent.then(|| names::operation(self.name.clone())))
    }

    /// The verb and object of the action.
    pub(super) fn action(&self, role: Role) -> (Cow<'a, str>, Cow<'a, str>) {
        let name = |keys| self.attributes.first(keys).cloned().map(names::operation);
        let verb = name(&["gen_ai.operation.name"]);
        let named = match role {
            Role::Tool => verb.or(Some("execute_tool".into())).zip(name(TOOL_NAME)),
            Role::Model => verb.or(Some("call_model".into())).zip(name(MODEL_NAME)),
            _ => None,
        };
        named.unwrap_or_else(|| (names::operation(self.name.clone()), Cow::default()))
    }

    pub(super) fn tokens(&self) -> u32 {
        let count = |keys| usage::count(self.attributes.first(keys)?);
        count(TOKENS)
            .unwrap_or_else(|| TOKENS_IN_AND_OUT.into_iter().filter_map(count).fold(0, u32::saturating_add))
    }

    /// An unset or OK status does not mean success, so every other sign is looked at too.
    pub(super) fn failure(&self, role: Role, output: Option<&str>) -> Option<Failure> {
        let exception = self.events.iter().rfind(|(name, _)| name == "exception");
        let error_type = self.attributes.first(&["error.type", "exception.type"]);
        let http_status = self.attributes.first(HTTP_STATUS).and_then(|status| whole_number(status));
        let failed = self.admits_error
            || exception.is_some()
            || error_type.is_some()
            || http_status.is_some_and(|status| status >= 500)
            || role == Role::Tool && self.result_reports_failure(output);
        failed.then(|| {
            let kind = error_type.or_else(|| exception?.1.first(&["exception.type"]));
            let kind = kind.and_then(|kind| names::error_kind(kind));
            let kind = kind.or_else(|| names::error_class(self.remark.as_ref()?));
            outcome::failure(kind, http_status, role, self.admits_error)
        })
    }

    fn result_reports_failure(&self, output: Option<&str>) -> bool {
        self.attributes.first(&["gen_ai.tool.status"]).is_some_and(|status| outcome::is_failure_word(status))
            || output.is_some_and(outcome::text_reports_failure)
    }
}
