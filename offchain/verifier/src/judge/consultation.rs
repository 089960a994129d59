//! Any question put to the judge, under the guards that a verification has.

use super::{
    Judge,
    prompt::{Prompt, TEMPLATE_TOKENS},
};
use crate::{Error, Result, Verifier, measure::Deadline};
use serde_json::Value;
use std::time::Instant;

/// What the judge answered.
#[derive(Clone, Debug)]
pub struct Consultation {
    /// Whole JSON. Not every server holds its model to the schema, so the caller checks it.
    pub answer: Value,
    /// The judge's model, as the operator's file names it.
    pub model: String,
}

impl Verifier {
    /// Asks the configured judge for JSON of this schema. The caller fences off others' words in `material`.
    pub fn consult(&self, instructions: &str, material: &str, schema: &Value) -> Result<Consultation> {
        let judge = self.configured_judge()?;
        let prompt =
            Prompt { instructions: instructions.into(), material: material.into(), schema: schema.clone() };
        judge.ensure_fits(&prompt)?;
        let (answer, _) = judge.exchange(&prompt, Deadline { start: Instant::now(), budget: None })?;
        Ok(Consultation { answer, model: judge.model.clone() })
    }

    /// How many bytes of instructions, material and schema together are sure to fit the judge's context.
    pub fn judge_capacity(&self) -> Result<usize> {
        let judge = self.configured_judge()?;
        let tokens = judge.context_tokens.saturating_sub(judge.answer_tokens);
        Ok(u64::from(tokens).saturating_sub(TEMPLATE_TOKENS) as usize)
    }

    fn configured_judge(&self) -> Result<&Judge> {
        self.judge.as_ref().ok_or_else(|| Error::Config("the configuration has no [judge] table".into()))
    }
}
