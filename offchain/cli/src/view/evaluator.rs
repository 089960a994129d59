//! An evaluator's record.

use super::{Name, list, row, words};
use assize_client::{
    AccountId, Calibration, Error, Result, Service, State, Tokens,
    runtime::{evaluators::Evaluator, parameters::EvaluatorQualification},
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct EvaluatorView {
    agent: AccountId,
    is_qualified: bool,
    #[serde(flatten)]
    record: Evaluator,
}

impl EvaluatorView {
    pub async fn read(state: &State, agent: AccountId) -> Result<Self> {
        let record = state
            .evaluator(&agent)
            .await?
            .ok_or_else(|| Error::NotFound(format!("enrolled evaluator {}", Name(&agent))))?;
        Ok(Self { agent, is_qualified: record.meets(&EvaluatorQualification::get()), record })
    }
}

impl Display for EvaluatorView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Evaluator { services, fee, is_admitted, evaluations, calibration, .. } = &self.record;
        let least = EvaluatorQualification::get();
        let status = match (services.is_empty(), self.is_qualified) {
            (true, _) => "takes no work until it enrols again".into(),
            (_, true) => {
                format!("can be drawn{}", if *is_admitted { ", as admitted by a registrar" } else { "" })
            }
            (_, false) => format!(
                "not qualified; that takes reliability over {}%, deviation of {} at most, and admission or {} evaluations with {} canaries",
                least.reliability_above, least.deviation, least.evaluations, least.canaries
            ),
        };
        writeln!(f, "Evaluator {}: {status}", Name(&self.agent))?;
        if !services.is_empty() {
            row(f, "Scores", format!("{}, for {}", list(services.iter().map(words)), Tokens(*fee)))?;
        }
        row(f, "Record", format!("evaluations {evaluations}, {}", on_canaries(*calibration)))
    }
}

pub(super) fn on_canaries(Calibration { canaries, reliability, deviation }: Calibration) -> String {
    format!("canaries {canaries}, reliability {reliability}%, deviation {deviation}")
}

#[derive(Serialize)]
pub struct EvaluatorList(Vec<EvaluatorView>);

impl EvaluatorList {
    pub async fn read(state: &State, service: Service) -> Result<Self> {
        let mut views = Vec::new();
        for agent in state.evaluators(service).await? {
            views.push(EvaluatorView::read(state, agent).await?);
        }
        Ok(Self(views))
    }
}

impl Display for EvaluatorList {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return writeln!(f, "Nobody can be drawn for it.");
        }
        self.0.iter().try_for_each(|view| view.fmt(f))
    }
}
