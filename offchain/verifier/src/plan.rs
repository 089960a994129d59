//! Decides what measures each thing that the criteria name, before anything is run.

use crate::{
    Error, Gap, Report, Request, Result, Verifier,
    checker::{Checker, Output},
    error::excerpt,
    reading::Kind,
};
use assize_asa::{
    Criteria, Depth,
    criteria::{Against, Check, Dimension, Guarantee, find},
    json::keyword,
};

/// A dimension, shadow metric or boolean gate.
pub(crate) struct Subject<'a> {
    pub name: &'a str,
    pub kind: Kind,
    pub guarantee: Option<Guarantee>,
    pub description: Option<&'a str>,
    check: Option<&'a Check>,
    /// Only a shadow metric that no gate is about can go unmeasured.
    pub is_needed: bool,
}

pub(crate) enum Instrument<'a> {
    Hand(&'a str),
    Checker(&'a Checker),
    BuiltIn(Check),
    Claims(Against),
    Judge,
}

pub(crate) type Plan<'a> = Vec<(Subject<'a>, Instrument<'a>)>;

/// A dimension's shadow metric. Length is what games completeness (ASA §6.2).
pub(crate) fn shadow_of(dimension: &Dimension) -> Option<&str> {
    let by_default = || (keyword(&dimension.name) == "completeness").then_some("word_count");
    dimension.shadow_metric.as_deref().or_else(by_default)
}

pub(crate) fn make<'a>(verifier: &'a Verifier, request: &'a Request) -> Result<Plan<'a>> {
    let subjects = subjects(&request.criteria);
    let names = || subjects.iter().map(|it| it.name);
    let mut given = vec![None; subjects.len()];
    for (name, value) in &request.given {
        let at = find(names(), name).ok_or_else(|| {
            let known = excerpt(names().collect::<Vec<_>>().join(", "));
            Error::Input(format!("{name:?} cannot be given a value; these can: {known}"))
        })?;
        if given[at].replace(value.as_str()).is_some() {
            return Err(Error::Input(format!("{name:?} is given two values")));
        }
    }

    let (mut plan, mut gaps) = (Vec::new(), Vec::new());
    for (subject, given) in subjects.into_iter().zip(given) {
        match given.map_or_else(|| choose(verifier, request, &subject), |it| Ok(Instrument::Hand(it))) {
            Ok(instrument) => plan.push((subject, instrument)),
            Err(remedy) if subject.is_needed => gaps.push(Gap { name: subject.name.into(), remedy }),
            Err(_) => {}
        }
    }
    if gaps.is_empty() { Ok(plan) } else { Err(Error::Unmeasurable(gaps)) }
}

fn subjects(criteria: &Criteria) -> Vec<Subject<'_>> {
    let plain = |name, kind, check| Subject {
        name,
        kind,
        guarantee: None,
        description: None,
        check,
        is_needed: true,
    };
    let mut subjects = Vec::new();
    for it in &criteria.dimensions {
        let subject = plain(it.name.as_str(), Kind::of(it.metric), it.check.as_ref());
        subjects.push(Subject { guarantee: it.guarantee, description: it.description.as_deref(), ..subject });
    }
    for gate in criteria.gates.iter().filter(|it| it.threshold.is_none()) {
        subjects.push(plain(&gate.condition, Kind::Flag, gate.check.as_ref()));
    }
    let gated = criteria.gates.iter().filter_map(|it| it.threshold.as_ref()?.subject.as_deref());
    for dimension in &criteria.dimensions {
        let Some(name) = shadow_of(dimension) else { continue };
        if subjects.iter().all(|it| keyword(it.name) != keyword(name)) {
            let is_needed = gated.clone().any(|it| keyword(it) == keyword(name));
            let kind = match dimension.shadow_slo {
                Some(slo) if slo.is_boolean() => Kind::Flag,
                None if !is_needed => Kind::Any,
                _ => Kind::Number,
            };
            subjects.push(Subject { is_needed, ..plain(name, kind, dimension.shadow_check.as_ref()) });
        }
    }
    subjects
}

