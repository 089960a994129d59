//! The part of an agreement's document that the chain enforces.

use crate::{AccountId, SYMBOL};
use assize_asa::{
    Amount, Collateral, Document, Error, Party, Result, Visibility, json::keyword, templates::service_of,
};
use assize_primitives::{
    Balance, Budget, DECIMALS, Hash, Moment, Release, SECOND, Score, TOKEN,
    risk::{Ceiling, WORST},
    split,
};
use assize_runtime::{
    agreements::{Terms, Windows},
    traits::Evaluation,
};

/// The identity scheme whose values are addresses on the chain, and the binding for its escrow.
pub const SCHEME: &str = "assize";

const USUAL_FEE: Balance = TOKEN;
const USUAL_FILING_THRESHOLD: Score = Score::points(60);

/// The client, the provider, and their terms on the chain whose genesis hash is `chain`.
pub fn terms_of(document: &Document, chain: Hash) -> Result<([AccountId; 2], Terms<AccountId>)> {
    let Document { parties, service, verification, payment, escrow, dispute, .. } = document;
    let party = |role: &str, party| {
        let missing =
            || Error::at(format!("parties.{role}.account"), format!("name its account, as --{role} does"));
        account_of(role, party)?.ok_or_else(missing)
    };
    let price = price(document, chain)?;
    let (usual, switches, limits) = (Windows::default(), &escrow.dead_mans_switch, &service.constraints);
    let window = |seconds: Option<u64>, usual: Moment| seconds.map_or(usual, |it| it.saturating_mul(SECOND));
    let terms = Terms {
        document: assize_vault::address(&document.canonical()).into(),
        service: service_of(&service.kind),
        payment: price,
        collateral: match (escrow.collateral.amount, escrow.collateral.percent) {
            (Some(_), Some(_)) => {
                return Err(Error::at("escrow.collateral", "give an amount or a percent, not both"));
            }
            (Some(amount), None) => units("escrow.collateral.amount", amount)?,
            (None, percent) => percent.map_or(0, |percent| split(price, percent.0).0),
        },
        rubric: document.criteria.rubric(),
        release: payment.as_ref().map_or(Release::default(), |it| it.release.clone()),
        has_noise: payment.as_ref().is_some_and(|it| it.has_noise),
        is_dynamic: payment.as_ref().is_some_and(|it| it.is_dynamic),
        evaluation: evaluation(document)?,
        timeout_action: switches.timeout_action,
        file_below: filing_threshold(document)?,
        is_recorded: verification.visibility != Visibility::Parties,
        seats: dispute.panel_seats,
        forum: address("dispute.forum", dispute.forum.as_deref())?,
        windows: Windows {
            offer: window(document.answer_seconds, usual.offer),
            funding: window(switches.client_timeout_seconds, usual.funding),
            delivery: window(switches.provider_timeout_seconds, usual.delivery),
            evaluation: window(switches.evaluator_timeout_seconds, usual.evaluation),
            challenge: window(verification.challenge_window_seconds, usual.challenge),
        },
        expires_at: document.expires_at.map(|end| end.as_millisecond().max(0) as Moment),
        min_age: window(parties.min_age_seconds, 0),
        risk_ceilings: [ceiling("client", &parties.client)?, ceiling("provider", &parties.provider)?],
        budget: Budget {
            tokens: limits.max_tokens,
            api_calls: limits.max_api_calls,
            micro_usd: limits
                .max_cost_usd
                .map(|it| it.rounded_down(6).and_then(|it| it.try_into().ok()).unwrap_or(u64::MAX)),
            seconds: limits.max_duration_seconds,
        },
        parent: service.parent_agreement,
        bargaining: document.bargaining,
    };
    Ok(([party("client", &parties.client)?, party("provider", &parties.provider)?], terms))
}

/// The account of one of the document's `parties`, if it names one.
pub(crate) fn account_of(role: &str, party: &Party) -> Result<Option<AccountId>> {
    let own = party.identity.as_ref().filter(|it| keyword(&it.scheme) == SCHEME).map(|it| &it.value);
    address(&format!("parties.{role}.account"), party.account.as_ref().or(own).map(String::as_str))
}

