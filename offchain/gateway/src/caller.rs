//! Who makes a request, and what that lets it use.

use crate::{
    Gateway,
    problem::{Problem, Result},
};
use assize_client::{Actor, Client, Signer, State};
use assize_verifier::Verifier;
use axum::http::StatusCode;
use std::sync::Arc;

pub struct Caller {
    pub gateway: Arc<Gateway>,
    pub is_operator: bool,
    /// It tells whether this request has sent anything.
    client: Client,
    actor: Option<Actor>,
}

impl Caller {
    pub fn new(gateway: Arc<Gateway>, signer: Option<Signer>, is_operator: bool) -> Self {
        let (settings, client) = (&gateway.settings, gateway.settings.client.afresh());
        let actor = signer.map(|signer| Actor::new(client.clone(), signer, settings.vault.clone()));
        Self { gateway, is_operator, client, actor }
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    pub async fn state(&self) -> Result<State> {
        Ok(self.client().state().await?)
    }

    pub fn optional_actor(&self) -> Option<&Actor> {
        self.actor.as_ref()
    }

    pub fn actor(&self) -> Result<&Actor> {
        let cause = "this gateway has no key of its own; act with a wallet, or start it with --as";
        self.optional_actor().ok_or_else(|| Problem::new(StatusCode::FORBIDDEN, cause))
    }

    /// A judge costs the operator money, and a checker runs on its machine.
    pub fn verifier(&self) -> Arc<Verifier> {
        if self.is_operator { self.gateway.settings.verifier.clone() } else { Arc::default() }
    }
}
