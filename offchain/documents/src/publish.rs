//! Publishing a precedent's texts, so that later panels can read what it held (DCP-07 §7.2).

use crate::{Error, History, Result};
use assize_client::{Actor, Holding, Label, VaultError, runtime::disputes::Event};

/// Lets anyone read, for good, those texts of the case's precedent that are `publisher`'s to publish.
///
/// A judge publishes its own reasons. A party or its principal publishes all the judges' reasons, terms that
/// are not confidential, and its own side's objection.
pub async fn publish_precedent(history: &History, publisher: &Actor) -> Result<()> {
    let absent = || Error::NoRecord(history.ids.case, "precedent");
    let block = &history.ending().ok_or_else(absent)?.block;
    let (case, precedent) = (&block.case, block.precedent.as_ref().ok_or_else(absent)?);
    let account = publisher.account();
    let side = case.party_of(&account).map(|at| &case.parties[at].account);
    let offers = Vec::from_iter(history.events().filter_map(|(_, event)| match event {
        Event::Offered { offer, .. } => Some(offer.terms),
        _ => None,
    }));

    let mut count = 0;
    for holding in Holding::all_of(precedent) {
        let stored = match publisher.read_in(case, holding.text) {
            Err(error @ assize_client::Error::Vault(VaultError::Io { .. })) => return Err(error.into()),
            stored => stored.unwrap_or_default(),
        };
        let may_publish = match holding.label(precedent, &stored) {
            Some(Label::Reasons(judge)) => side.is_some() || judge == account,
            Some(Label::Terms) => {
                side.is_some()
                    && !offers.iter().any(|it| it.is_confidential && it.decision.reasoning == holding.text)
            }
            Some(Label::Objection(party)) => side == Some(&party),
            None => false,
        };
        if may_publish {
            publisher.publish_in(case, holding.text)?;
            count += 1;
        }
    }
    if count == 0 { Err(Error::NothingToPublish) } else { Ok(()) }
}
