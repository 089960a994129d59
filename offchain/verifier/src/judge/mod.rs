//! A model as judge, over any OpenAI-compatible endpoint. It sees one deliverable at a time (ASA §6.2).

mod answer;
mod comparison;
mod consultation;
mod prompt;
mod sitting;
mod transport;

pub use consultation::Consultation;

use crate::{
    ClaimCheck, Error, Request, Result,
    claims::{Sample, name_of},
    deliverable::{Deliverable, sha256, spell},
    measure::Deadline,
    plan::Subject,
};
use assize_asa::criteria::{Against, Quantity};
use prompt::Prompt;
use serde::Deserialize;
use serde_json::{Value, json};
use sitting::Sitting;
use std::collections::{BTreeMap, BTreeSet};
use transport::Completion;

/// The smallest context that servers have by default. An exchange within it needs no probe.
const SAFE_TOKENS: u64 = 2000;
/// The least that a probe adds to the prompt.
const LEAST_PADDING: u64 = 16;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Judge {
    endpoint: String,
    model: String,
    api_key_env: Option<String>,
    context_tokens: u32,
    #[serde(default = "or::<2048>")]
    answer_tokens: u32,
    #[serde(default = "or::<120>")]
    timeout_seconds: u32,
    #[serde(default = "or::<2>")]
    retries: u32,
    usd_per_million_tokens: Option<Prices>,
    /// The server answers an overlong prompt with an error, and never cuts it.
    #[serde(default)]
    refuses_long_prompts: bool,
    /// The model takes `max_completion_tokens` and no temperature.
    #[serde(default)]
    reasoning: bool,
    /// The model was trained to judge, so it may be the provider's too.
    #[serde(default)]
    purpose_tuned: bool,
    #[serde(default)]
    rubrics: BTreeMap<String, String>,
}

fn or<const DEFAULT: u32>() -> u32 {
    DEFAULT
}

#[derive(Copy, Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Prices {
    input: f64,
    output: f64,
}

#[derive(Copy, Clone, Default)]
struct Usage {
    prompt: u64,
    answer: u64,
}

impl std::iter::Sum for Usage {
    fn sum<All: Iterator<Item = Self>>(all: All) -> Self {
        all.fold(Self::default(), |sum, it| Self {
            prompt: sum.prompt + it.prompt,
            answer: sum.answer + it.answer,
        })
    }
}

impl Prices {
    fn of(self, usage: Usage) -> f64 {
        (self.input * usage.prompt as f64 + self.output * usage.answer as f64) / 1e6
    }
}

pub(crate) struct Opinion {
    /// A value and its evidence for each subject, in their order.
    pub values: Vec<(Quantity, String)>,
    pub claim_checks: Vec<ClaimCheck>,
    pub remarks: Vec<String>,
    pub confidence: Option<f64>,
    pub model: String,
    pub rubric_id: Option<String>,
    pub rubric_hash: Option<String>,
    pub cost_usd: Option<f64>,
}

