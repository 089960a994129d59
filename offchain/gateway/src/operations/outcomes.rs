//! How parties bring any case to an end.

use super::case_step;
use crate::{
    caller::Caller,
    operation::Operation,
    problem::Result,
    values::{Account, Amount, Directions, Nothing, Percent, Text, Word},
};
use assize_client::{CaseId, Opinion, PrecedentId, Proposal, Remedy, Vote, runtime::disputes::Pattern};
use schemars::JsonSchema;
use serde::Deserialize;

pub fn all() -> Vec<Operation> {
    vec![
        case_step("make_offer", "POST /cases/{id}/offers", "Propose terms of settlement", offer),
        case_step(
            "answer_offer",
            "POST /cases/{id}/answer",
            "Accept or reject the offer on the table",
            async |caller, id, Reply { offer, accept }| {
                Ok(caller.actor()?.answer_offer(id, offer, accept).await?)
            },
        ),
        case_step(
            "withdraw",
            "POST /cases/{id}/withdraw",
            "Drop your case for good; after the draw that forfeits the filing bond",
            async |caller, id, Nothing {}| Ok(caller.actor()?.withdraw(id).await?),
        ),
        case_step(
            "escalate",
            "POST /cases/{id}/escalate",
            "Ask for people to decide, before there is a ruling; holds a bond",
            async |caller, id, Nothing {}| Ok(caller.actor()?.escalate(id).await?),
        ),
        case_step(
            "appeal",
            "POST /cases/{id}/appeal",
            "Take the ruling one tier up; holds a bond",
            async |caller, id, Nothing {}| Ok(caller.actor()?.appeal(id).await?),
        ),
        case_step(
            "waive_appeal",
            "POST /cases/{id}/waive",
            "Accept the ruling; once all have, it is paid",
            async |caller, id, Nothing {}| Ok(caller.actor()?.waive(id).await?),
        ),
        case_step(
            "report_compliance",
            "POST /cases/{id}/comply",
            "Say that you have done what was ordered",
            async |caller, id, Compliance { evidence }| {
                Ok(caller.actor()?.report_compliance(id, &evidence.0).await?)
            },
        ),
        case_step(
            "check_compliance",
            "POST /cases/{id}/check",
            "Say whether the other side has done what was ordered",
            async |caller, id, Check { party, is_met }| {
                Ok(caller.actor()?.check_compliance(id, party.id()?, is_met).await?)
            },
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Terms {
    /// What is to happen.
    terms: Text,
    /// What the respondent pays the claimant. Amounts are public.
    award: Option<Amount>,
    /// What else is owed.
    remedy: Option<Word<Remedy>>,
    /// Who prevails. If absent, split, or for_respondent if a claim is to get nothing.
    vote: Option<Word<Vote>>,
    /// Fault that the respondent admits. Without any, reputation does not move.
    #[serde(default)]
    respondent_fault: Percent,
    /// Fault that the claimant admits.
    #[serde(default)]
    claimant_fault: Percent,
    /// Settle only part, and leave this much of the claim to be judged.
    remaining: Option<Amount>,
    /// In a conflict, the shape of the terms.
    pattern: Option<Word<Pattern>>,
    /// Keep the text from everyone but the parties.
    #[serde(default)]
    is_confidential: bool,
    /// The precedents that the terms rest on.
    #[serde(default)]
    #[schemars(length(max = 3))]
    follows: Vec<PrecedentId>,
    /// At level 3 of a conflict, a precedent between the same parties that the decision replaces.
    overrules: Option<PrecedentId>,
    #[serde(flatten)]
    directions: Directions,
}

async fn offer(caller: &Caller, id: CaseId, it: Terms) -> Result<()> {
    let case = caller.state().await?.case(id).await?;
    let (vote, award, remedy) = (it.vote.map(|it| it.0), it.award.map(|it| it.0), it.remedy.map(|it| it.0));
    let proposal = Proposal {
        outcome: it.directions.added_to(Opinion {
            respondent_fault: it.respondent_fault.0,
            claimant_fault: it.claimant_fault.0,
            follows: it.follows,
            overrules: it.overrules,
            ..Opinion::offered(&case, vote, award, remedy, it.terms.0)
        })?,
        remaining: it.remaining.map_or(0, |it| it.0.0),
        pattern: it.pattern.map_or(Pattern::Other, |it| it.0),
        is_confidential: it.is_confidential,
    };
    Ok(caller.actor()?.offer(id, proposal).await?)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Reply {
    /// The offer's number, so that a newer one is never accepted unread.
    offer: u32,
    /// Whether you accept it.
    accept: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Compliance {
    /// How the other side can check.
    evidence: Text,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Check {
    /// Whose report.
    party: Account,
    /// Whether it is true.
    is_met: bool,
}
