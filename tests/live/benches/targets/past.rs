//! A chain with many closed cases, each a copy of what one real dispute leaves behind.

use crate::docket::Docket;
use anyhow::{Context, Result};
use assize_client::{Case, Newest, Precedent};
use assize_runtime::{
    Jurisprudence, Runtime,
    agreements::{Agreements, Involvements},
    disputes::{Cases, Dockets},
    evaluators::Assignments,
    traits::Jurisprudence as _,
};
use std::path::Path;

/// Past cases and their agreements are numbered from here, which leaves the low numbers to live ones.
pub const FIRST_PAST_CASE: u64 = 1 << 32;

/// All are between the same parties and on one subject, and none is yet deleted. The node's caches are empty.
pub async fn with_past(folder: &Path, closed: u64) -> Result<Docket> {
    eprintln!("Closing {closed} cases");
    let (case, precedent, agreement, assignment) = {
        let folder = tempfile::tempdir()?;
        let model = Docket::open(folder.path()).await?;
        model.investigate(1).await?;
        let state = model.dispute(1..=1).await?.pop().context("no block was sealed")?;
        futures::try_join!(state.case(1), state.precedent(1), state.agreement(1), state.assignment(1))?
    };
    let fill = || {
        for id in FIRST_PAST_CASE..FIRST_PAST_CASE + closed {
            let precedent = Some(Jurisprudence::register(Precedent { case: id, ..precedent.clone() }, true));
            Cases::<Runtime>::insert(id, Case { precedent, ..case.clone() });
            case.dockets().for_each(|who| Dockets::<Runtime>::insert(who, Newest::from(id), ()));
            Agreements::<Runtime>::insert(id, &agreement);
            Assignments::<Runtime>::set(id, assignment.clone());
            for who in [None, Some(agreement.client.clone()), Some(agreement.provider.clone())] {
                Involvements::<Runtime>::insert(who, Newest::from(id), ());
            }
        }
    };
    Docket::filled(folder, fill).await?.restart(folder).await
}