fn ceiling(role: &str, party: &Party) -> Result<Option<Ceiling>> {
    let Some(score) = party.max_risk_score else { return Ok(None) };
    let invalid =
        || Error::at(format!("parties.{role}.max_risk_score"), format!("it runs from 0 to {WORST}"));
    let score = u16::try_from(score).ok().filter(|&score| score <= WORST).ok_or_else(invalid)?;
    Ok(Some(Ceiling { score, admits_unrated: party.allow_unrated }))
}

/// The chain holds one token, and no rate between that and any other currency.
fn price(document: &Document, chain: Hash) -> Result<Balance> {
    let refusal = |path, cause: String| {
        Err(Error::at(
            path,
            format!(
                "{cause}. Nothing is converted: state the price in {SYMBOL}, as the option `payment` does"
            ),
        ))
    };
    let (binding, Some(payment)) = (&document.escrow.binding, &document.payment) else {
        let Collateral { amount, percent } = document.escrow.collateral;
        let has_collateral = amount.is_some() || percent.is_some();
        return if has_collateral {
            Err(Error::at("escrow.collateral", "collateral needs an escrow"))
        } else {
            Ok(0)
        };
    };
    let currency = payment.currency.as_deref().unwrap_or("no named currency");
    let is_here = binding.chain.as_ref().is_none_or(|named| named.parse().ok() == Some(chain));
    match binding.kind.as_deref().map(keyword).as_deref() {
        _ if payment.amount.exactly(0) == Some(0) => Err(Error::at(
            "escrow.payment.amount",
            "state a price, as the option `payment` does, or set escrow.enabled to false",
        )),
        _ if !currency.trim().eq_ignore_ascii_case(SYMBOL) => refusal(
            "escrow.payment.currency",
            format!("the price is in {currency:?}, which this chain does not hold"),
        ),
        None | Some(SCHEME | "http_callback") if is_here => units("escrow.payment.amount", payment.amount),
        _ => refusal("escrow.binding", "the escrow is bound to another system than this chain".into()),
    }
}

fn evaluation(document: &Document) -> Result<Evaluation<AccountId>> {
    let (evaluator, wanted) = (&document.parties.evaluator, &document.verification);
    if evaluator.max_risk_score.is_some() {
        return Err(Error::at("parties.evaluator.max_risk_score", "only a client or provider can have one"));
    }
    let named = account_of("evaluator", evaluator)?;
    if named.is_none() && evaluator.identity.is_some() {
        let cause =
            "name its account, as the option `evaluator` does, or remove its identity to have one drawn";
        return Err(Error::at("parties.evaluator.account", cause));
    }
    Ok(Evaluation {
        named,
        backup: address("verification.backup_evaluator", wanted.backup_evaluator.as_deref())?,
        selection: wanted.evaluator_selection,
        count: wanted.evaluator_count.unwrap_or(1),
        fee: wanted.evaluator_fee.map_or(Ok(USUAL_FEE), |fee| units("verification.evaluator_fee", fee))?,
        min_evaluations: wanted.min_evaluations,
        max_consecutive: wanted.max_consecutive,
        canary_interval: wanted.canary_tasks.interval()?,
    })
}

fn filing_threshold(Document { dispute, .. }: &Document) -> Result<Option<Score>> {
    if dispute.protocol.as_deref().is_some_and(|protocol| keyword(protocol) != "ajp") {
        return Err(Error::at("dispute.protocol", "disputes on this chain follow ajp"));
    }
    let threshold = dispute.threshold.map(|it| it.0);
    match dispute.auto_file_on.as_deref().map(keyword).as_deref() {
        None => Ok(threshold),
        Some("verification_failure_below_threshold") => Ok(threshold.or(Some(USUAL_FILING_THRESHOLD))),
        Some("never") => Ok(None),
        Some(_) => {
            Err(Error::at("dispute.auto_file_on", "it is verification_failure_below_threshold or never"))
        }
    }
}

fn units(path: &str, amount: Amount) -> Result<Balance> {
    amount
        .exactly(DECIMALS)
        .ok_or_else(|| Error::at(path, format!("it is too large, or has over {DECIMALS} decimal places")))
}

fn address(path: &str, text: Option<&str>) -> Result<Option<AccountId>> {
    let parse = |text: &str| {
        text.trim().parse().map_err(|_| Error::at(path, format!("{text:?} is not an SS58 address")))
    };
    text.map(parse).transpose()
}
