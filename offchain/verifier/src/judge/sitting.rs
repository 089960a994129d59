//! The exchanges of one verification, which share its cap on cost.

use super::{Judge, Usage, prompt::Prompt};
use crate::{Request, Result, measure::Deadline};
use serde_json::Value;

pub(super) struct Sitting<'a> {
    judge: &'a Judge,
    request: &'a Request,
    deadline: Deadline,
    sent: Vec<&'a Prompt>,
    answered: Vec<(&'a Prompt, Value, Option<Usage>)>,
}

impl<'a> Sitting<'a> {
    pub fn new(judge: &'a Judge, request: &'a Request, deadline: Deadline) -> Self {
        Self { judge, request, deadline, sent: Vec::new(), answered: Vec::new() }
    }

    /// With no sources but the known ones, two comparisons have the same prompt, and one answer serves both.
    pub fn answer(&mut self, prompt: &'a Prompt) -> Result<Value> {
        if let Some((_, answer, _)) = self.answered.iter().find(|it| it.0 == prompt) {
            return Ok(answer.clone());
        }
        let with_this = Vec::from_iter(self.sent.iter().copied().chain([prompt]));
        self.judge.admit(&with_this, self.request)?;
        self.sent = with_this;
        let (answer, usage) = self.judge.exchange(prompt, self.deadline)?;
        self.answered.push((prompt, answer.clone(), usage));
        Ok(answer)
    }

    /// Unknown if an exchange failed, since that may have been paid for too.
    pub fn usage(&self) -> Option<Usage> {
        let usage: Option<Usage> = self.answered.iter().map(|it| it.2).sum();
        usage.filter(|_| self.sent.len() == self.answered.len())
    }
}
