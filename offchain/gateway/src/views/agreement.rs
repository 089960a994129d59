//! Where an agreement stands, its scores, and what it has paid.

use crate::{
    caller::Caller,
    problem::Result,
    values::{Account, Amount, Points, Time, name_of},
};
use assize_client::{
    Agreement, AgreementId, Assignment, CaseId, Rubric, asa::Document, runtime::evaluators::SeatState, split,
    status, words::agreement_status,
};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AgreementStatus")]
pub struct AgreementView {
    id: AgreementId,
    /// The id in its document, for a caller who may read that.
    agreement_id: Option<String>,
    /// The state of ASA §4.2.
    status: &'static str,
    /// The chain's finer stage, such as signed or funded.
    stage: String,
    summary: String,
    deadline: Option<Time>,
    service: String,
    client: Account,
    provider: Account,
    /// How many counter-offers there have been.
    round: u8,
    payment: Amount,
    /// The market's median price when the latest offer was made, if it had one.
    median_price: Option<Amount>,
    /// below_market or above_market, if the payment is far from that.
    price_flag: Option<String>,
    collateral: Amount,
    dimensions: Vec<Dimension>,
    pass_mark: Points,
    /// The tiers, best first. With none, the score is the percentage.
    release: Vec<Tier>,
    /// The paper that holds the work.
    deliverable: Option<String>,
    evaluations: Vec<Evaluation>,
    score: Option<Points>,
    /// PASS or FAIL.
    result: Option<&'static str>,
    /// What the score gives the provider, unless a case changes that. Null for unscored work that went to a case.
    earned: Option<Amount>,
    paid: Paid,
    cases: Vec<CaseId>,
}

#[derive(Serialize, JsonSchema)]
struct Dimension {
    /// Null for a caller who may not read the document.
    name: Option<String>,
    /// From 0 to 1.
    weight: f64,
}

#[derive(Serialize, JsonSchema)]
struct Tier {
    from: Points,
    percent: Points,
}

#[derive(Serialize, JsonSchema)]
struct Evaluation {
    evaluator: Account,
    /// reserve, seated, committed, scored, declined or silent.
    state: String,
    /// Whether it has gone longer without a canary than the agreement asks.
    is_untested: bool,
    /// One for each dimension.
    scores: Vec<Points>,
    composite: Option<Points>,
}

#[derive(Serialize, JsonSchema)]
struct Paid {
    to_client: Amount,
    to_provider: Amount,
    in_fees: Amount,
    collateral_awarded: Amount,
}

impl AgreementView {
    pub async fn read(caller: &Caller, id: AgreementId) -> Result<Self> {
        let state = caller.state().await?;
        let (record, assignment) = futures::try_join!(state.agreement(id), state.assignment(id))?;
        let document = caller.optional_actor().and_then(|actor| actor.document(&record).ok());
        Ok(Self::new(id, &record, assignment.as_ref(), document))
    }

    pub fn new(
        id: AgreementId,
        it: &Agreement,
        assignment: Option<&Assignment>,
        document: Option<Document>,
    ) -> Self {
        let rubric = &it.terms.rubric;
        let dimensions = rubric.weights.iter().enumerate().map(|(place, &weight)| Dimension {
            name: document
                .as_ref()
                .and_then(|it| it.criteria.dimensions.get(place))
                .map(|it| it.name.clone()),
            weight: f64::from(weight) / f64::from(Rubric::WHOLE),
        });
        let evaluations = assignment.iter().flat_map(|it| &it.seats).map(|seat| {
            let scores =
                if let SeatState::Scored(assessment) = &seat.state { &assessment.scores[..] } else { &[] };
            Evaluation {
                evaluator: (&seat.evaluator).into(),
                state: name_of(&seat.state),
                is_untested: seat.is_untested,
                scores: scores.iter().copied().map(Points).collect(),
                composite: rubric.composite(scores).map(Points),
            }
        });
        // When the chain files, the provider's share becomes all that is frozen.
        let earned = match it.grade() {
            Some(grade) => Some(split(it.terms.payment, grade.percent(&it.release)).0),
            None => (it.appraisal.is_some() && it.cases.is_empty()).then_some(it.provider_share.amount),
        };
        Self {
            id,
            status: status(it),
            stage: name_of(it.stage),
            summary: agreement_status(it, assignment),
            deadline: it.deadline.or(assignment.and_then(|it| it.deadline)).map(Time::from),
            service: name_of(it.terms.service),
            client: (&it.client).into(),
            provider: (&it.provider).into(),
            round: it.negotiation.round,
            payment: it.terms.payment.into(),
            median_price: (it.negotiation.median > 0).then(|| it.negotiation.median.into()),
            price_flag: it.negotiation.price_flag.map(name_of),
            collateral: it.terms.collateral.into(),
            dimensions: dimensions.collect(),
            agreement_id: document.and_then(|it| it.id),
            pass_mark: Points(rubric.pass_mark),
            release: it
                .release
                .tiers()
                .iter()
                .map(|it| Tier { from: Points(it.from), percent: Points(it.percent) })
                .collect(),
            deliverable: it.deliverable.map(name_of),
            evaluations: evaluations.collect(),
            score: it.grade().map(|grade| Points(grade.score)),
            result: it.grade().map(|grade| if grade.passes(rubric) { "PASS" } else { "FAIL" }),
            earned: earned.map(Into::into),
            paid: Paid {
                to_client: it.paid_to_client.into(),
                to_provider: it.paid_to_provider.into(),
                in_fees: it.paid_in_fees.into(),
                collateral_awarded: it.collateral_awarded.into(),
            },
            cases: it.cases.to_vec(),
        }
    }
}
