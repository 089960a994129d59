//! Reading cases: the docket, a case's history, its papers and its protocol documents.

use super::{Listing, OfCase, case_view};
use crate::{
    caller::Caller,
    operation::{Audience, Operation},
    problem::{Problem, Result},
    values::{Account, Document, File, LongText, Nothing, Word, name_of},
    views::{CaseEntry, MovementView, Page},
};
use assize_client::{CaseId, Hash};
use assize_documents::{History, Kind};
use base64::prelude::{BASE64_STANDARD, Engine};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub fn all() -> Vec<Operation> {
    vec![
        Operation::new("list_cases", "GET /cases", "The docket, newest first", list),
        Operation::new(
            "get_case",
            "GET /cases/{id}",
            "A case, with its panels, votes and money",
            async |caller, OfCase { id }, Nothing {}| case_view(caller, id).await,
        ),
        Operation::new(
            "get_timeline",
            "GET /cases/{id}/timeline",
            "All that happened in a case, and every movement of its money",
            timeline,
        ),
        Operation::new(
            "get_audit_chain",
            "GET /cases/{id}/audit",
            "A case's hash-linked audit chain",
            async |caller, OfCase { id }, Nothing {}| {
                Document::of(&History::read(caller.client(), id).await?.audit_chain())
            },
        ),
        Operation::new(
            "get_document",
            "GET /cases/{id}/documents/{kind}",
            "A claim, decision or other record in its protocol's JSON, with the texts that you may read",
            document,
        ),
        Operation::new(
            "cosign_resolution",
            "POST /resolutions/cosign",
            "A conflict's resolution with your signature added, as one of those who decided it",
            async |caller, Nothing {}, Cosigning { resolution }| {
                Document::of(&assize_documents::cosign(caller.actor()?, &resolution.read(caller)?).await?)
            },
        ),
        Operation::new(
            "list_papers",
            "GET /cases/{id}/papers",
            "A case's file, and which of it you may read",
            papers,
        )
        .open_to(Audience::Accounts),
        Operation::new(
            "read_paper",
            "GET /papers/{item}",
            "A statement, log, deliverable or other paper that was handed to you",
            paper,
        )
        .open_to(Audience::Accounts),
    ]
}

async fn list(caller: &Caller, _: Nothing, listing: Listing) -> Result<Page<CaseEntry>> {
    let state = caller.state().await?;
    let Page { items, next } =
        listing.page(async |who, before, limit| state.cases(who, before, limit).await).await?;
    let entries = items.into_iter().map(|(id, case)| CaseEntry::read(&state, id, case));
    Ok(Page { items: futures::future::try_join_all(entries).await?, next })
}

#[derive(Serialize, JsonSchema)]
struct Timeline {
    /// Those of the audit chain.
    entries: Value,
    movements: Vec<MovementView>,
}

async fn timeline(caller: &Caller, OfCase { id }: OfCase, _: Nothing) -> Result<Timeline> {
    let history = History::read(caller.client(), id).await?;
    let movements = history.movements().iter().map(|(at, it)| MovementView::new(Some(*at), it)).collect();
    Ok(Timeline { entries: history.audit_chain()["entries"].take(), movements })
}

#[derive(Deserialize, JsonSchema)]
struct OfRecord {
    /// The case's number.
    #[schemars(example = 1)]
    id: CaseId,
    kind: Word<Kind>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Which {
    /// Which one, from 1, if there are several. If absent, the latest.
    number: Option<u16>,
}

async fn document(
    caller: &Caller,
    OfRecord { id, kind }: OfRecord,
    Which { number }: Which,
) -> Result<Document> {
    let history = History::read(caller.client(), id).await?;
    Document::of(
        &assize_documents::export(&history, kind.0, number.map(usize::from), caller.optional_actor()).await?,
    )
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Cosigning {
    /// The arbitration_resolution, with the signatures that it has so far.
    resolution: File,
}

#[derive(Serialize, JsonSchema)]
struct Paper {
    /// Such as statement, finding, log or reasons.
    kind: String,
    /// Its address, for `GET /papers/{item}`.
    item: String,
    author: Option<Account>,
    is_readable: bool,
}

async fn papers(caller: &Caller, OfCase { id }: OfCase, _: Nothing) -> Result<Page<Paper>> {
    Ok(Page::whole(caller.actor()?.file_index(id).await?.into_iter().map(|(paper, is_readable)| Paper {
        kind: name_of(paper.kind),
        item: name_of(paper.item),
        author: paper.author.as_ref().map(Account::from),
        is_readable,
    })))
}

#[derive(Deserialize, JsonSchema)]
struct OfPaper {
    /// The SHA-256 of its content.
    #[schemars(pattern("^0x[0-9a-f]{64}$"))]
    item: String,
}

/// Another party may have written it.
#[derive(Serialize, JsonSchema)]
struct Content {
    item: String,
    /// If it is UTF-8.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<LongText>,
    /// Otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    base64: Option<LongText>,
}

async fn paper(caller: &Caller, OfPaper { item }: OfPaper, _: Nothing) -> Result<Content> {
    let address: Hash = item.parse().map_err(Problem::unusable)?;
    Ok(match String::from_utf8(caller.actor()?.read(address)?) {
        Ok(text) => Content { item, text: Some(LongText::of(&text)?), base64: None },
        Err(binary) => {
            let base64 = LongText::of(&BASE64_STANDARD.encode(binary.as_bytes()))?;
            Content { item, text: None, base64: Some(base64) }
        }
    })
}
