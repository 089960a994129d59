//! From an offer to both signatures. No party signs what it has not checked against the chain.

use super::{Actor, Papers, created, scope_of_dealings};
use crate::{
    AccountId, Agreement, Error, Result, RuntimeEvent, State, Tokens,
    terms::{SCHEME, account_of, terms_of},
};
use assize_asa::{Action, Document, Message, changes, check_round};
use assize_primitives::{AgreementId, Hash, MAX_EVALUATORS, Rationale};
use assize_runtime::agreements::{Call, Event, Terms};
use serde_json::{Value, json};

impl State {
    /// Settles the depth by the provider's reputation (ASA §3.5), so that both parties sign the outcome.
    async fn with_earned_depth(&self, document: Document) -> Result<Document> {
        let Some(provider) = account_of("provider", &document.parties.provider)? else { return Ok(document) };
        // Few documents ask for it, and the rest need not wait for the node.
        if document.verification.depth_earned_by(u8::MAX).is_none() {
            return Ok(document);
        }
        let reputation = self.reputation(&provider).await?.and_then(|it| it.composite).unwrap_or(0);
        let depth = document.verification.depth_earned_by(reputation);
        Ok(document.with(depth.map(|it| ("verification.depth", json!(it))))?)
    }

    /// Work that nobody can score would go to a panel. A named evaluator is for the chain to refuse, with its cause.
    async fn ensure_evaluators(&self, parties: &[AccountId; 2], terms: &Terms<AccountId>) -> Result<()> {
        let (found, wanted) = (
            self.call::<u8>("AgreementApi_evaluators_available", (parties, terms)).await?,
            &terms.evaluation,
        );
        if found.max(wanted.named.is_some().into()) >= wanted.count
            || !(1..=MAX_EVALUATORS).contains(&wanted.count.into())
        {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "these terms need {} {}, and {found} {} qualified, independent of two registered parties, and within the fee of {}",
            wanted.count,
            if wanted.count == 1 { "evaluator" } else { "evaluators" },
            if found == 1 { "is" } else { "are" },
            Tokens(wanted.fee)
        )))
    }
}

impl Actor {
    /// Signs and offers a document, as whichever of client and provider it names this account or leaves open.
    pub async fn propose(&self, document: &Document) -> Result<AgreementId> {
        let state = self.client.state().await?;
        document.check_choices()?;
        let document = state.with_earned_depth(self.with_blanks_filled(document, &state).await?).await?;
        let (parties, terms) = terms_of(&document, self.client.genesis)?;
        let (papers, signature) = self.store_and_sign(&state, &document, &parties);
        state.ensure_evaluators(&parties, &terms).await?;
        let [client, provider] = parties;
        created(self.act_with(papers, Call::propose { client, provider, terms, signature }).await?, |event| {
            match event {
                RuntimeEvent::Agreements(Event::Proposed { agreement, .. }) => Some(agreement),
                _ => None,
            }
        })
    }

    /// Counters, accepts or rejects the offer, as a message of ASA §7.2 says.
    pub async fn answer(&self, agreement: AgreementId, message: Message) -> Result<()> {
        let state = self.client.state().await?;
        let record = state.agreement(agreement).await?;
        message.check(&self.checked_document(&state, &record).await?, record.negotiation.round)?;
        match (message.action, message.rationale_code) {
            (Action::Counter, Some(why)) => self.counter(agreement, message.proposed_changes, why).await,
            (Action::Counter, None) => {
                Err(assize_asa::Error::at("rationale_code", "a counter-offer needs one").into())
            }
            (Action::Accept, _) => self.sign_offer(&state, agreement, record).await,
            (Action::Reject, _) => self.reject(agreement).await,
        }
    }

    /// Answers an offer with other values at some paths, such as `escrow.payment.amount`.
    pub async fn counter(
        &self,
        agreement: AgreementId,
        changes: impl IntoIterator<Item = (String, Value)>,
        rationale: Rationale,
    ) -> Result<()> {
        let state = self.client.state().await?;
        let before = self.checked_document(&state, &state.agreement(agreement).await?).await?;
        let after = before.with(changes)?;
        check_round(&before, &after)?;
        let (parties, terms) = terms_of(&after, self.client.genesis)?;
        state.ensure_evaluators(&parties, &terms).await?;
        let (papers, signature) = self.store_and_sign(&state, &after, &parties);
        self.act_with(papers, Call::counter { agreement, terms, rationale, signature }).await.map(drop)
    }

    /// Accepts the other party's offer.
    pub async fn sign(&self, agreement: AgreementId) -> Result<()> {
        let state = self.client.state().await?;
        self.sign_offer(&state, agreement, state.agreement(agreement).await?).await
    }

