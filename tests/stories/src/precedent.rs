//! Finding, following and replacing precedent.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Disputes, Jurisprudence, Runtime,
    disputes::{Filing, Response},
    jurisprudence::{self, Precedents, SHELF_DEPTH},
};
use frame_support::{assert_noop, assert_ok};

type Error = jurisprudence::Error<Runtime>;

fn tags(names: &[&str]) -> Tags {
    names.iter().map(|name| name.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
}

/// Has a tagged claim decided in `forum`, and returns its precedent.
fn decide(forum: Forum, names: &[&str], citations: Citations) -> PrecedentId {
    let (id, decision) = (investigated(PAYMENT), Ballot { citations, ..ballot(50) });
    assert_ok!(Disputes::file(by("alice"), id, Filing { tags: tags(names), ..filing(id, SHARE) }));
    match forum {
        Forum::Acceptance => assert_eq!(Disputes::respond(by("bob"), id, Response::Accept), Ok(())),
        Forum::Settlement => {
            assert_ok!(Disputes::offer(by("bob"), id, whole(decision)));
            assert_ok!(Disputes::answer_offer(by("alice"), id, 1, true));
        }
        Forum::HumanEscalation => {
            assert_ok!(Disputes::escalate(by("bob"), id));
            contest(id);
            assert_ok!(Disputes::adjudicate(by("eve"), id, decision));
        }
        _ => {
            contest(id);
            vote(id, &[decision; 3]);
            all_waive(id);
        }
    }
    pass(1);
    case(id).precedent.unwrap()
}

fn plain(forum: Forum, names: &[&str]) -> PrecedentId {
    decide(forum, names, Citations::default())
}

fn search(names: &[&str]) -> Vec<PrecedentId> {
    let query = Query { subject: Subject::Incident(INCIDENT.kind), severity: None, tags: tags(names) };
    Jurisprudence::search(&query).into_iter().map(|(id, _)| id).collect()
}

#[test]
fn precedent_ranks_by_shared_tags_then_authority_then_age() {
    story(|| {
        let human = plain(Forum::HumanEscalation, &[]);
        let [older, newer] = [(); 2].map(|()| plain(Forum::PeerArbitration, &["timeout"]));
        let accepted = plain(Forum::Acceptance, &["timeout", "search"]);
        assert_eq!(search(&[]), [human, newer, older, accepted]);
        assert_eq!(search(&["timeout"]), [newer, older, accepted, human]);
        assert_eq!(search(&["search"]), [accepted, human, newer, older]);
        let other_subject = Query {
            subject: Subject::Incident(IncidentType::DataLoss),
            severity: None,
            tags: tags(&["timeout"]),
        };
        assert_eq!(Jurisprudence::search(&other_subject), []);
    });
}

#[test]
fn a_flood_of_newer_rulings_hides_neither_a_higher_one_nor_one_with_the_tag() {
    story(|| {
        let (judged, tagged) = (plain(Forum::PeerArbitration, &[]), plain(Forum::Acceptance, &["rare"]));
        let copy =
            assize_client::Precedent { tags: Tags::new(), ..Precedents::<Runtime>::get(tagged).unwrap() };
        for _ in 0..3 * SHELF_DEPTH {
            <Jurisprudence as assize_runtime::traits::Jurisprudence<_>>::register(copy.clone(), false);
        }
        let found = search(&["rare"]);
        assert_eq!((&found[..2], found.len()), (&[tagged, judged][..], SHELF_DEPTH));
    });
}

#[test]
fn a_superseded_precedent_stays_and_ranks_last() {
    story(|| {
        let (old, other) = (plain(Forum::PeerArbitration, &[]), plain(Forum::Acceptance, &[]));
        let new =
            decide(Forum::PeerArbitration, &[], Citations { follows: [other, other, 99], overrules: old });
        let read = |id| Precedents::<Runtime>::get(id).unwrap();
        assert_eq!(
            (read(old).superseded_by, read(new).supersedes, read(other).times_followed),
            (Some(new), Some(old), 1)
        );
        assert_eq!(search(&[]), [new, other, old]);
    });
}

#[test]
fn neither_a_lower_forum_nor_the_parties_themselves_can_overrule() {
    story(|| {
        for (first, second) in
            [(Forum::HumanEscalation, Forum::PeerArbitration), (Forum::Acceptance, Forum::Settlement)]
        {
            let old = plain(first, &[]);
            decide(second, &[], Citations { overrules: old, ..Citations::default() });
            assert_eq!(Precedents::<Runtime>::get(old).unwrap().superseded_by, None);
        }
    });
}

#[test]
fn a_forum_that_the_parties_chose_replaces_only_their_own_precedents() {
    story(|| {
        let overrule = |old| {
            let id = before_own_forum(SHARE);
            let citations = Citations { follows: [old, 0, 0], overrules: old };
            assert_ok!(Disputes::adjudicate(by("principal3"), id, Ballot { citations, ..ballot(50) }));
            pass(1);
            let old = Precedents::<Runtime>::get(old).unwrap();
            (old.superseded_by, old.times_followed)
        };
        assert_eq!([overrule(plain(Forum::PeerArbitration, &[])), overrule(2)], [(None, 0), (Some(3), 0)]);
    });
}

#[test]
fn its_author_can_say_once_where_a_precedent_does_not_apply() {
    story(|| {
        let id = plain(Forum::HumanEscalation, &["timeout"]);
        assert_noop!(Jurisprudence::narrow(by("bob"), id, tags(&["outage"])), Error::NotTheAuthor);
        assert_noop!(Jurisprudence::narrow(by("eve"), id, tags(&["timeout"])), Error::InvalidExceptions);
        assert_ok!(Jurisprudence::narrow(by("eve"), id, tags(&["outage"])));
        assert_noop!(Jurisprudence::narrow(by("eve"), id, tags(&["other"])), Error::AlreadyNarrowed);
        assert_eq!((search(&["timeout"]), search(&["timeout", "outage"])), (vec![id], vec![]));
    });
}
