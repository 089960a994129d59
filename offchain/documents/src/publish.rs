//! Publishing a precedent's texts, so that later panels can read what it held (DCP-07 §7.2).

use crate::{Error, History, Result, texts::Texts};
use assize_client::{Actor, Holding, HoldingKind, PaperKind, runtime::disputes::Event};

/// Lets anyone read, for good, those texts of the case's precedent that are `publisher`'s to publish.
///
/// A judge publishes its own reasons. A party or its principal publishes all the judges' reasons, terms that
/// are not confidential, and its own side's objection.
pub async fn publish_precedent(history: &History, publisher: &Actor) -> Result<()> {
    let absent = || Error::NoRecord(history.ids.case, "precedent");
    let block = &history.ending().ok_or_else(absent)?.block;
    let (case, precedent) = (&block.case, block.precedent.as_ref().ok_or_else(absent)?);
    let (file, account) = (block.state.case_file(history.ids.case).await?, publisher.account());
    let side = case.party_of(&account).map(|at| &case.parties[at].account);
    let offers = Vec::from_iter(history.events().filter_map(|(_, event)| match event {
        Event::Offered { offer, .. } => Some(offer.terms),
        _ => None,
    }));

    let (texts, mut count) = (Texts::new(history, Some(publisher)), 0);
    for Holding { kind, author, text } in Holding::all_of(precedent) {
        let mut offered = offers.iter().filter(|terms| terms.decision.reasoning == text);
        // Anyone can give a private paper's hash as that of its reasons, to have another publish it.
        let may_publish = match (kind, file.iter().find(|paper| paper.item == text).map(|paper| paper.kind)) {
            (HoldingKind::Objection, paper) => paper == Some(PaperKind::Objection) && author.as_ref() == side,
            (HoldingKind::Holding, Some(PaperKind::Terms)) => {
                side.is_some() && offered.all(|terms| !terms.is_confidential)
            }
            (_, Some(PaperKind::Reasons)) => {
                (side.is_some() || author.as_ref() == Some(&account)) && offered.next().is_none()
            }
            _ => false,
        };
        if may_publish && texts.get(text)?.is_some() {
            publisher.publish_in(case, text)?;
            count += 1;
        }
    }
    if count == 0 { Err(Error::NothingToPublish) } else { Ok(()) }
}