    /// The call names the offer's document, so the chain refuses it if another has taken its place.
    async fn sign_offer(&self, state: &State, agreement: AgreementId, record: Agreement) -> Result<()> {
        let signature =
            self.signer.sign_document(&self.checked_document(state, &record).await?.signed_bytes());
        state.ensure_evaluators(&[record.client, record.provider], &record.terms).await?;
        self.act(Call::sign { agreement, document: record.terms.document, signature }).await
    }

    /// Calls off an agreement that is not yet funded.
    pub async fn reject(&self, agreement: AgreementId) -> Result<()> {
        self.act(Call::reject { agreement }).await
    }

    /// An agreement's document, if it says what the chain enforces.
    pub fn document(&self, agreement: &Agreement) -> Result<Document> {
        let document = self.read_document(agreement, agreement.terms.document)?;
        let enforced = ([agreement.client.clone(), agreement.provider.clone()], agreement.terms.clone());
        if terms_of(&document, self.client.genesis)? == enforced {
            Ok(document)
        } else {
            Err(Error::Invalid("the terms on the chain are not those of the agreement's document".into()))
        }
    }

    /// The latest offer as a message of ASA §7.2.
    pub fn offer_message(&self, agreement: &Agreement) -> Result<Value> {
        let (document, negotiation) = (self.document(agreement)?, agreement.negotiation);
        let before =
            negotiation.countered.map(|(hash, _)| self.read_document(agreement, hash)).transpose()?;
        Ok(json!({
            "negotiation_id": document.id,
            "round": negotiation.round,
            "action": if before.is_some() { "counter" } else { "propose" },
            "proposed_changes": changes(before.as_ref().unwrap_or(&document), &document),
            "rationale_code": negotiation.countered.map(|(_, rationale)| rationale),
            "market_reference": {
                "median_price_for_service_type": (negotiation.median > 0).then(|| Tokens(negotiation.median).amount()),
                "source": "completed_agreements",
                "price_flag": negotiation.price_flag,
            },
        }))
    }

    /// Its document, once the signatures on it and the latest round's changes are found sound.
    pub(super) async fn checked_document(&self, state: &State, agreement: &Agreement) -> Result<Document> {
        if agreement.counterparty(&self.account()).is_none() {
            return Err(super::refusal(
                assize_runtime::agreements::Error::<assize_runtime::Runtime>::NotAParty,
            ));
        }
        let document = self.document(agreement)?;
        for (side, party) in [&agreement.client, &agreement.provider].into_iter().enumerate() {
            if let signature @ Some(_) = agreement.signatures[side] {
                state.check_signature(&document, side, party, signature).await?;
            }
        }
        if let Some((before, _)) = agreement.negotiation.countered {
            check_round(&self.read_document(agreement, before)?, &document)?;
        }
        Ok(document)
    }

    fn read_document(&self, agreement: &Agreement, hash: Hash) -> Result<Document> {
        let scope = scope_of_dealings([&agreement.client, &agreement.provider]);
        Ok(Document::read(&self.vault.get(&hash.0, Some(scope), &self.signer.identity())?)?)
    }

    fn store_and_sign(
        &self,
        state: &State,
        document: &Document,
        parties: &[AccountId; 2],
    ) -> (Papers<'_>, [u8; 64]) {
        let mut papers = Papers::new(&self.signer, state, scope_of_dealings(parties.each_ref()));
        papers.store(document.canonical(), parties);
        (papers, self.signer.sign_document(&document.signed_bytes()))
    }

    /// Fills in what a draft leaves open. A new id is secret, so the document cannot be guessed from its hash.
    async fn with_blanks_filled(&self, document: &Document, state: &State) -> Result<Document> {
        let id = self.signer.derive_secret((b"assize/agreement-id", state.block, document.canonical()));
        let now = crate::words::timestamp(state.timestamp().await?);
        let mut blanks = vec![
            ("asa_version".to_owned(), json!("1.0.0")),
            ("agreement_id".into(), json!(format!("asa-{}", &format!("{id:x}")[..32]))),
            ("created_at".into(), json!(format!("{:.0}", now.max(jiff::Timestamp::now())))),
        ];
        let (client, provider) = (&document.parties.client, &document.parties.provider);
        let accounts = match [account_of("client", client)?, account_of("provider", provider)?] {
            [None, other @ Some(_)] => [Some(self.account()), other],
            [other @ Some(_), None] => [other, Some(self.account())],
            accounts => accounts,
        };
        for (role, account) in ["client", "provider"].into_iter().zip(accounts) {
            blanks.extend(account.iter().map(|it| (format!("parties.{role}.account"), json!(it))));
            blanks.extend(
                account
                    .map(|it| (format!("parties.{role}.identity"), json!({"scheme": SCHEME, "value": it}))),
            );
        }
        if document.payment.is_some() {
            blanks.push(("escrow.binding.type".into(), json!(SCHEME)));
            blanks.push(("escrow.binding.chain".into(), json!(self.client.genesis)));
        }
        blanks.retain(|(path, _)| assize_asa::json::get(document.json(), path).is_none());
        Ok(document.with(blanks)?)
    }
}
