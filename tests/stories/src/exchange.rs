//! The exchange of further evidence.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Disputes, Runtime,
    disputes::{self, Manifest, Response, Stage},
};
use frame_support::{assert_noop, assert_ok};

type Error = disputes::Error<Runtime>;

const MANIFEST: Manifest = Manifest { document: FINDING, withheld: 0 };
const WINDOW: Moment = RULES.claim.agent.exchange;

fn exchanging() -> CaseId {
    let id = filed(PAYMENT);
    assert_ok!(Disputes::respond(by("bob"), id, Response::Contest { statement: None, has_exhibits: true }));
    id
}

fn commit_to(id: CaseId, party: &str, manifest: Manifest) {
    let pledge = sealed(Occasion::Exhibits(id), party, manifest).commitment().into();
    assert_ok!(Disputes::commit_exhibits(by(party), id, Some(pledge)));
}

fn showed_nothing(id: CaseId) -> [bool; 2] {
    assert_eq!(case(id).stage, Stage::Arbitrating);
    [0, 1].map(|party| case(id).parties[party].inference.no_exhibits)
}

#[test]
fn nothing_is_disclosed_until_both_have_committed_and_what_is_withheld_is_noted() {
    story(|| {
        let (id, partial) = (exchanging(), Manifest { withheld: 2, ..MANIFEST });
        commit_to(id, "alice", MANIFEST);
        assert_noop!(Disputes::disclose_exhibits(by("alice"), id, MANIFEST, NONCE), Error::NotDisclosing);
        commit_to(id, "bob", partial);
        assert_noop!(Disputes::commit_exhibits(by("bob"), id, None), Error::NotExchanging);
        assert_noop!(Disputes::disclose_exhibits(by("bob"), id, MANIFEST, NONCE), Error::CommitmentMismatch);
        assert_ok!(Disputes::disclose_exhibits(by("bob"), id, partial, NONCE));
        assert_ok!(Disputes::disclose_exhibits(by("alice"), id, MANIFEST, NONCE));
        assert_eq!((showed_nothing(id), case(id).parties[1].inference.withheld), ([false; 2], 2));
    });
}

#[test]
fn one_commitment_draws_inference_against_the_other_side() {
    story(|| {
        let id = exchanging();
        commit_to(id, "alice", MANIFEST);
        pass(WINDOW);
        assert_ok!(Disputes::disclose_exhibits(by("alice"), id, MANIFEST, NONCE));
        assert_eq!(showed_nothing(id), [false, true]);
    });
}

#[test]
fn so_does_committing_and_not_disclosing() {
    story(|| {
        let id = exchanging();
        ["alice", "bob"].into_iter().for_each(|party| commit_to(id, party, MANIFEST));
        assert_ok!(Disputes::disclose_exhibits(by("bob"), id, MANIFEST, NONCE));
        pass(WINDOW);
        assert_eq!(showed_nothing(id), [true, false]);
    });
}

#[test]
fn with_no_commitment_the_original_evidence_stands_alone() {
    story(|| {
        let (passed, ignored) = (exchanging(), exchanging());
        ["alice", "bob"]
            .into_iter()
            .for_each(|party| Disputes::commit_exhibits(by(party), passed, None).unwrap());
        assert_eq!(showed_nothing(passed), [false; 2]);
        pass(WINDOW);
        assert_eq!(showed_nothing(ignored), [false; 2]);
    });
}
