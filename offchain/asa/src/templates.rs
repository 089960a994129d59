//! Starting points: the six templates (ASA §4.4), and the criteria of work that has none (ASA §5.4).

use crate::{
    Criteria, Depth, Error, Result,
    criteria::{Dimension, GuaranteeType, Objective, Operator, Quantity, Target},
    json,
};
use assize_primitives::{Method, Rubric, Score, Service};

/// The kinds of deliverable that have default criteria.
pub const DELIVERABLE_TYPES: [&str; 6] =
    ["text/research", "text/analysis", "code", "data", "translation", "general"];
const DEFAULTS_THRESHOLD: u8 = 65;

/// A dimension's name, its weight in percent, and its least score.
type Row = (&'static str, u32, u8);

/// The usual terms for one kind of service. All of them can be negotiated.
#[derive(Clone, Debug)]
pub struct Template {
    /// What it is for.
    pub service: Service,
    /// That, in words.
    pub description: &'static str,
    /// The deliverable's format.
    pub format: &'static str,
    /// How it is verified.
    pub depth: Depth,
    /// Against what.
    pub criteria: Criteria,
}

impl Template {
    /// The template of that name, or of a name that the protocol also uses for it.
    pub fn named(name: &str) -> Result<Self> {
        service_named(name).map(Self::of).ok_or_else(|| {
            let known = Service::ALL.map(|it| json::text_of(&serde_json::json!(it))).join(", ");
            Error::Unreadable(format!("there is no template {name:?}; there are {known}"))
        })
    }

    /// The template for a service.
    #[rustfmt::skip]
    pub fn of(service: Service) -> Self {
        let (description, format, depth, threshold, rows) = match service {
            Service::Research => ("Research a question and report the findings with their sources", "markdown", Depth::Semantic, 75,
                [("accuracy", 25, 85), ("completeness", 20, 80), ("relevance", 20, 90), ("source_quality", 15, 70), ("writing_quality", 20, 75)]),
            Service::CodeGeneration => ("Write working, tested software", "code", Depth::Composite, 80,
                [("correctness", 30, 95), ("performance", 20, 70), ("security", 20, 80), ("maintainability", 15, 70), ("test_coverage", 15, 60)]),
            Service::DataAnalysis => ("Analyse data and say what follows from it", "markdown", Depth::Composite, 75,
                [("accuracy", 25, 90), ("methodology", 20, 75), ("depth", 20, 70), ("clarity", 15, 75), ("actionability", 20, 70)]),
            Service::Translation => ("Translate a text for its new readers", "text", Depth::Semantic, 80,
                [("accuracy", 25, 90), ("fluency", 25, 85), ("cultural_fit", 15, 70), ("terminology", 20, 80), ("completeness", 15, 95)]),
            Service::Review => ("Review a piece of work and say how to improve it", "markdown", Depth::Semantic, 75,
                [("thoroughness", 25, 80), ("accuracy", 25, 85), ("actionability", 20, 75), ("tone", 10, 70), ("completeness", 20, 80)]),
            // At structural depth nothing could measure four of these five.
            Service::General => ("Carry out the task as described", "text", Depth::Composite, 70,
                [("accuracy", 25, 80), ("completeness", 20, 75), ("relevance", 20, 80), ("clarity", 20, 75), ("timeliness", 15, 100)]),
        };
        let mut criteria = criteria(threshold, rows);
        if let Some(at) = criteria.position("timeliness") {
            let on_time = Objective { operator: Operator::Eq, value: Target::One(Quantity::Flag(true)) };
            criteria.dimensions[at] = Dimension::plain("timeliness", criteria.dimensions[at].weight, Some(on_time));
        }
        Self { service, description, format, depth, criteria }
    }
}

/// The service that an agreement's `service.type` belongs to.
pub fn service_of(kind: &str) -> Service {
    service_named(kind).unwrap_or(Service::General)
}

fn service_named(name: &str) -> Option<Service> {
    match json::keyword(name).as_str() {
        "research_synthesis" | "text/research" => Some(Service::Research),
        "code" => Some(Service::CodeGeneration),
        "analysis" | "text/analysis" => Some(Service::DataAnalysis),
        "code_review" | "content_review" => Some(Service::Review),
        other => json::field(&other.into(), "").ok(),
    }
}

/// The criteria for a type of deliverable, or those of `general` for a type that has none.
#[rustfmt::skip]
pub fn defaults(deliverable_type: &str) -> Criteria {
    criteria(DEFAULTS_THRESHOLD, match json::keyword(deliverable_type).trim_start_matches("text/") {
        "research" => [("accuracy", 25, 70), ("completeness", 20, 60), ("relevance", 20, 70), ("sources", 15, 50), ("writing", 20, 60)],
        "analysis" => [("accuracy", 25, 70), ("methodology", 20, 60), ("depth", 20, 60), ("clarity", 15, 60), ("actionability", 20, 60)],
        "code" => [("correctness", 30, 80), ("performance", 20, 60), ("security", 20, 70), ("maintainability", 15, 60), ("documentation", 15, 50)],
        "data" => [("accuracy", 25, 70), ("completeness", 25, 60), ("consistency", 20, 60), ("format_compliance", 15, 70), ("metadata", 15, 50)],
        "translation" => [("accuracy", 25, 80), ("fluency", 25, 70), ("terminology", 20, 60), ("cultural_fit", 15, 60), ("completeness", 15, 80)],
        _ => [("accuracy", 25, 70), ("completeness", 20, 60), ("relevance", 20, 70), ("clarity", 20, 60), ("timeliness", 15, 60)],
    })
}

fn criteria(threshold: u8, rows: [Row; 5]) -> Criteria {
    let dimension = |(name, percent, least): Row| {
        let slo = Objective { operator: Operator::Gte, value: Target::One(Quantity::Number(least.into())) };
        Dimension::plain(name, percent * (Rubric::WHOLE / 100), Some(slo))
    };
    Criteria {
        dimensions: rows.map(dimension).into(),
        threshold: Score::points(threshold),
        method: Method::WeightedAverage,
        guarantee_type: GuaranteeType::Deterministic,
        gates: Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn every_template_and_default_has_whole_weights_and_reads_back() {
        let templates = Service::ALL.map(|it| Template::of(it).criteria);
        for criteria in templates.into_iter().chain(DELIVERABLE_TYPES.map(defaults)) {
            assert_eq!(criteria.rubric().weights.iter().sum::<u32>(), Rubric::WHOLE);
            assert_eq!(json!(Criteria::read(&json!(criteria), "").unwrap()), json!(criteria));
        }
    }

    #[test]
    fn a_template_answers_to_the_other_names_of_itself_and_its_dimensions() {
        assert_eq!(Template::named("Research-Synthesis").unwrap().criteria.position("writing"), Some(4));
        assert_eq!(defaults("text/research").position("source_quality"), Some(3));
        assert_eq!(service_of("poetry"), Service::General);
        let error = Template::named("poetry").unwrap_err().to_string();
        assert!(error.ends_with("research, code_generation, data_analysis, translation, review, general"));
    }
}
