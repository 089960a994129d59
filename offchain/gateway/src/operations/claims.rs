//! Filing and answering a claim (AJP §6).

use super::case_step;
use crate::{
    caller::Caller,
    operation::Operation,
    problem::{Problem, Result},
    values::{Amount, File, Nothing, Tags, Text, Word},
};
use assize_client::{CaseId, Defence, Exhibit, Pleading, Remedy, runtime::disputes::Harm};
use schemars::JsonSchema;
use serde::Deserialize;

pub fn all() -> Vec<Operation> {
    vec![
        case_step(
            "file_claim",
            "POST /cases/{id}/claim",
            "File the claim, on the case's finding; raises the bond to a part of the claim",
            file,
        ),
        case_step("respond", "POST /cases/{id}/response", "Contest the claim, or accept it and pay", respond),
        case_step(
            "commit_exhibits",
            "POST /cases/{id}/exhibits",
            "Commit to your further evidence, or with none pass",
            exhibits,
        ),
        case_step(
            "disclose_exhibits",
            "POST /cases/{id}/disclose",
            "Open that commitment",
            async |caller, id, Nothing {}| Ok(caller.actor()?.disclose_exhibits(id).await?),
        ),
        case_step(
            "seek_relief",
            "POST /cases/{id}/relief",
            "Ask one arbitrator for an order against ongoing harm",
            async |caller, id, it: Relief| {
                Ok(caller.actor()?.seek_relief(id, it.value.0.0, &it.order.0).await?)
            },
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Filing {
    /// How much to claim. If absent, all that is frozen. Beyond that, an award is a debt.
    amount: Option<Amount>,
    /// Your case, for the other party and the judges.
    statement: Option<Text>,
    /// What you ask for. If absent, compensation.
    remedy: Option<Word<Remedy>>,
    /// What you suffered. If absent, it follows from the type of incident.
    harm: Option<Word<Harm>>,
    /// The clauses of the agreement that were broken, such as accuracy.
    #[serde(default)]
    clauses: Vec<String>,
    /// How you arrived at the amount.
    basis: Option<Text>,
    /// The remedy in detail, such as what is to be restricted.
    details: Option<Text>,
    /// Public keywords, by which precedent is found.
    #[serde(default)]
    tags: Tags,
    /// A larger panel: an odd number up to 15.
    seats: Option<u8>,
    /// Hold an exchange of further evidence first.
    #[serde(default)]
    exchange: bool,
}

async fn file(caller: &Caller, id: CaseId, it: Filing) -> Result<()> {
    let pleading = Pleading {
        amount: it.amount.map(|it| it.0.0),
        remedy: it.remedy.map(|it| it.0),
        harm: it.harm.map(|it| it.0),
        statement: it.statement.map(|it| it.0),
        clauses: it.clauses,
        basis: it.basis.map(|it| it.0),
        details: it.details.map(|it| it.0),
        tags: it.tags.read()?,
        seats: it.seats,
        has_exhibits: it.exchange,
    };
    assize_worker::await_finding(caller.client(), id).await?;
    Ok(caller.actor()?.file(id, pleading).await?)
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stance {
    Contest,
    Accept,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Response {
    /// To accept is to pay the claim at once.
    response_type: Word<Stance>,
    /// If you contest, your case for the other party and the judges.
    statement: Option<Text>,
    /// If you contest, what you would do to put things right. Only an offer binds you.
    proposal: Option<Text>,
    /// If you contest, hold an exchange of further evidence first.
    #[serde(default)]
    exchange: bool,
}

async fn respond(caller: &Caller, id: CaseId, it: Response) -> Result<()> {
    let [statement, proposal] = [it.statement, it.proposal].map(|text| text.map(|it| it.0));
    match it.response_type.0 {
        Stance::Contest => {
            Ok(caller.actor()?.contest(id, Defence { statement, proposal }, it.exchange).await?)
        }
        Stance::Accept if statement.is_none() && proposal.is_none() && !it.exchange => {
            Ok(caller.actor()?.accept(id).await?)
        }
        Stance::Accept => Err(Problem::unusable(
            "to accept takes no statement, proposal or exchange; did you mean to contest?",
        )),
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Exhibits {
    /// With none, you pass.
    #[serde(default)]
    #[schemars(length(max = 64))]
    exhibits: Vec<Listed>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Listed {
    /// Only the judges get it.
    file: File,
    /// What the other party is told.
    summary: Text,
    /// List it, but keep it from the judges too, who may infer against it.
    #[serde(default)]
    is_withheld: bool,
}

async fn exhibits(caller: &Caller, id: CaseId, it: Exhibits) -> Result<()> {
    let read = |it: Listed| {
        Ok(Exhibit { content: it.file.read(caller)?, summary: it.summary.0, is_withheld: it.is_withheld })
    };
    Ok(caller.actor()?.commit_exhibits(id, it.exhibits.into_iter().map(read).collect::<Result<_>>()?).await?)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Relief {
    /// What the order costs the respondent. It is held from you, and lost if the claim fails.
    value: Amount,
    /// What is to be done or stopped, and why it cannot wait.
    order: Text,
}
