//! Where an agreement stands, and what it has paid.

use super::{
    Name, list, row,
    terms::{PartyView, write_terms},
    words,
};
use assize_client::{
    AccountId, Actor, Agreement, AgreementId, Assignment, Result, State, Tokens,
    asa::Criteria,
    runtime::{
        agreements::Stage,
        evaluators::{Seat, SeatState},
        traits::Appraisal,
    },
    status,
    words::agreement_status,
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct AgreementView {
    id: AgreementId,
    status: &'static str,
    #[serde(flatten)]
    record: Agreement,
    evaluation: Option<Assignment>,
    /// Both parties' records, while they negotiate.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    standing: Vec<PartyView>,
    /// The names that the chain does not hold, for one who can read the document.
    #[serde(skip)]
    criteria: Option<Criteria>,
}

impl AgreementView {
    pub async fn read(state: &State, id: AgreementId) -> Result<Self> {
        let (record, evaluation) = futures::try_join!(state.agreement(id), state.assignment(id))?;
        let parties =
            [&record.client, &record.provider].into_iter().filter(|_| record.stage == Stage::Proposed);
        let standing =
            futures::future::try_join_all(parties.map(|party| PartyView::read(state, party))).await?;
        Ok(Self { id, status: status(&record), record, evaluation, standing, criteria: None })
    }

    pub fn read_by(self, actor: &Actor) -> Self {
        Self { criteria: actor.document(&self.record).ok().map(|it| it.criteria), ..self }
    }

    fn headline(&self) -> String {
        agreement_status(&self.record, self.evaluation.as_ref())
    }

    fn seat(&self, seat: &Seat<AccountId>) -> String {
        let state = match &seat.state {
            SeatState::Reserve => "is a backup".into(),
            SeatState::Seated => "is to score".into(),
            SeatState::Committed(_) => "has committed".into(),
            SeatState::Scored(it) => {
                format!("gives {}", self.record.terms.rubric.composite(&it.scores).unwrap_or_default())
            }
            SeatState::Declined(refusal) => format!("declined ({})", words(refusal)),
            SeatState::Silent => "was silent".into(),
        };
        format!(
            "{} {state}{}",
            Name(&seat.evaluator),
            if seat.is_untested { " (overdue for a canary)" } else { "" }
        )
    }

    fn appraisal(&self, appraisal: Appraisal) -> String {
        match appraisal {
            Appraisal::Graded(grade) => list(
                [
                    Some(grade.score.to_string()),
                    Some(if grade.passes(&self.record.terms.rubric) { "PASS" } else { "FAIL" }.into()),
                    (!grade.passes_gates).then(|| "fails a gate".into()),
                    (!grade.meets_objectives).then(|| "misses an objective".into()),
                ]
                .into_iter()
                .flatten(),
            ),
            Appraisal::TimedOut => "none in time".into(),
            Appraisal::Unscored => "none: too few evaluators could score it".into(),
            Appraisal::Withheld => "none: its evaluators never got the work".into(),
        }
    }

    fn write_money(&self, f: &mut Formatter) -> fmt::Result {
        let Agreement { client, provider, terms, client_share, provider_share, .. } = &self.record;
        if self.record.stage == Stage::Verified && terms.payment > 0 {
            row(
                f,
                "Earned",
                format!("{} for the provider, unless that is disputed", Tokens(provider_share.amount)),
            )?;
        }
        for (party, share, collateral) in
            [(client, client_share, 0), (provider, provider_share, terms.collateral)]
        {
            if let Some(case) = share.case.filter(|_| !share.is_paid) {
                let amount = Tokens(share.amount.saturating_add(collateral));
                row(f, "Contested", format!("{amount} held for {}, in case {case}", Name(party)))?;
            }
        }
        let payments = [
            (self.record.paid_to_client, "to the client"),
            (self.record.paid_to_provider, "to the provider"),
            (self.record.paid_in_fees, "in fees"),
            (self.record.collateral_awarded, "of the collateral to the client"),
        ];
        let made = list(
            payments
                .iter()
                .filter(|(amount, _)| *amount > 0)
                .map(|&(amount, to)| format!("{} {to}", Tokens(amount))),
        );
        if made.is_empty() { Ok(()) } else { row(f, "Paid", made) }
    }
}

impl Display for AgreementView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Agreement { client, provider, negotiation, terms, .. } = &self.record;
        writeln!(f, "Agreement {}: {}", self.id, self.headline())?;
        row(f, "Parties", format!("client {}, provider {}", Name(client), Name(provider)))?;
        self.standing.iter().try_for_each(|party| row(f, "Record", party))?;
        if let Some((_, rationale)) = negotiation.countered {
            let (round, most) = (negotiation.round, terms.bargaining.max_rounds);
            row(
                f,
                "Round",
                format!("{round} of {most}, by {}: {}", Name(self.record.offerer()), words(rationale)),
            )?;
        }
        write_terms(f, &self.record, self.criteria.as_ref())?;
        for (party, nomination) in [client, provider].into_iter().zip(&self.record.nominations) {
            if !nomination.nominees.is_empty() && self.record.deliverable.is_none() {
                row(
                    f,
                    "Nominees",
                    format!("by {}: {}", Name(party), list(nomination.nominees.iter().map(Name))),
                )?;
            }
        }
        if let Some(evaluation) = &self.evaluation {
            row(f, "Deliverable", format!("{:?}", evaluation.deliverable))?;
            evaluation.seats.iter().try_for_each(|seat| row(f, "Evaluation", self.seat(seat)))?;
        }
        self.record.appraisal.map_or(Ok(()), |appraisal| row(f, "Score", self.appraisal(appraisal)))?;
        self.write_money(f)
    }
}

#[derive(Serialize)]
pub struct AgreementList(Vec<AgreementView>);

impl AgreementList {
    pub async fn read(state: &State, agent: &AccountId) -> Result<Self> {
        let view = |(id, record)| AgreementView {
            id,
            status: status(&record),
            record,
            evaluation: None,
            standing: Vec::new(),
            criteria: None,
        };
        Ok(Self(state.agreements_of(agent).await?.into_iter().map(view).collect()))
    }
}

impl Display for AgreementList {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return writeln!(f, "There is no open or recently closed agreement.");
        }
        self.0.iter().try_for_each(|view @ AgreementView { id, record, .. }| {
            let (client, provider, price) =
                (Name(&record.client), Name(&record.provider), Tokens(record.terms.payment));
            writeln!(f, "{id:<5} {provider} for {client}, {price}: {}", view.headline())
        })
    }
}
