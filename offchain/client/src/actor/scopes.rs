//! The matter for which an item is handed over. A custodian passes on only what it holds for that matter.

use crate::{AccountId, Case, PaperKind};
use assize_primitives::{AgreementId, Hash, Interaction, Subject};
use assize_vault::Scope;
use codec::Encode;
use std::collections::BTreeSet;

/// A deliverable has a scope of its own, so that it can be deleted when its own agreement is over.
pub(super) fn scope_of_work(agreement: AgreementId) -> Scope {
    scope((3u8, agreement))
}

/// The scope of the agreements, results and receipts between two parties.
pub(super) fn scope_of_dealings(parties: [&AccountId; 2]) -> Scope {
    scope((0u8, BTreeSet::from(parties)))
}

/// The scope of a conflict or a report must be known before it has a number.
pub(super) fn scope_of_conflict<'a>(
    parties: impl IntoIterator<Item = &'a AccountId>,
    statement: Option<Hash>,
) -> Scope {
    scope((1u8, BTreeSet::from_iter(parties), statement))
}

pub(super) fn scope_of_claim(interaction: Interaction, claimant: &AccountId, subject: Subject) -> Scope {
    scope((2u8, interaction, claimant, subject))
}

pub(super) fn scope_of_case(case: &Case) -> Scope {
    match &case.grounds {
        Some(grounds) => scope_of_claim(grounds.interaction, case.claimant(), case.subject),
        None => scope_of_conflict(case.parties.iter().map(|party| &party.account), case.claimant_statement()),
    }
}

/// The scope under which one of a case's papers was handed over.
pub(super) fn scope_of_paper(case: &Case, kind: PaperKind) -> Scope {
    match (kind, case.grounds.as_ref().map(|grounds| grounds.interaction)) {
        (PaperKind::Deliverable, Some(Interaction::Agreement(id))) => scope_of_work(id),
        _ if kind.predates_case() => scope_of_dealings([case.claimant(), case.respondent()]),
        _ => scope_of_case(case),
    }
}

fn scope(matter: impl Encode) -> Scope {
    let digest = assize_vault::address(&matter.encode());
    std::array::from_fn(|at| digest[at])
}
