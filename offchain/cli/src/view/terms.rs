//! An agreement's terms, and what a party should know before it signs them.

use super::{Name, list, row, words};
use assize_client::{
    AccountId, Agreement, Budget, Grades, Moment, Release, Result, Rubric, Score, State, Tokens,
    asa::{Amount, Criteria},
    reputation::Report,
    risk::{Level, Trend},
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

/// A party's public record (ASA §9.2).
#[derive(Serialize)]
pub struct PartyView {
    agent: AccountId,
    reputation: Option<Report>,
    risk: Option<Risk>,
    track_record: Grades,
}

#[derive(Serialize)]
struct Risk {
    overall: u16,
    level: Level,
    confidence: f64,
    trend: Trend,
}

impl PartyView {
    pub async fn read(state: &State, agent: &AccountId) -> Result<Self> {
        let (reputation, risk, track_record) =
            futures::try_join!(state.reputation(agent), state.risk(agent), state.track_record(agent))?;
        let risk = risk.map(|report| report.profile).map(|it| Risk {
            overall: it.overall,
            level: it.level(),
            confidence: f64::from(it.confidence()) / 1e4,
            trend: it.trend(),
        });
        Ok(Self { agent: agent.clone(), reputation, risk, track_record: track_record.into() })
    }
}

impl Display for PartyView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let reputation =
            self.reputation.and_then(|it| it.composite).map_or("unrated".into(), |it| format!("{it} of 100"));
        let risk = self.risk.as_ref().map_or("unrated".into(), |it| {
            let (level, trend, percent) = (words(it.level), words(it.trend), it.confidence * 100.0);
            format!("{} ({level}, {trend}, {percent:.0}% confidence)", it.overall)
        });
        write!(f, "{}: reputation {reputation}, risk {risk}", Name(&self.agent))?;
        if self.track_record.graded > 0 { write!(f, ", {}", self.track_record) } else { Ok(()) }
    }
}

pub fn write_terms(f: &mut Formatter, agreement: &Agreement, criteria: Option<&Criteria>) -> fmt::Result {
    let Agreement { terms, negotiation, .. } = agreement;
    let wanted = &terms.evaluation;
    let price = if terms.payment > 0 { Tokens(terms.payment).to_string() } else { "no escrow".into() };
    row(
        f,
        "Payment",
        format!(
            "{price} for {} work, and up to {} for evaluation",
            words(terms.service),
            Tokens(wanted.fees())
        ),
    )?;
    let named = wanted.named.as_ref().or(agreement.mutual_choice());
    let found = usize::from(wanted.count) - usize::from(named.is_some());
    let evaluators = [
        named.map(|it| Name(it).to_string()),
        (found > 0).then(|| format!("{found} by {}", words(wanted.selection))),
        wanted.backup.as_ref().map(|it| format!("with {} as backup", Name(it))),
    ];
    let flag = negotiation.price_flag.map(|flag| format!("; the price is flagged as {}", words(flag)));
    let rows = [
        (
            "Market",
            (negotiation.median > 0)
                .then(|| format!("median {}{}", Tokens(negotiation.median), flag.unwrap_or_default())),
        ),
        ("Collateral", (terms.collateral > 0).then(|| Tokens(terms.collateral).to_string())),
        ("Risk ceiling", ceilings(agreement)),
        ("Evaluators", Some(list(evaluators.into_iter().flatten()))),
        ("Criteria", Some(rubric(&terms.rubric))),
        ("Dimensions", criteria.map(|it| list(it.dimensions.iter().map(|it| it.name.escape_debug())))),
        (
            "Gates",
            criteria
                .map(|it| list(it.gates.iter().map(|it| it.condition.escape_debug())))
                .filter(|it| !it.is_empty()),
        ),
        ("Release", (terms.payment > 0).then(|| release(agreement))),
        ("Budget", budget(terms.budget)),
        ("Undelegated", budget(agreement.budget_left).filter(|_| agreement.budget_left != terms.budget)),
        ("Part of", terms.parent.map(|parent| format!("agreement {parent}"))),
        ("Forum", terms.forum.as_ref().map(|forum| Name(forum).to_string())),
        ("Panel", terms.seats.map(|seats| format!("{seats} seats"))),
    ];
    rows.into_iter().try_for_each(|(label, text)| text.map_or(Ok(()), |text| row(f, label, text)))?;
    let [delivery, evaluation, challenge] =
        [terms.windows.delivery, terms.windows.evaluation, terms.windows.challenge]
            .map(|window: Moment| jiff::SignedDuration::from_millis(window as i64));
    row(f, "Windows", format!("deliver {delivery:#}, score {evaluation:#}, challenge {challenge:#}"))?;
    let filing = terms.file_below.map(|score| format!("; under {} the chain files a claim", plain(score)));
    row(
        f,
        "On failure",
        format!("silent evaluator: {}{}", words(terms.timeout_action), filing.unwrap_or_default()),
    )?;
    row(f, "Document", format!("{:?}", terms.document))
}

fn ceilings(agreement: &Agreement) -> Option<String> {
    let ceilings =
        ["client", "provider"].into_iter().zip(agreement.terms.risk_ceilings).filter_map(|(role, it)| {
            it.map(|it| format!("{role} {}{}", it.score, if it.admits_unrated { " or unrated" } else { "" }))
        });
    Some(list(ceilings)).filter(|it| !it.is_empty())
}

fn plain(score: Score) -> Amount {
    Amount::new(score.0.into(), 2, 0)
}

fn rubric(Rubric { weights, method, pass_mark }: &Rubric) -> String {
    let weights = list(weights.iter().map(|&weight| Amount::new(weight.into(), Rubric::WHOLE.ilog10(), 0)));
    format!("{} with weights {weights}; passes at {}", words(method), plain(*pass_mark))
}

fn release(agreement: &Agreement) -> String {
    let Release::Tiered(tiers) = &agreement.release else { return "the score, as a percentage".into() };
    let tiers = tiers.iter().map(|tier| format!("{}% from {}", plain(tier.percent), plain(tier.from)));
    let is_noise_ahead = agreement.terms.has_noise && agreement.appraisal.is_none();
    list(tiers.chain(is_noise_ahead.then(|| "each give or take 3 points".into())))
}

fn budget(Budget { tokens, api_calls, micro_usd, seconds }: Budget) -> Option<String> {
    let limits = [(tokens, 0, "tokens"), (api_calls, 0, "calls"), (micro_usd, 6, "USD"), (seconds, 0, "s")];
    let limits = limits.into_iter().filter_map(|(limit, places, unit)| {
        Some(format!("{} {unit}", Amount::new(limit?.into(), places, 0)))
    });
    Some(list(limits)).filter(|it| !it.is_empty())
}
