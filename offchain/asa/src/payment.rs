//! An agreement's price and release terms, and what a score pays under them (ASA §8.2).

use crate::{
    Amount, Error, Result,
    criteria::DEFAULT_THRESHOLD,
    json::{self, Points},
    native,
};
use assize_primitives::{DECIMALS, MAX_TIERS, Release, Score, Tier, split};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const GRADUATED: &str = "escrow.payment.graduated_release";

/// What is paid, and for which scores.
#[derive(Clone, Debug)]
pub struct Payment {
    /// The full price.
    pub amount: Amount,
    /// What it is in, if the document says.
    pub currency: Option<String>,
    /// What each score releases.
    pub release: Release,
    /// Whether chance moves each boundary, once the scores are in.
    pub has_noise: bool,
    /// Whether a boundary rises if the provider's past scores cluster just above it.
    pub is_dynamic: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct Graduated {
    enabled: Option<bool>,
    #[serde(deserialize_with = "json::word")]
    mode: Mode,
    tiers: Vec<Row>,
    boundary_noise: bool,
    dynamic_tiers: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    #[default]
    Tiered,
    Continuous,
}

#[derive(Deserialize)]
struct Row {
    composite_score_gte: Option<Points>,
    composite_score_lt: Option<Points>,
    release_percent: Points,
}

impl Payment {
    /// With no graduated release, the pass mark releases all and anything less nothing.
    pub(crate) fn read(document: &Value) -> Result<Self> {
        let graduated = json::field::<Option<Graduated>>(document, GRADUATED)?;
        let graduated = graduated.filter(|it| it.enabled != Some(false));
        let release = match &graduated {
            Some(Graduated { mode: Mode::Continuous, .. }) => Release::Continuous,
            Some(Graduated { tiers, .. }) if tiers.is_empty() => Release::default(),
            Some(Graduated { tiers, .. }) => {
                let starts: Vec<_> = tiers.iter().map(|row| row.tier(tiers)).collect::<Result<_>>()?;
                let mut ends = tiers
                    .iter()
                    .filter(|row| row.release_percent.0 > Score(0))
                    .filter_map(|row| row.composite_score_lt);
                if let Some(end) = ends.find(|end| starts.iter().all(|tier| tier.from != end.0)) {
                    return Err(invalid(format!("one ends at {}, where no other starts", end.0)));
                }
                tiered(starts)?
            }
            None => {
                let mark: Option<Points> = json::field(document, "quality_criteria.composite_threshold")?;
                tiered(vec![Tier { from: mark.map_or(DEFAULT_THRESHOLD, |it| it.0), percent: Score::FULL }])?
            }
        };
        let Graduated { boundary_noise, dynamic_tiers, .. } = graduated.unwrap_or_default();
        Ok(Self {
            amount: json::field(document, "escrow.payment.amount")?,
            currency: json::field(document, "escrow.payment.currency")?,
            release,
            has_noise: boundary_noise,
            is_dynamic: dynamic_tiers,
        })
    }
}

impl Row {
    /// A row with only an upper end starts where the next lower one ends.
    fn tier(&self, all: &[Self]) -> Result<Tier> {
        let ends = all.iter().filter_map(|row| Some(row.composite_score_lt?.0));
        let from = match (self.composite_score_gte, self.composite_score_lt) {
            (Some(from), _) => from.0,
            (None, Some(end)) => ends.filter(|&other| other < end.0).max().unwrap_or_default(),
            (None, None) => return Err(invalid("each needs composite_score_gte or composite_score_lt")),
        };
        Ok(Tier { from, percent: self.release_percent.0 })
    }
}

fn tiered(mut tiers: Vec<Tier>) -> Result<Release> {
    tiers.sort_by_key(|tier| std::cmp::Reverse(tier.from));
    let tiers = tiers.try_into().map_err(|_| invalid(format!("there can be at most {MAX_TIERS}")))?;
    Some(Release::Tiered(tiers))
        .filter(Release::is_valid)
        .ok_or_else(|| invalid("no two can start at one score, and a better score cannot pay less"))
}

fn invalid(cause: impl ToString) -> Error {
    Error::at(format!("{GRADUATED}.tiers"), cause)
}

/// Who gets what for one score, in the agreement's currency.
#[derive(Debug, Serialize)]
pub struct Payout {
    /// The provider's percentage.
    #[serde(with = "json::points")]
    pub release_percent: Score,
    /// What that comes to.
    pub to_provider: Amount,
    /// The rest.
    pub to_client: Amount,
    /// What both are in.
    pub currency: Option<String>,
}

impl Payout {
    /// Reads nothing of the document but its version, price and release terms.
    pub fn of(document: &Value, score: Score) -> Result<Self> {
        let Payment { amount, currency, release, .. } = Payment::read(&native::form(document.clone())?)?;
        let places = amount.places().max(DECIMALS);
        let units = amount.exactly(places).ok_or(Error::at("escrow.payment.amount", "it is too large"))?;
        let release_percent = release.percent(score);
        let (to_provider, to_client) = split(units, release_percent);
        let [to_provider, to_client] =
            [to_provider, to_client].map(|it| Amount::new(it, places, amount.places()));
        Ok(Self { release_percent, to_provider, to_client, currency })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn pays(amount: &str, graduated: Value, score: &str) -> Result<String> {
        let document = json!({
            "quality_criteria": {"composite_threshold": 70},
            "escrow": {"binding": 7, "payment": {"amount": amount, "graduated_release": graduated}},
            "dispute": "none",
        });
        Payout::of(&document, json::score(score)?).map(|it| format!("{} {}", it.to_provider, it.to_client))
    }

    #[test]
    fn every_kind_of_release_pays_exactly() {
        let below = |end: u8, percent: f64| json!({"composite_score_lt": end, "release_percent": percent});
        let rising = json!({"tiers": [below(50, 10.0), below(80, 62.5), {"composite_score_gte": 80, "release_percent": 100}]});
        for (amount, graduated, score, expected) in [
            ("5.00", json!({}), "87", "4.25 0.75"),
            ("0.004", json!({}), "87", "0.0034 0.0006"),
            ("0.000000000000000003", json!({}), "60", "0.000000000000000001 0.000000000000000002"),
            ("2500", json!({"mode": "Continuous"}), "59.99", "1499.75 1000.25"),
            ("5.00", json!(null), "70", "5.00 0.00"),
            ("5.00", json!({"enabled": false, "mode": "continuous"}), "69.99", "0.00 5.00"),
            ("8", rising.clone(), "49", "0.8 7.2"),
            ("8", rising, "50", "5 3"),
        ] {
            assert_eq!(pays(amount, graduated, score).unwrap(), expected);
        }
    }

    #[test]
    fn an_error_names_its_field() {
        let from = |score: u8, percent: u8| json!({"composite_score_gte": score, "release_percent": percent});
        for (amount, graduated, cause) in [
            ("5,00", json!({}), "escrow.payment.amount: "),
            ("5", json!({"tiers": [from(90, 101)]}), "tiers[0].release_percent: "),
            ("5", json!({"tiers": [from(90, 50), from(60, 80)]}), "cannot pay less"),
            (
                "5",
                json!({"tiers": [{"composite_score_gte": 75, "composite_score_lt": 80, "release_percent": 20}]}),
                "ends at 80.00",
            ),
            ("5", json!({"mode": "linear"}), "`tiered` or `continuous`"),
        ] {
            let error = pays(amount, graduated, "87").unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
