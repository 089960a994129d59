//! Who a request is from, by its headers.

use super::Server;
use crate::{
    caller::Caller,
    operation::Audience,
    problem::{Problem, Result},
};
use assize_client::{AccountId, Hash, Signer, Wallet, dev};
use axum::http::{HeaderMap, StatusCode};
use std::sync::Arc;

fn unauthorized(cause: &str) -> Problem {
    Problem::new(StatusCode::UNAUTHORIZED, cause)
}

/// The caller, if it is in the operation's audience. Wrong credentials are refused even where none are needed.
pub async fn identify(
    server: &Server,
    headers: &HeaderMap,
    audience: Audience,
    wallet: Arc<dyn Wallet>,
) -> Result<Caller> {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default().trim());
    let is_token = |shown: &str| {
        shown
            .split_once(' ')
            .is_some_and(|(scheme, it)| scheme.eq_ignore_ascii_case("bearer") && server.token.is(it.trim()))
    };
    let is_operator = match header("authorization") {
        Some(shown) if !is_token(shown) => {
            return Err(unauthorized("the bearer token is not this gateway's"));
        }
        shown => shown.is_some(),
    };
    let settings = &server.gateway.settings;
    let signer = match (header("assize-as"), header("assize-account"), header("assize-papers-key")) {
        (None, None, None) => settings.operator.clone().filter(|_| is_operator),
        (Some(_), None, None) if !is_operator => {
            return Err(unauthorized("Assize-As needs the operator's bearer token"));
        }
        (Some(name), None, None) if settings.has_dev_accounts => {
            Some(dev::signer(name).map_err(Problem::forbidden)?)
        }
        (Some(_), None, None) => {
            return Err(Problem::forbidden(
                "this gateway signs only for its operator; Assize-As is for `assize dev`",
            ));
        }
        (None, Some(account), Some(papers_key)) => {
            let account: AccountId =
                account.parse().map_err(|_| unauthorized("Assize-Account is not an SS58 address"))?;
            let papers_key: Hash =
                papers_key.parse().map_err(|_| unauthorized("Assize-Papers-Key is not 64 hex digits"))?;
            Some(
                in_wallet(server, Signer::in_wallet(account, papers_key, wallet), is_operator, audience)
                    .await?,
            )
        }
        _ => return Err(unauthorized("give either Assize-As, or both Assize-Account and Assize-Papers-Key")),
    };
    match audience {
        Audience::Operator if !is_operator => Err(unauthorized("this needs the operator's bearer token")),
        Audience::Accounts | Audience::Newcomers if !is_operator && signer.is_none() => {
            Err(unauthorized("give the operator's bearer token, or Assize-Account and Assize-Papers-Key"))
        }
        _ => Ok(Caller::new(server.gateway.clone(), signer, is_operator)),
    }
}

/// The papers key proves the caller, by the encryption key that the account registered.
async fn in_wallet(server: &Server, signer: Signer, is_operator: bool, audience: Audience) -> Result<Signer> {
    if dev::name(&signer.account()).is_some() && !is_operator {
        return Err(unauthorized(
            "a dev account's keys are public, so it needs the operator's bearer token too",
        ));
    }
    match server.gateway.settings.client.state().await?.agent(&signer.account()).await? {
        Some(agent) if agent.encryption_key != signer.encryption_key() => {
            Err(Problem::forbidden("that is not the papers key which this account registered"))
        }
        None if audience == Audience::Accounts => {
            Err(Problem::forbidden("this account is not registered; POST /account/register first"))
        }
        _ => Ok(signer),
    }
}
