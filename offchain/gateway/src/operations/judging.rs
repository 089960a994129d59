//! The steps of arbitrators and of the adjudicator.

use super::{OfCase, case_step};
use crate::{
    caller::Caller,
    operation::Operation,
    problem::{Problem, Result},
    values::{Account, Amount, Directions, Nothing, Percent, Text, Word},
    views::MovementView,
};
use assize_client::{CaseId, Fact, Hash, Opinion, PanelId, PrecedentId, Purpose, Remedy, Vote};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub fn all() -> Vec<Operation> {
    vec![
        case_step(
            "vote",
            "POST /cases/{id}/vote",
            "Commit to your ballot without showing it; reveal it once all have",
            async |caller, id, it: Ballot| {
                let opinion = Opinion::try_from(it.opinion)?;
                Ok(caller.actor()?.commit(it.seat.on(caller, id).await?, &opinion).await?)
            },
        ),
        case_step(
            "reveal_vote",
            "POST /cases/{id}/reveal",
            "Reveal the ballot that you committed to",
            async |caller, id, seat: Seat| Ok(caller.actor()?.reveal(seat.on(caller, id).await?).await?),
        ),
        case_step(
            "recuse",
            "POST /cases/{id}/recuse",
            "Give up your seat, with no penalty",
            async |caller, id, seat: Seat| Ok(caller.actor()?.recuse(seat.on(caller, id).await?).await?),
        ),
        case_step(
            "challenge_seat",
            "POST /cases/{id}/challenge-seat",
            "Remove an arbitrator that the chain can see has a conflict, as a party",
            async |caller, id, Challenged { arbitrator }| {
                let arbitrator = arbitrator.id()?;
                Ok(caller
                    .actor()?
                    .challenge_seat(caller.state().await?.seat_of(id, &arbitrator).await?, arbitrator)
                    .await?)
            },
        ),
        case_step(
            "hand_over_file",
            "POST /cases/{id}/hand-over",
            "Give what you hold of a case to its judges",
            async |caller, id, Nothing {}| Ok(caller.actor()?.hand_over(id).await.map(drop)?),
        ),
        case_step(
            "adjudicate",
            "POST /cases/{id}/adjudicate",
            "Decide an escalated claim, as its adjudicator",
            async |caller, id, stated: Stated| {
                let opinion = Opinion::try_from(stated)?;
                Ok(caller.actor()?.adjudicate(id, &opinion).await?)
            },
        ),
        Operation::new(
            "get_case_payout",
            "GET /cases/{id}/payout",
            "What a decision, or with no vote the present ruling, would pay",
            payout,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Challenged {
    /// Whose seat.
    arbitrator: Account,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Seat {
    /// Which panel, if you sit on more than one of the case's.
    panel: Option<Word<Purpose>>,
}

impl Seat {
    async fn on(&self, caller: &Caller, case: CaseId) -> Result<PanelId> {
        Ok(caller.actor()?.own_panel(case, self.panel.map(|it| it.0)).await?)
    }
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Stated {
    /// Whom you find for. On a motion, for_claimant grants it.
    vote: Word<Vote>,
    /// The respondent's share of fault.
    respondent_fault: Percent,
    /// Why. The parties can read it once the vote is public.
    reasons: Text,
    /// What you find to be so. The parties read it with the reasons.
    #[serde(default)]
    facts: Vec<Found>,
    /// The remedy in detail, such as what is restricted.
    details: Option<Text>,
    /// What the claimant gets. If absent, the whole claim with for_claimant, and else nothing.
    award: Option<Amount>,
    /// What is ordered. If absent, compensation if there is an award, and else what was asked.
    remedy: Option<Word<Remedy>>,
    /// The claimant's share of fault. What is left of 100 is nobody's.
    #[serde(default)]
    claimant_fault: Percent,
    /// The precedents that you apply.
    #[serde(default)]
    #[schemars(length(max = 3))]
    follows: Vec<PrecedentId>,
    /// A precedent to replace. A majority must name the same.
    overrules: Option<PrecedentId>,
    #[serde(flatten)]
    directions: Directions,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Found {
    /// What is so.
    statement: Text,
    /// How sure you are.
    confidence: Percent,
    /// What shows it, by the ids in the finding.
    #[serde(default)]
    evidence_ids: Vec<String>,
}

impl TryFrom<Stated> for Opinion {
    type Error = Problem;

    fn try_from(it: Stated) -> Result<Self> {
        let fact = |Found { statement, confidence, evidence_ids }| Fact {
            statement: statement.0,
            confidence: confidence.0,
            evidence_ids,
        };
        it.directions.added_to(Self {
            facts: it.facts.into_iter().map(fact).collect(),
            details: it.details.map(|it| it.0),
            award: it.award.map(|it| it.0),
            remedy: it.remedy.map(|it| it.0),
            claimant_fault: it.claimant_fault.0,
            follows: it.follows,
            overrules: it.overrules,
            ..Self::new(it.vote.0, it.respondent_fault.0, it.reasons.0)
        })
    }
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Ballot {
    #[serde(flatten)]
    opinion: Stated,
    #[serde(flatten)]
    seat: Seat,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Supposed {
    /// Whom the decision finds for.
    vote: Option<Word<Vote>>,
    /// What the claimant gets.
    award: Option<Amount>,
    /// The respondent's share of fault, which is its share of the costs.
    #[serde(default)]
    respondent_fault: Percent,
    /// The claimant's share, which can decide an appeal bond.
    #[serde(default)]
    claimant_fault: Percent,
}

#[derive(Serialize, JsonSchema)]
struct Payout {
    movements: Vec<MovementView>,
}

async fn payout(caller: &Caller, OfCase { id }: OfCase, it: Supposed) -> Result<Payout> {
    let state = caller.state().await?;
    let case = state.case(id).await?;
    let opinion = |vote: Word<Vote>| Opinion {
        award: it.award.map(|it| it.0),
        claimant_fault: it.claimant_fault.0,
        ..Opinion::new(vote.0, it.respondent_fault.0, "")
    };
    let vote = it.vote.or(it.award.map(|_| Word(Vote::Split)));
    if vote.is_none() && case.ruling.is_none() {
        return Err(Problem::conflict(format!(
            "case {id} has no ruling yet; suppose one with vote and award"
        )));
    }
    let decision = vote.map(|vote| opinion(vote).ballot_in(&case, Hash::zero())).transpose();
    let movements = state.payout(id, decision?).await?;
    Ok(Payout { movements: movements.iter().map(|it| MovementView::new(None, it)).collect() })
}
