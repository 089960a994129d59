//! The `AgentReference` (AJP §4.2.1, §8.6).

use crate::names;
use assize_client::{
    AccountId, DAY, Result, State,
    identity::{Assurance, Identity, system_of},
};
use serde_json::{Value, json};

/// The agent as `state` has it (AJP §4.2.1).
pub async fn reference(state: &State, who: &AccountId) -> Result<Value> {
    let (agent, identities, reputation, now) = futures::try_join!(
        state.agent(who),
        state.identities(who),
        state.reputation(who),
        state.timestamp()
    )?;
    let name = best(&identities);
    let id = name.map_or_else(|| names::agent(who), |it| String::from_utf8_lossy(&it.identifier).into());
    Ok(json!({
        "agent_id": id,
        "identity_system": system_of(&id),
        "identity_proof": name.map(|it| it.assurance),
        "operational_age_days": agent.map(|agent| now.saturating_sub(agent.standing.since) / DAY),
        "arp_reputation": reputation
            .map(|it| json!({ "composite": it.composite, "confidence": f64::from(it.confidence) / 100.0 })),
        "account": names::agent(who),
        "identities": identities,
    }))
}

/// Anyone can claim any name, so one that is only claimed never stands for the agent.
fn best(identities: &[Identity]) -> Option<&Identity> {
    identities.iter().filter(|it| it.assurance != Assurance::Claimed).min_by_key(|it| it.provenance_tier())
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_client::identity::Scheme;

    #[test]
    fn the_name_is_the_best_that_is_more_than_a_claim() {
        let identities = [
            (Scheme::DidWeb, Assurance::Claimed),
            (Scheme::Uri, Assurance::Attested),
            (Scheme::DidKey, Assurance::Proven),
        ]
        .map(|(scheme, assurance)| Identity { identifier: Default::default(), scheme, assurance });
        assert_eq!(best(&identities), Some(&identities[2]));
        assert_eq!(best(&identities[..1]), None);
    }
}
