//! A party's answer to an offer, as the message of ASA §7.2.

use crate::{Document, Error, Result, changes, json};
use assize_primitives::Rationale;
use serde::Deserialize;
use serde_json::{Map, Value};

/// What a message does about the offer.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// It offers other terms.
    #[default]
    Counter,
    /// It signs.
    Accept,
    /// It calls the agreement off.
    Reject,
}

/// An answer to an offer.
#[derive(Clone, Debug, Default)]
pub struct Message {
    /// The `agreement_id` of the document that it is about.
    pub negotiation_id: Option<String>,
    /// That of the offer which it answers, or the next.
    pub round: Option<u8>,
    /// What it does.
    pub action: Action,
    /// New values by path.
    pub proposed_changes: Vec<(String, Value)>,
    /// Why. A counter-offer needs one.
    pub rationale_code: Option<Rationale>,
}

impl Message {
    /// Reads one. With no `action` it is a counter-offer.
    pub fn from_json(message: Value) -> Result<Self> {
        let action = json::field::<Option<Value>>(&message, "action")?.map(json::word).transpose();
        let changes: Option<Map<String, Value>> = json::field(&message, "proposed_changes")?;
        Ok(Self {
            negotiation_id: json::field(&message, "negotiation_id")?,
            round: json::field(&message, "round")?,
            action: action.map_err(|cause| Error::at("action", cause))?.unwrap_or_default(),
            proposed_changes: changes.into_iter().flatten().collect(),
            rationale_code: json::field(&message, "rationale_code")?,
        })
    }

    /// Checks that it answers `offer`, which was made in `round`, and no other.
    pub fn check(&self, offer: &Document, round: u8) -> Result<()> {
        if self.negotiation_id.is_some() && self.negotiation_id != offer.id {
            let id = offer.id.as_deref().unwrap_or_default();
            return Err(Error::at("negotiation_id", format!("that of this negotiation is {id:?}")));
        }
        // The parties take turns, so neither number can stand for an earlier offer to the same party.
        if let Some(stated) = self.round.filter(|&it| it != round && it != round.saturating_add(1)) {
            let cause = format!("it is {stated}, but the offer is that of round {round}; read it again");
            return Err(Error::at("round", cause));
        }
        if self.action != Action::Counter
            && !changes(offer, &offer.with(self.proposed_changes.iter().cloned())?).is_empty()
        {
            return Err(Error::at("proposed_changes", "only the action counter can change the offer"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Template;
    use serde_json::json;

    fn action_in_round_two(message: Value) -> Result<Action> {
        let offer = Document::from_json(Template::named("research")?.draft())?
            .with([("agreement_id", json!("asa-1")), ("escrow.payment.amount", json!("5"))])?;
        let message = Message::from_json(message)?;
        message.check(&offer, 2).map(|()| message.action)
    }

    #[test]
    fn a_message_does_what_its_action_says() {
        for (message, action) in [
            (json!({"proposed_changes": {"escrow.payment.amount": "6"}}), Action::Counter),
            (json!({"action": "Reject", "round": 3, "proposed_changes": null}), Action::Reject),
            (json!({"action": "accept", "round": 2, "negotiation_id": "asa-1"}), Action::Accept),
            (json!({"action": "accept", "proposed_changes": {"escrow.payment.amount": "5"}}), Action::Accept),
        ] {
            assert_eq!(action_in_round_two(message).unwrap(), action);
        }
    }

    #[test]
    fn one_for_another_offer_or_of_two_minds_is_refused() {
        let raised = json!({"escrow.payment.amount": "6"});
        for (message, field) in [
            (json!({"action": "accept", "round": 1}), "round"),
            (json!({"action": "accept", "round": 4}), "round"),
            (json!({"action": "accept", "negotiation_id": "asa-2"}), "negotiation_id"),
            (json!({"action": "accept", "proposed_changes": raised}), "proposed_changes"),
            (json!({"action": "reject", "proposed_changes": raised}), "proposed_changes"),
            (json!({"action": "propose"}), "action"),
        ] {
            let error = action_in_round_two(message).unwrap_err().to_string();
            assert!(error.starts_with(field), "{error}");
        }
    }
}
