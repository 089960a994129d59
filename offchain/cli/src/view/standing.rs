//! What others have said and ruled of an agent: reputation, ratings and debts.

use super::{Name, Time, by, list, row, words};
use assize_client::{
    AccountId, Balance, Debt, DebtId, Error, Grades, Interaction, Moment, Ratings, Result, State, Tokens,
    as_text,
    reputation::{Dimension, Report, Scores},
    runtime::{
        reputation::{Phase, Rating},
        traits::{Stake, Timer},
    },
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct ReputationView {
    agent: AccountId,
    dimensions: [Dimension; 5],
    #[serde(flatten)]
    report: Report,
    track_record: Grades,
}

impl ReputationView {
    pub async fn read(state: &State, agent: AccountId) -> Result<Self> {
        let (report, grades) = futures::try_join!(state.reputation(&agent), state.track_record(&agent))?;
        let report = report.ok_or_else(|| Error::NotFound(format!("registered agent {agent}")))?;
        Ok(Self { agent, dimensions: Dimension::ALL, report, track_record: grades.into() })
    }
}

impl Display for ReputationView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Report { scores, ratings, confidence, composite, withdrawals, failures } = self.report;
        let overall = composite.map_or("too few ratings for one figure".into(), |it| format!("{it} of 100"));
        writeln!(f, "Reputation of {}: {overall}", Name(&self.agent))?;
        row(f, "Scores", in_words(scores))?;
        row(f, "Confidence", format!("{confidence}%; ratings in the last year: {ratings}"))?;
        row(f, "Work", self.track_record)?;
        row(f, "History", format!("late withdrawals: {withdrawals}, rulings not obeyed: {failures}"))
    }
}

fn in_words(scores: Scores) -> String {
    list(
        Dimension::ALL
            .into_iter()
            .zip(scores)
            .map(|(dimension, score)| format!("{} {score}", words(dimension))),
    )
}

#[derive(Serialize)]
pub struct RatingsView(Ratings);

impl RatingsView {
    pub async fn read(state: &State, interaction: Interaction) -> Result<Self> {
        state
            .ratings(interaction)
            .await?
            .map(Self)
            .ok_or(Error::NotFound("rating of that interaction".into()))
    }
}

impl Display for RatingsView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Ratings { parties, ratings, phase, deadline, .. } = &self.0;
        match phase {
            Phase::Committing => writeln!(f, "Ratings: the other party can commit{}", by(*deadline)),
            Phase::Revealing => writeln!(f, "Ratings: to be revealed{}", by(*deadline)),
            Phase::Done => writeln!(f, "Ratings: done"),
        }?;
        parties.iter().zip(ratings).try_for_each(|(party, rating)| {
            let state = match rating {
                Rating::Absent => "has not rated".into(),
                Rating::Committed(_) => "has committed".into(),
                Rating::Revealed(scores) => format!("gives {}", in_words(*scores)),
            };
            writeln!(f, "  {} {state}", Name(party))
        })
    }
}

#[derive(Serialize)]
pub struct LiabilityView {
    agent: AccountId,
    #[serde(serialize_with = "as_text")]
    bond: Balance,
    #[serde(serialize_with = "as_text")]
    open_claims: Balance,
    unbonds_at: Option<Moment>,
    debts: Vec<DebtView>,
}

#[derive(Serialize)]
struct DebtView {
    id: DebtId,
    #[serde(flatten)]
    record: Debt,
}

impl LiabilityView {
    pub async fn read(state: &State, agent: AccountId) -> Result<Self> {
        let (bond, estate) =
            futures::try_join!(state.staked(&agent, Stake::LiabilityBond), state.estate(&agent))?;
        let mut debts = Vec::new();
        for duty in state.duties(&agent).await? {
            if let Timer::Debt(id) = duty.matter {
                debts.push(DebtView { id, record: state.debt(id).await? });
            }
        }
        Ok(Self {
            agent,
            bond,
            open_claims: estate.exposure,
            unbonds_at: estate.notice.map(|(_, at)| at),
            debts,
        })
    }
}

impl Display for LiabilityView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "Liability of {}", Name(&self.agent))?;
        let notice = self.unbonds_at.map(|at| format!("comes back from {}", Time(at)));
        row(f, "Bond", list([Tokens(self.bond).to_string()].into_iter().chain(notice)))?;
        row(f, "Open claims", format!("{} beyond what they have frozen", Tokens(self.open_claims)))?;
        self.debts.iter().try_for_each(
            |DebtView { id, record: Debt { case, debtor, creditor, amount, rank, deadline, .. } }| {
                let (debtor, creditor, amount, rank) =
                    (Name(debtor), Name(creditor), Tokens(*amount), words(rank));
                row(
                    f,
                    &format!("Debt {id}"),
                    format!("{debtor} owes {creditor} {amount} from case {case} ({rank}){}", by(*deadline)),
                )
            },
        )
    }
}