impl Judge {
    /// An error starts with the key at fault.
    pub fn validate(&self) -> std::result::Result<(), &'static str> {
        let is_plain = |uri: ureq::http::Uri| {
            matches!(uri.scheme_str(), Some("http" | "https"))
                && uri.authority().is_some_and(|it| !it.as_str().contains('@'))
        };
        let is_price = |price: f64| (0.0..1e9).contains(&price);
        if !self.endpoint.parse().is_ok_and(is_plain) {
            Err("endpoint: write an http or https address with no password in it")
        } else if !(1..self.context_tokens).contains(&self.answer_tokens) {
            Err("answer_tokens: it must be over 0 and under context_tokens")
        } else if self.usd_per_million_tokens.is_some_and(|it| !is_price(it.input) || !is_price(it.output)) {
            Err("usd_per_million_tokens: a price is a number from 0 up")
        } else {
            Ok(())
        }
    }

    /// Of the `comparisons`, one that is not `scored` leaves only a remark if it fails.
    pub fn ask(
        &self,
        request: &Request,
        deliverable: &Deliverable,
        subjects: &[&Subject],
        comparisons: &BTreeSet<Against>,
        scored: &BTreeSet<Against>,
        deadline: Deadline,
    ) -> Result<Opinion> {
        if !self.purpose_tuned && request.provider_model.as_deref().is_some_and(|it| self.is(it)) {
            return Err(Error::SameModel(self.model.clone()));
        }
        let text = deliverable
            .text()
            .map_err(|cause| Error::Input(format!("the judge cannot read the deliverable: {cause}")))?;
        let rubric_id = request.rubric_id.as_ref().filter(|_| !subjects.is_empty());
        let rubric = rubric_id.and_then(|id| self.rubrics.get_key_value(id));
        let scoring = (!subjects.is_empty())
            .then(|| Prompt::new(request, text, subjects, rubric.map(|it| it.1.as_str())));
        let sample = Sample::draw(if comparisons.is_empty() { "" } else { text }, request.spot_checks)?;
        let compare = |against| comparison::prompt(text, &sample, &request.references.of(against));
        let mut comparing = Vec::from_iter(comparisons.iter().map(|&against| (against, compare(against))));
        // What a score rests on has the first call on time and money.
        comparing.sort_by_key(|it| !scored.contains(&it.0));

        let has_sample = !sample.sentences.is_empty();
        let mut needed = Vec::from_iter(&scoring);
        needed.extend(comparing.iter().filter(|it| has_sample && scored.contains(&it.0)).map(|it| &it.1));
        needed.dedup();
        self.admit(&needed, request)?;

        let mut sitting = Sitting::new(self, request, deadline);
        let scores = scoring.as_ref().map(|it| sitting.answer(it)).transpose()?;
        let scores = scores.as_ref().map(|it| answer::read(it, subjects));
        let answer::Answer { values, remarks, confidence } = scores.transpose()?.unwrap_or_default();
        let mut remarks: Vec<_> = remarks.map(|it| format!("The judge: {it}")).into_iter().collect();
        let mut claim_checks = Vec::new();
        for (against, prompt) in &comparing {
            let texts = request.references.of(*against);
            let claims = if has_sample {
                sitting.answer(prompt).and_then(|it| comparison::read(&it, &sample, &texts))
            } else {
                Ok(Vec::new())
            };
            let claims = match claims {
                Err(cause) if !scored.contains(against) => {
                    remarks.push(format!("Claims were not checked against {}: {cause}.", name_of(*against)));
                    Vec::new()
                }
                claims => claims?,
            };
            claim_checks.push(ClaimCheck { against: *against, claims });
        }
        claim_checks.sort_by_key(|it| it.against);
        let usage = sitting.usage();
        if let Some(asked) = request.judge_model.as_deref().filter(|it| !self.is(it)) {
            remarks.push(format!(
                "The model {asked:?} was asked for, and this evaluator's is {:?}.",
                self.model
            ));
        }
        if let (Some(asked), None) = (rubric_id, rubric) {
            remarks.push(format!("The rubric {asked:?} was asked for, and this evaluator does not have it."));
        }
        Ok(Opinion {
            values,
            claim_checks,
            remarks,
            confidence,
            model: self.model.clone(),
            rubric_id: rubric.map(|it| it.0.clone()),
            rubric_hash: rubric.map(|it| spell(sha256(it.1.as_bytes()))),
            cost_usd: self
                .usd_per_million_tokens
                .zip(usage)
                .map(|(prices, it)| (prices.of(it) * 1e8).round() / 1e8),
        })
    }

    /// Whether that is its model, with or without a publisher's prefix.
    fn is(&self, model: &str) -> bool {
        let bare = |name: &str| {
            name.trim().rsplit('/').next().unwrap_or(name).trim_end_matches(":latest").to_lowercase()
        };
        bare(model) == bare(&self.model)
    }

    /// The answer to a prompt that the model had in view whole, and the tokens used.
    fn exchange(&self, prompt: &Prompt, deadline: Deadline) -> Result<(Value, Option<Usage>)> {
        let completion = self.complete(&self.body(prompt, 0, self.answer_tokens), deadline)?;
        let usage = self.confirm_whole(prompt, &completion, deadline)?;
        Ok((answer::parse(&completion).map_err(Error::BadAnswer)?, usage))
    }

    /// Gives the most tokens that the exchange may take.
    fn ensure_fits(&self, prompt: &Prompt) -> Result<Usage> {
        let most = Usage { prompt: prompt.most_tokens(), answer: self.answer_tokens.into() };
        let total = most.prompt + most.answer;
        if total > self.context_tokens.into() {
            let context = self.context_tokens;
            return Err(Error::TooLong(format!(
                "with the answer it may take {total} tokens, and context_tokens is {context}"
            )));
        }
        Ok(most)
    }

    /// Refuses, before anything is sent, what may not fit the model or the agreed cost.
    fn admit(&self, prompts: &[&Prompt], request: &Request) -> Result<()> {
        let with_probe = |most: Usage| match most.prompt + most.answer {
            total if !self.refuses_long_prompts && total > SAFE_TOKENS => Usage {
                prompt: most.prompt + total + LEAST_PADDING,
                answer: most.answer + u64::from(self.probe_tokens()),
            },
            _ => most,
        };
        let most = prompts.iter().map(|it| self.ensure_fits(it).map(with_probe)).sum::<Result<Usage>>()?;
        let Some(cap) = request.max_cost_usd else { return Ok(()) };
        let unpriced =
            "verification.max_cost_usd is set, so give judge.usd_per_million_tokens, even if they are 0";
        let prices = self.usd_per_million_tokens.ok_or_else(|| Error::Config(unpriced.into()))?;
        let (estimate, cap) =
            (prices.of(most), cap.to_string().parse().expect("an amount is a decimal number"));
        if estimate > cap { Err(Error::OverBudget { estimate, cap }) } else { Ok(()) }
    }

    /// Makes sure that the model had the whole prompt in view, and gives all the tokens used.
    ///
    /// Some servers cut a prompt to their context without a word. Such a server counts no more tokens
    /// for a longer prompt, so a probe sends it again, padded by the length of the answer.
    fn confirm_whole(
        &self,
        prompt: &Prompt,
        completion: &Completion,
        deadline: Deadline,
    ) -> Result<Option<Usage>> {
        if self.refuses_long_prompts {
            return Ok(completion.usage);
        }
        let uncounted = || {
            let cause = "it has no token counts to show that all was read; see judge.refuses_long_prompts";
            Error::BadAnswer(cause.into())
        };
        let usage = completion.usage.ok_or_else(uncounted)?;
        let cut = || {
            Error::TooLong(format!(
                "the server cut the exchange short, after {} tokens of prompt",
                usage.prompt
            ))
        };
        let total = usage.prompt + usage.answer;
        if usage.prompt < prompt.fewest_tokens() || total > self.context_tokens.into() {
            return Err(cut());
        }
        if total <= SAFE_TOKENS {
            return Ok(Some(usage));
        }
        let padding = usage.answer.max(LEAST_PADDING);
        let probe = self.body(prompt, padding as usize, self.probe_tokens());
        let probe = self.complete(&probe, deadline)?.usage.ok_or_else(uncounted)?;
        if probe.prompt < usage.prompt + padding {
            return Err(cut());
        }
        Ok(Some(Usage { prompt: usage.prompt + probe.prompt, answer: usage.answer + probe.answer }))
    }

    /// The longest answer to a probe. OpenAI gives an error, and no counts, if a model has no room to reason.
    fn probe_tokens(&self) -> u32 {
        if self.reasoning { self.answer_tokens } else { 1 }
    }

    fn body(&self, prompt: &Prompt, padding: usize, answer_tokens: u32) -> Value {
        let mut body = json!({
            "model": self.model,
            "messages": [
                {"role": "system", "content": prompt.instructions},
                {"role": "user", "content": prompt.material.clone() + &" a".repeat(padding)},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "evaluation", "strict": true, "schema": prompt.schema},
            },
        });
        if self.reasoning {
            body["max_completion_tokens"] = answer_tokens.into();
        } else {
            body["max_tokens"] = answer_tokens.into();
            body["temperature"] = 0.into();
        }
        body
    }
}