/// The criteria's own check, else a checker for that name, else what the name implies, else the judge.
fn choose<'a>(verifier: &'a Verifier, request: &Request, subject: &Subject) -> Choice<'a> {
    let by_name = || verifier.checkers.values().find(|it| it.measures(subject.name));
    let check = match (subject.check, by_name()) {
        (Some(check), _) => check.clone(),
        (None, Some(checker)) => return Ok(Instrument::Checker(checker)),
        (None, None) if subject.guarantee.is_some() => {
            return Err("configure a checker whose output is samples".into());
        }
        (None, None) => match Check::implied_by(subject.name) {
            Some(check) => check,
            None if is_gate(&request.criteria, subject.name) => {
                return Err("give it a check, or configure a checker that measures it".into());
            }
            None => Check::Judge,
        },
    };
    equip(verifier, request, subject.kind, check)
}

/// An instrument, or what it would take to have one.
type Choice<'a> = std::result::Result<Instrument<'a>, String>;

fn is_gate(criteria: &Criteria, name: &str) -> bool {
    criteria.gates.iter().any(|gate| gate.condition == name)
}

/// If no judge can be asked, what to do in its place.
pub(crate) fn bar_to_judge(verifier: &Verifier, request: &Request) -> Option<&'static str> {
    if request.depth == Depth::Structural {
        Some("structural depth uses no judge, so give it a check, or configure a checker that measures it")
    } else if request.wants("deterministic") {
        Some(
            "a deterministic evaluator uses no judge, so give it a check, or configure a checker that measures it",
        )
    } else {
        verifier.judge.is_none().then_some("configure a judge or a checker")
    }
}

fn equip<'a>(verifier: &'a Verifier, request: &Request, kind: Kind, check: Check) -> Choice<'a> {
    let has = |output, is_such: fn(&Report) -> bool| {
        verifier.checkers.values().any(|it| it.output == output) || request.reports.iter().any(is_such)
    };
    let remedy = match &check {
        Check::Judge => {
            return bar_to_judge(verifier, request).map_or(Ok(Instrument::Judge), |it| Err(it.into()));
        }
        Check::Claims { .. } if bar_to_judge(verifier, request).is_some() => {
            "claims are checked by a judge, so configure one, at a depth and for a type of evaluator that allow it"
        }
        Check::Claims { against } if request.references.of(*against).is_empty() => match against {
            Against::Sources => "give the text of its sources, since no address is fetched",
            Against::KnownSources => "give known_sources",
            Against::EarlierDeliveries => "give earlier_deliveries",
        },
        Check::Claims { against } => return Ok(Instrument::Claims(*against)),
        Check::Checker { name } => {
            let checker = verifier.checkers.values().find(|it| keyword(&it.name) == keyword(name));
            return checker
                .map(Instrument::Checker)
                .ok_or_else(|| format!("configure a checker named {name:?}"));
        }
        Check::Tests if !has(Output::Junit, |it| it.tests().is_some()) => {
            "configure a checker whose output is junit, or give a JUnit report"
        }
        Check::CriticalFindings if !has(Output::Sarif, |it| it.findings().is_some()) => {
            "configure a checker whose output is sarif, or give a SARIF report"
        }
        Check::Timeliness if request.delivery_seconds.is_none() => {
            "say how long the work took, with --took or over REST `took`"
        }
        Check::Timeliness
            if request.max_duration_seconds.is_none() && matches!(kind, Kind::Flag | Kind::Percent) =>
        {
            "say how long the work could take, with --time-limit or `constraints.max_duration_seconds`"
        }
        _ => match check.misfit(request.format.as_deref()) {
            Some(cause) => {
                return Err(format!("{}; change the format or the check", excerpt(cause)));
            }
            None => return Ok(Instrument::BuiltIn(check)),
        },
    };
    Err(remedy.into())
}
