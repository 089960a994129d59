//! Tells another system what an agreement's escrow did (ASA §8.1), as a Standard Webhooks request.
//!
//! Each event is sent at least once, in order, under an id that never changes.

use assize_client::{
    Actor, Agreement, AgreementId, Error, RuntimeEvent, SYMBOL, State, Tokens, VaultError,
    runtime::{agreements::Event, traits::Timer},
};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use std::{
    collections::BTreeMap,
    convert::Infallible,
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};
use url::Url;

const TIMEOUT: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);

/// Where callbacks may go.
pub struct Callbacks {
    /// An agreement's address must be one of these, or lie under one.
    pub allowed: Vec<Url>,
    /// Holds an empty file for each event that was received. Without them, events are sent again.
    pub receipts: PathBuf,
}

impl Callbacks {
    pub(crate) async fn run(&self, actor: &Actor, say: impl Fn(Timer, &str)) -> Result<Infallible, Error> {
        let (client, soon) = (actor.client(), |id| (id, (Instant::now(), FIRST_PAUSE)));
        let state = client.state().await?;
        let mut seen = state.number().await?;
        let mut waiting: BTreeMap<_, _> =
            state.agreements_of(&actor.account()).await?.iter().map(|it| soon(it.0)).collect();
        loop {
            let state = client.state().await?;
            for number in seen + 1..=state.number().await? {
                waiting.extend(
                    client.state_after(number).await?.events().await?.into_iter().filter_map(moved).map(soon),
                );
                seen = number;
            }
            for (id, (_, pause)) in Vec::from_iter(waiting.extract_if(.., |_, (at, _)| *at <= Instant::now()))
            {
                match self.report(actor, &state, id, &say).await {
                    Ok(()) | Err(Error::NotFound(_)) => {}
                    Err(Error::Disconnected) => return Err(Error::Disconnected),
                    Err(error) => {
                        say(Timer::Agreement(id), &format!("{error}; will try again in {pause:?}"));
                        waiting.insert(id, (Instant::now() + pause, LONGEST_PAUSE.min(2 * pause)));
                    }
                }
            }
            tokio::time::sleep(FIRST_PAUSE / 4).await;
        }
    }

    async fn report(
        &self,
        actor: &Actor,
        state: &State,
        id: AgreementId,
        say: impl Fn(Timer, &str),
    ) -> Result<(), Error> {
        let agreement = state.agreement(id).await?;
        if agreement.counterparty(&actor.account()).is_none() || agreement.funded_at.is_none() {
            return Ok(());
        }
        let document = actor.document(&agreement)?;
        let Some(address) = &document.escrow.binding.url else { return Ok(()) };
        let Some(url) = Url::parse(address).ok().filter(|url| self.allows(url)) else {
            say(
                Timer::Agreement(id),
                &format!("no callback goes to {address:?}, which is not an allowed address"),
            );
            return Ok(());
        };
        for (kind, mut data) in events(&agreement) {
            let name = format!("{:.16}-{id}-{kind}", format!("{:x}", agreement.terms.document));
            let receipt = self.receipts.join(&name);
            if receipt.exists() {
                continue;
            }
            (data["agreement"], data["agreement_id"], data["currency"]) =
                (id.into(), json!(document.id), SYMBOL.into());
            (data["client"], data["provider"]) = (json!(agreement.client), json!(agreement.provider));
            data["chain"] = json!(actor.client().genesis());
            send(actor, &url, name, json!({"type": format!("escrow.{kind}"), "data": data}).to_string())
                .await?;
            let noted = fs::create_dir_all(&self.receipts).and_then(|()| fs::write(&receipt, ""));
            noted.map_err(|cause| VaultError::Io { path: receipt, cause })?;
            say(Timer::Agreement(id), &format!("reported the escrow as {kind}"));
        }
        Ok(())
    }

    /// Parsing has resolved any `..`. A server might still decode an escape into one, so a path has none of its own.
    fn allows(&self, url: &Url) -> bool {
        self.allowed.iter().any(|allowed| {
            let below = url.path().strip_prefix(allowed.path().trim_end_matches('/'));
            let is_below =
                below.is_some_and(|it| (it.is_empty() || it.starts_with('/')) && !it.contains(['%', ';']));
            is_below && (url.scheme(), url.authority()) == (allowed.scheme(), allowed.authority())
        })
    }
}

fn moved(event: RuntimeEvent) -> Option<AgreementId> {
    let RuntimeEvent::Agreements(event) = event else { return None };
    match event {
        Event::Funded { agreement } | Event::Disputed { agreement, .. } => Some(agreement),
        Event::Refunded { agreement } | Event::Closed { agreement, .. } => Some(agreement),
        _ => None,
    }
}

/// What has happened to the payment so far.
fn events(agreement: &Agreement) -> impl Iterator<Item = (&'static str, serde_json::Value)> {
    let Agreement { terms, paid_to_client, paid_to_provider, paid_in_fees, .. } = agreement;
    let [amount, to_client, to_provider, fees] =
        [terms.payment, *paid_to_client, *paid_to_provider, *paid_in_fees].map(|it| Tokens(it).amount());
    let is_disputed = agreement.deliverable.is_some()
        && agreement.client_share.case.or(agreement.provider_share.case).is_some();
    let is_released = paid_to_client + paid_to_provider + paid_in_fees == terms.payment;
    let outcome = json!({"amount": amount, "to_provider": to_provider, "to_client": to_client, "fees": fees});
    [
        ("funded", json!({"amount": amount}), true),
        ("disputed", json!({"amount": amount}), is_disputed),
        ("released", outcome, is_released),
    ]
    .into_iter()
    .filter_map(move |(kind, data, has_happened)| (has_happened && terms.payment > 0).then_some((kind, data)))
}

async fn send(actor: &Actor, url: &Url, id: String, body: String) -> Result<(), Error> {
    let time = jiff::Timestamp::now().as_second();
    let signature = actor.signer().sign_document(format!("{id}.{time}.{body}").as_bytes());
    let request = assize_http::http_agent(TIMEOUT)
        .post(url.as_str())
        .content_type("application/json")
        .header("webhook-id", id)
        .header("webhook-timestamp", time)
        .header("webhook-signature", format!("v1a,{}", BASE64_STANDARD.encode(signature)));
    let failure = |cause: &dyn std::fmt::Display| Error::Invalid(format!("the callback failed: {cause}"));
    let response =
        tokio::task::spawn_blocking(move || request.send(body)).await.map_err(|it| failure(&it))?;
    let status = response.map_err(|it| failure(&it))?.status();
    if status.is_success() { Ok(()) } else { Err(failure(&status)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_allowed_address_or_one_under_it_is_called() {
        let callbacks = Callbacks {
            allowed: vec!["https://pay.example/hooks".parse().unwrap()],
            receipts: PathBuf::new(),
        };
        for (address, is_allowed) in [
            ("https://pay.example/hooks", true),
            ("https://PAY.example:443/hooks/7?a=1", true),
            ("https://pay.example/hooks2", false),
            ("https://pay.example/hooks/../admin", false),
            ("https://pay.example/hooks/..%2Fadmin", false),
            ("https://pay.example.other.example/hooks", false),
            ("https://pay.example@other.example/hooks", false),
            ("https://pay.example:8443/hooks", false),
            ("http://pay.example/hooks", false),
        ] {
            assert_eq!(callbacks.allows(&address.parse().unwrap()), is_allowed, "{address}");
        }
    }
}
