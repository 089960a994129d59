//! Carries out a plan. The judge comes last, so that nothing is spent on a request that fails anyway.

use crate::{
    ClaimCheck, Error, Gap, Report, Request, Result, Source, Verifier,
    checker::{Checker, Outcome, Output},
    claims,
    deliverable::Deliverable,
    guarantee,
    judge::Opinion,
    plan::{Instrument, Plan, Subject, bar_to_judge},
    reading::{Raw, Reading},
    report, structure,
};
use assize_asa::{
    Depth,
    criteria::{Against, Check, Quantity},
    json::keyword,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    time::{Duration, Instant},
};

/// The evaluator's working time.
#[derive(Copy, Clone)]
pub(crate) struct Deadline {
    pub start: Instant,
    pub budget: Option<Duration>,
}

impl Deadline {
    /// What is left for a step that has its own limit too.
    pub fn allow(self, limit: Duration) -> Duration {
        self.budget.map_or(limit, |budget| budget.saturating_sub(self.start.elapsed()).min(limit))
    }
}

pub(crate) struct Measurement {
    /// `None` if the deliverable lacks what would be measured.
    pub value: Option<Quantity>,
    pub evidence: String,
    pub source: Source,
}

#[derive(Default)]
pub(crate) struct Measurements {
    /// By the keyword of each name.
    pub values: BTreeMap<String, Measurement>,
    pub opinion: Option<Opinion>,
    pub remarks: Vec<String>,
}

pub(crate) fn all(
    verifier: &Verifier,
    request: &Request,
    deliverable: &Deliverable,
    plan: &Plan,
    deadline: Deadline,
) -> Result<Measurements> {
    let mut found = Measurements::default();
    let mut bench = Bench { verifier, request, deliverable, deadline, outcomes: BTreeMap::new() };
    let (mut judged, mut compared) = (Vec::new(), Vec::new());
    let (by_hand, others): (Vec<_>, Vec<_>) = plan.iter().partition(|it| matches!(it.1, Instrument::Hand(_)));
    for (subject, instrument) in by_hand.into_iter().chain(others) {
        let (reading, source) = match instrument {
            Instrument::Hand(text) => (given(subject, text)?, Source::Evaluator),
            Instrument::Checker(checker) => (bench.run(checker)?.reading(&checker.name), Source::Checker),
            Instrument::BuiltIn(Check::Tests) => {
                (report::tests(&bench.reports(Output::Junit)?), Source::Checker)
            }
            Instrument::BuiltIn(Check::CriticalFindings) => {
                (report::findings(&bench.reports(Output::Sarif)?), Source::Checker)
            }
            Instrument::BuiltIn(check) => (structure::measure(check, deliverable, request)?, Source::Check),
            Instrument::Claims(against) => {
                compared.push((subject, *against));
                continue;
            }
            Instrument::Judge => {
                judged.push(subject);
                continue;
            }
        };
        let (value, evidence) =
            reading.settle(subject.kind, subject.guarantee).map_err(|cause| match instrument {
                Instrument::Checker(checker) => checker.failure(format!("for {:?}, {cause}", subject.name)),
                _ => unfit(subject, cause),
            })?;
        found.values.insert(keyword(subject.name), Measurement { value, evidence, source });
    }
    if request.depth != Depth::Semantic {
        found.remarks.extend(structure::remark(deliverable, request));
    }
    let mut comparisons = BTreeSet::from_iter(compared.iter().map(|it| it.1));
    comparisons.extend(claims::asked_for(request).filter(|_| bar_to_judge(verifier, request).is_none()));
    if let Some(judge) = verifier.judge.as_ref().filter(|_| !judged.is_empty() || !comparisons.is_empty()) {
        let scored = BTreeSet::from_iter(compared.iter().filter(|it| it.0.is_needed).map(|it| it.1));
        let mut opinion = match judge.ask(request, deliverable, &judged, &comparisons, &scored, deadline) {
            Err(cause) if judged.is_empty() && scored.is_empty() => {
                found.remarks.push(format!("Claims were not checked: {cause}."));
                return Ok(found);
            }
            opinion => opinion?,
        };
        found.values.extend(of_claims(&compared, &opinion.claim_checks)?);
        for (subject, (value, evidence)) in judged.iter().zip(opinion.values.drain(..)) {
            let measurement = Measurement { value: Some(value), evidence, source: Source::Judge };
            found.values.insert(keyword(subject.name), measurement);
        }
        found.remarks.append(&mut opinion.remarks);
        found.opinion = Some(opinion);
    }
    Ok(found)
}

/// A comparison that could test too few claims gives no value, and so no result if one rests on it.
fn of_claims(compared: &[(&Subject, Against)], checks: &[ClaimCheck]) -> Result<Vec<(String, Measurement)>> {
    let (mut values, mut gaps) = (Vec::new(), Vec::new());
    for &(subject, against) in compared {
        let check = checks.iter().find(|it| it.against == against);
        if let Some(reading) = check.and_then(ClaimCheck::reading) {
            let (value, evidence) =
                reading.settle(subject.kind, subject.guarantee).map_err(|cause| unfit(subject, cause))?;
            values.push((keyword(subject.name), Measurement { value, evidence, source: Source::Judge }));
        } else if subject.is_needed {
            let remedy = if check.is_none_or(|it| it.claims.is_empty()) {
                "the sample of the work held no claim of fact"
            } else {
                "the texts could test under half of the sample; give texts that cover more of the work"
            };
            gaps.push(Gap { name: subject.name.into(), remedy: remedy.into() });
        }
    }
    if gaps.is_empty() { Ok(values) } else { Err(Error::Unmeasurable(gaps)) }
}

fn given(subject: &Subject, text: &str) -> Result<Reading> {
    let raw = match subject.guarantee {
        Some(_) => guarantee::parse(text).map(Raw::Samples),
        None => text.parse().map(Raw::Plain),
    };
    Ok(Reading::new(raw.map_err(|cause| unfit(subject, cause))?, "Given by the evaluator."))
}

fn unfit(subject: &Subject, cause: String) -> Error {
    Error::Input(format!("the value of {:?} cannot be used: {cause}", subject.name))
}

/// Runs each checker once, however many things it measures.
struct Bench<'a> {
    verifier: &'a Verifier,
    request: &'a Request,
    deliverable: &'a Deliverable<'a>,
    deadline: Deadline,
    outcomes: BTreeMap<String, Outcome>,
}

impl Bench<'_> {
    fn run(&mut self, checker: &Checker) -> Result<&Outcome> {
        if !self.outcomes.contains_key(&checker.name) {
            self.outcomes.insert(checker.name.clone(), checker.run(self.deliverable.bytes, self.deadline)?);
        }
        Ok(&self.outcomes[&checker.name])
    }

    /// The request's reports, and those of every checker with that output.
    fn reports(&mut self, output: Output) -> Result<Vec<Report>> {
        let mut reports = self.request.reports.clone();
        for checker in self.verifier.checkers.values().filter(|it| it.output == output) {
            if let Outcome::Report(report) = self.run(checker)? {
                reports.push(*report);
            }
        }
        Ok(reports)
    }
}
