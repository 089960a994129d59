//! Agreements, from template to delivery (ASA §4.3).

use super::Listing;
use crate::{
    caller::Caller,
    input::Fields,
    operation::{Audience, Input, Operation},
    problem::{Problem, Result},
    values::{Account, Amount, Document, File, Nothing, Points, Text, Word, name_of},
    views::{AgreementView, Page},
};
use assize_client::{
    AgreementId, Amendments, Evaluator, Rationale, Service,
    asa::{self, Action, Message, Template},
    runtime::listings::LONGEST_PAGE,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub fn all() -> Vec<Operation> {
    vec![
        Operation::new(
            "list_templates",
            "GET /templates",
            "Every template, as a document to edit",
            async |_, Nothing {}, Nothing {}| {
                let drafts = Service::ALL.map(|service| Document::of(&Template::of(service).draft()));
                drafts.into_iter().collect::<Result<Vec<_>>>().map(Page::whole)
            },
        ),
        Operation::new(
            "get_template",
            "GET /templates/{type}",
            "One template",
            async |_, OfTemplate { service }, Nothing {}| Document::of(&Template::of(service.0).draft()),
        ),
        Operation::new(
            "propose_from_template",
            "POST /templates/{type}/agreements",
            "Fill in a template, sign it and offer it",
            from_template,
        )
        .creating_in("/agreements"),
        Operation::new(
            "propose_agreement",
            "POST /agreements",
            "Sign and offer an ASA document, as client or provider",
            async |caller, Nothing {}, Offered(fields)| {
                propose(caller, asa::Document::from_json(fields.into())?).await
            },
        )
        .creating_in("/agreements"),
        Operation::new(
            "propose_from_file",
            "POST /proposals",
            "Fill in a saved document, sign it and offer it",
            from_file,
        )
        .creating_in("/agreements"),
        Operation::new("list_agreements", "GET /agreements", "Agreements, newest first", list),
        Operation::new(
            "get_agreement",
            "GET /agreements/{id}",
            "An agreement's document, with its status and signatures",
            document,
        )
        .open_to(Audience::Accounts),
        Operation::new(
            "get_agreement_status",
            "GET /agreements/{id}/status",
            "Where an agreement stands, its scores and what it has paid",
            async |caller, it: OfAgreement, Nothing {}| {
                AgreementView::read(caller, it.number(caller).await?).await
            },
        ),
        Operation::new(
            "get_agreement_payout",
            "GET /agreements/{id}/payout",
            "What a score would pay",
            payout,
        ),
        Operation::new(
            "get_offer",
            "GET /agreements/{id}/offer",
            "The latest offer as a negotiation message: what it changed, why, and the market's price",
            async |caller, it: OfAgreement, Nothing {}| {
                let record = caller.state().await?.agreement(it.number(caller).await?).await?;
                Document::of(&caller.actor()?.offer_message(&record)?)
            },
        )
        .open_to(Audience::Accounts),
        Operation::new("get_market", "GET /market", "The median price of each kind of service", market),
        agreement_step(
            "negotiate",
            "PATCH /agreements/{id}/negotiate",
            "Answer the offer with other terms, or accept or reject it",
            async |caller, id, it: Answer| Ok(caller.actor()?.answer(id, it.into()).await?),
        ),
        agreement_step(
            "sign_agreement",
            "POST /agreements/{id}/sign",
            "Accept the offer; this holds the provider's collateral",
            async |caller, id, Nothing {}| Ok(caller.actor()?.sign(id).await?),
        ),
        agreement_step(
            "reject_agreement",
            "POST /agreements/{id}/reject",
            "Call off an agreement that is not yet funded",
            async |caller, id, Nothing {}| Ok(caller.actor()?.reject(id).await?),
        ),
        agreement_step(
            "fund_agreement",
            "POST /agreements/{id}/fund",
            "Put the payment in escrow, as the client",
            async |caller, id, Nothing {}| Ok(caller.actor()?.fund(id).await?),
        ),
        agreement_step(
            "deliver",
            "POST /agreements/{id}/deliver",
            "Hand in the work, as the provider",
            async |caller, id, Delivery { deliverable }| {
                Ok(caller.actor()?.deliver(id, &deliverable.read(caller)?).await?)
            },
        ),
    ]
}

/// A step in an agreement, which answers with its status.
pub(super) fn agreement_step<Rest: Input>(
    name: &'static str,
    route: &'static str,
    summary: &'static str,
    take: impl AsyncFn(&Caller, AgreementId, Rest) -> Result<()> + Copy + Send + Sync + 'static,
) -> Operation {
    Operation::new(name, route, summary, async move |caller, it: OfAgreement, input: Rest| {
        let id = it.number(caller).await?;
        take(caller, id, input).await?;
        AgreementView::read(caller, id).await
    })
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct OfAgreement {
    /// The agreement's number, or for one of your latest 256 the agreement_id in its document.
    #[schemars(extend("type" = ["integer", "string"]), example = 1)]
    pub id: Value,
}

impl OfAgreement {
    pub async fn number(&self, caller: &Caller) -> Result<AgreementId> {
        let name = asa::json::text_of(&self.id);
        if let Ok(number) = name.parse() {
            return Ok(number);
        }
        let mut named = Vec::new();
        if let Some(actor) = caller.optional_actor() {
            let latest = caller.state().await?.agreements(Some(&actor.account()), None, LONGEST_PAGE).await?;
            let is_named = |record| actor.document(record).is_ok_and(|it| it.id.as_ref() == Some(&name));
            named.extend(latest.iter().filter(|(_, record)| is_named(record)).map(|&(number, _)| number));
        }
        // Anyone can offer a document that bears another's id.
        match named[..] {
            [number] => Ok(number),
            [] => Err(Problem::not_found(format!("agreement {name:.100} that you may read"))),
            _ => Err(Problem::conflict(format!("agreements {named:?} all have this id; use the number"))),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
struct OfTemplate {
    #[serde(rename = "type")]
    service: Word<Service>,
}

/// The document of ASA §4.1. `GET /templates/{type}` gives one to start from; name the other party by
/// `parties.provider.account` or `parties.client.account`.
#[derive(Deserialize, JsonSchema)]
struct Offered(Fields);

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Blanks {
    /// Who works, if not you.
    provider: Option<Account>,
    /// Who pays, if not you.
    client: Option<Account>,
    /// Who scores. If absent, as the document says; a template's is drawn.
    evaluator: Option<Account>,
    /// What the provider stakes from signing.
    collateral: Option<Amount>,
    /// Other fields by path, such as {"verification.evaluator_count": 3}.
    #[serde(default)]
    changes: Fields,
}

impl Blanks {
    fn fill(self, draft: &asa::Document, payment: Option<Amount>) -> Result<asa::Document> {
        let id = |account: &Option<Account>| account.as_ref().map(Account::id).transpose();
        let amendments = Amendments {
            provider: id(&self.provider)?,
            client: id(&self.client)?,
            evaluator: id(&self.evaluator)?.map(Evaluator::Named),
            payment: payment.map(|it| it.0),
            collateral: self.collateral.map(|it| it.0),
            others: self.changes.into_iter().collect(),
            ..Amendments::default()
        };
        Ok(draft.with(amendments.changes(draft)?)?)
    }
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct FromTemplate {
    /// What is to be done.
    description: Text,
    /// The price.
    payment: Amount,
    #[serde(flatten)]
    blanks: Blanks,
}

async fn from_template(
    caller: &Caller,
    OfTemplate { service }: OfTemplate,
    it: FromTemplate,
) -> Result<AgreementView> {
    let draft = asa::Document::from_json(Template::of(service.0).draft())?;
    let draft = draft.with([("service.description", it.description.0.into())])?;
    propose(caller, it.blanks.fill(&draft, Some(it.payment))?).await
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct FromFile {
    /// The agreement in ASA's JSON.
    document: File,
    /// The price, in place of the document's.
    payment: Option<Amount>,
    #[serde(flatten)]
    blanks: Blanks,
}

async fn from_file(caller: &Caller, _: Nothing, it: FromFile) -> Result<AgreementView> {
    propose(caller, it.blanks.fill(&asa::Document::read(&it.document.read(caller)?)?, it.payment)?).await
}

async fn propose(caller: &Caller, document: asa::Document) -> Result<AgreementView> {
    AgreementView::read(caller, caller.actor()?.propose(&document).await?).await
}

async fn list(caller: &Caller, _: Nothing, listing: Listing) -> Result<Page<AgreementView>> {
    let state = caller.state().await?;
    let Page { items, next } =
        listing.page(async |who, before, limit| state.agreements(who, before, limit).await).await?;
    let views = items.iter().map(async |(id, record)| {
        Result::Ok(AgreementView::new(*id, record, state.assignment(*id).await?.as_ref(), None))
    });
    Ok(Page { items: futures::future::try_join_all(views).await?, next })
}

async fn document(caller: &Caller, it: OfAgreement, _: Nothing) -> Result<Document> {
    Document::of(&assize_documents::export_agreement(caller.actor()?, it.number(caller).await?).await?)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Scored {
    /// A composite score that passes the gates.
    score: Points,
}

#[derive(Serialize, JsonSchema)]
struct Shares {
    to_provider: Amount,
    to_client: Amount,
}

async fn payout(caller: &Caller, it: OfAgreement, Scored { score }: Scored) -> Result<Shares> {
    let (provider, client) = caller.state().await?.shares(it.number(caller).await?, score.0).await?;
    Ok(Shares { to_provider: provider.into(), to_client: client.into() })
}

#[derive(Serialize, JsonSchema)]
struct Price {
    service: String,
    /// Null until three pairs of agents have completed a paid agreement for it.
    median_price: Option<Amount>,
}

async fn market(caller: &Caller, _: Nothing, _: Nothing) -> Result<Page<Price>> {
    let state = caller.state().await?;
    let medians = futures::future::try_join_all(Service::ALL.map(|it| state.median_price(it))).await?;
    let prices = Service::ALL.into_iter().zip(medians);
    Ok(Page::whole(
        prices.map(|(it, median)| Price { service: name_of(it), median_price: median.map(Amount::from) }),
    ))
}

/// The message of ASA §7.2. Its market_reference is ignored, since the chain has its own.
#[derive(Deserialize, JsonSchema)]
struct Answer {
    /// If absent, counter.
    action: Option<Word<Action>>,
    /// For a counter-offer, new values by path, such as {"escrow.payment.amount": "90"}.
    #[serde(default)]
    proposed_changes: Fields,
    /// Why. A counter-offer needs one.
    rationale_code: Option<Word<Rationale>>,
    /// The round of the offer that you read, or the next, so that a newer offer is never answered unread.
    round: Option<u8>,
    /// The agreement_id in the document that you read.
    negotiation_id: Option<String>,
}

impl From<Answer> for Message {
    fn from(it: Answer) -> Self {
        Self {
            negotiation_id: it.negotiation_id,
            round: it.round,
            action: it.action.map(|it| it.0).unwrap_or_default(),
            proposed_changes: it.proposed_changes.into_iter().collect(),
            rationale_code: it.rationale_code.map(|it| it.0),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Delivery {
    /// The work.
    deliverable: File,
}
