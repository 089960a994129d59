//! The way to each stage of an investigation.

use crate::{court::pools::*, disputes::claims::*, setup::*};
use assize_runtime::{
    Agents, Disputes, Investigations,
    investigations::{self, Evidence, Role},
    traits::Agents as _,
};

pub type Investigation = investigations::Investigation<AccountId>;

/// How many records each finding here says were redacted.
pub const REDACTIONS: u32 = 5;

pub fn investigation(id: CaseId) -> Investigation {
    investigations::Investigations::<Runtime>::get(id).expect("the case is investigated")
}

pub fn amend_investigation(id: CaseId, change: impl FnOnce(&mut Investigation)) {
    investigations::Investigations::<Runtime>::mutate_extant(id, change);
}

pub fn investigator() -> AccountId {
    agent("investigator", 0)
}

pub fn reviewer() -> AccountId {
    person("reviewer", 0)
}

/// The most logs.
pub fn logs() -> Evidence {
    full(hash)
}

/// The investigation, with its deadline come.
pub fn overdue(id: CaseId) -> CaseId {
    wait_for(investigation(id).deadline);
    id
}

/// Makes the draw due, and has it pick `barred` who fail its last check before one who can act.
pub fn before_assignment(id: CaseId, role: Role, barred: u32) -> CaseId {
    let (barred, provider) = (strangers(barred), provider());
    barred.iter().for_each(|who| Agents::note_dealing(who, &provider));
    let chosen = if role == Role::Reviewer { reviewer() } else { investigator() };
    foresee::<Investigations>((role, overdue(id)), barred.into_iter().chain([chosen]).map(|who| (role, who)));
    id
}

/// A challenge whose investigation has the longest record, and nobody drawn.
pub fn opened() -> CaseId {
    let id = challenged();
    amend_investigation(id, |it| {
        (it.evidence, it.redactions.originals, it.corroboration) = (logs(), logs(), Some(HASH));
    });
    id
}

pub fn awaiting_logs() -> CaseId {
    let id = before_assignment(opened(), Role::Investigator, 0);
    fire(Timer::Investigation(id));
    id
}

/// With logs handed in once, and asked for again over a wider window.
pub fn widened() -> CaseId {
    let id = awaiting_logs();
    Investigations::submit_evidence(by(&provider()), id, logs(), START, Reach::USUAL).unwrap();
    Investigations::widen(by(&investigator()), id, Reach::MOST, HASH).unwrap();
    id
}

pub fn analysing() -> CaseId {
    let id = widened();
    Investigations::submit_evidence(by(&provider()), id, logs(), START, Reach::MOST).unwrap();
    id
}

/// With its finding, and its claim yet to be filed.
pub fn investigated() -> CaseId {
    let id = analysing();
    Investigations::anchor_finding(by(&investigator()), id, HASH, HASH, 100, REDACTIONS).unwrap();
    id
}

pub fn sent_to_review() -> CaseId {
    let id = investigated();
    Disputes::request_review(by(&client()), id).unwrap();
    id
}

pub fn reviewing() -> CaseId {
    let id = before_assignment(sent_to_review(), Role::Reviewer, 0);
    fire(Timer::Investigation(id));
    id
}

pub fn awaiting_originals() -> CaseId {
    let id = filed();
    Disputes::challenge_redactions(by(&client()), id).unwrap();
    id
}

pub fn reviewing_redactions() -> CaseId {
    let id = awaiting_originals();
    Investigations::submit_originals(by(&provider()), id, logs()).unwrap();
    id
}
