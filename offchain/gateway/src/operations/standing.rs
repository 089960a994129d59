//! What cases leave behind: precedent, reputation and risk (AJP §7).

use super::{OfAccount, accounts, interaction};
use crate::{
    caller::Caller,
    operation::Operation,
    problem::{Problem, Result},
    values::{Document, Nothing, Subject, Tags, Word},
    views::{Page, PrecedentView, WholePrecedent},
};
use assize_client::{AgreementId, Grades, PrecedentId, Query, ReceiptId, Severity, risk::day_of};
use assize_documents::History;
use assize_worker::Index;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

pub fn all() -> Vec<Operation> {
    vec![
        Operation::new("search_precedents", "GET /precedents", "The nearest precedents, best first", search),
        Operation::new(
            "get_precedent",
            "GET /precedents/{id}",
            "A precedent, with any of its reasons that have been published",
            async |caller, OfPrecedent { id }, Nothing {}| {
                let record = caller.state().await?.precedent(id).await?;
                Ok(WholePrecedent::read(&caller.gateway.settings.vault, id, record)?)
            },
        ),
        Operation::new(
            "publish_precedent",
            "POST /precedents/{id}/publish",
            "Let anyone read its reasons, for good: a judge's own, or as a party all but confidential terms",
            async |caller, OfPrecedent { id }, Nothing {}| {
                let record = caller.state().await?.precedent(id).await?;
                let history = History::read(caller.client(), record.case).await?;
                assize_documents::publish_precedent(&history, caller.actor()?).await?;
                Ok(WholePrecedent::read(&caller.gateway.settings.vault, id, record)?)
            },
        ),
        Operation::new(
            "get_risk",
            "GET /risk/{account}",
            "An agent's risk profile",
            async |caller, OfAccount { account }, Nothing {}| {
                Document::of(&assize_worker::risk(caller.client(), &account.id()?).await?)
            },
        ),
        Operation::new(
            "get_population_risk",
            "GET /risk",
            "Risk by type, model, domain and operator, its trend, and signs of stress",
            population,
        ),
        Operation::new(
            "get_reputation",
            "GET /reputation/{account}",
            "An agent's scores, and how its work has been graded",
            async |caller, OfAccount { account }, Nothing {}| {
                let (state, agent) = (caller.state().await?, account.id()?);
                let (report, grades) =
                    futures::try_join!(state.reputation(&agent), state.track_record(&agent))?;
                let mut report =
                    json!(report.ok_or_else(|| Problem::not_found("registered agent with this address"))?);
                report["track_record"] = json!(Grades::from(grades));
                Document::of(&report)
            },
        ),
        Operation::new(
            "rate",
            "POST /ratings",
            "Commit to a rating of the other party",
            async |caller, Nothing {}, it: Rating| {
                let scores =
                    [it.reliability, it.accuracy, it.latency, it.protocol_compliance, it.cost_efficiency];
                caller
                    .actor()?
                    .rate(interaction(it.of.agreement, it.of.receipt)?, scores.map(|it| it.0))
                    .await?;
                accounts::view(caller, caller.actor()?.account()).await
            },
        ),
        Operation::new(
            "reveal_rating",
            "POST /ratings/reveal",
            "Reveal that rating",
            async |caller, Nothing {}, of: Rated| {
                caller.actor()?.reveal_rating(interaction(of.agreement, of.receipt)?).await?;
                accounts::view(caller, caller.actor()?.account()).await
            },
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct OfPrecedent {
    /// The precedent's number.
    #[schemars(example = 1)]
    id: PrecedentId,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    /// A type of incident or of conflict.
    #[serde(rename = "type")]
    subject: Subject,
    severity: Option<Word<Severity>>,
    /// Keywords.
    #[serde(default)]
    tags: Tags,
    /// List every one that applies, however old. It reads the whole register, so only the operator may ask.
    #[serde(default)]
    all: bool,
}

async fn search(caller: &Caller, _: Nothing, it: Search) -> Result<Page<PrecedentView>> {
    let tags = assize_client::Tags::truncate_from(it.tags.read()?);
    let query = Query { subject: it.subject.into(), severity: it.severity.map(|it| it.0), tags };
    let state = caller.state().await?;
    let found = match (it.all, caller.is_operator) {
        (false, _) => state.search(&query).await?,
        (true, true) => state.search_all(&query).await?,
        (true, false) => return Err(Problem::forbidden("only the operator may search the whole register")),
    };
    Ok(Page::whole(found.into_iter().map(PrecedentView::from)))
}

async fn population(caller: &Caller, _: Nothing, _: Nothing) -> Result<Document> {
    let failure = |error| match error {
        assize_client::Error::Invalid(cause) => {
            crate::problem::Problem::internal("cannot use the risk index", cause)
        }
        error => error.into(),
    };
    let mut kept = caller.gateway.population.lock().await;
    let index = match &mut *kept {
        Some(index) => index,
        None => {
            let index = Index::open(caller.client(), &caller.gateway.settings.risk_index).await;
            kept.insert(index.map_err(failure)?)
        }
    };
    let state = caller.state().await?;
    index.catch_up(caller.client(), &state).await.map_err(failure)?;
    Document::of(&index.overview(day_of(state.timestamp().await?)))
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Rated {
    /// The agreement's number.
    agreement: Option<AgreementId>,
    /// Or the receipt's.
    receipt: Option<ReceiptId>,
}

/// From 1 to 100.
#[derive(Deserialize, JsonSchema)]
struct Mark(#[schemars(range(min = 1, max = 100))] u8);

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Rating {
    #[serde(flatten)]
    of: Rated,
    reliability: Mark,
    accuracy: Mark,
    latency: Mark,
    protocol_compliance: Mark,
    cost_efficiency: Mark,
}
