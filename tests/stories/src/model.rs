//! Any calls, by anyone, at any time. Then everyone walks away, and nothing may be left behind.
//!
//! `chain` checks after every block that no money has appeared or vanished.

use crate::{chain::*, moves::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Deadlines, Runtime, agents, agreements, court, deadlines, disputes, duties, escrow, investigations,
    liabilities, reputation,
    traits::{Stake, Task, Timer},
};
use frame_support::{hypothetically, traits::GetCallMetadata};
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{Config, RngSeed, TestRunner},
};
use sp_runtime::{StateVersion, traits::Dispatchable};
use std::collections::{BTreeMap, BTreeSet};

const CAST: [&str; 10] =
    ["alice", "alice", "alice", "bob", "bob", "dave", "principal1", "principal2", "ferdie", "eve"];

/// What the games have reached, and what each case looked like when it was paid.
#[derive(Default)]
struct Observer {
    seen: BTreeSet<String>,
    outcomes: BTreeMap<CaseId, (Option<Ruling>, Balance, Balance)>,
}

impl Observer {
    fn send(&mut self, name: &str, call: RuntimeCall, is_audited: bool) -> bool {
        let root = || is_audited.then(|| sp_io::storage::root(StateVersion::V1));
        let (before, function) = (root(), call.get_call_metadata().function_name);
        let is_accepted = call.dispatch(by(name)).is_ok();
        if is_accepted {
            self.seen.insert(function.into());
            self.look();
        } else {
            assert_eq!(root(), before, "a refused {function} changed something");
        }
        is_accepted
    }

    fn look(&mut self) {
        for (id, case) in disputes::Cases::<Runtime>::iter() {
            self.seen.insert(format!("{:?}", case.stage));
            self.seen.extend(case.ruling.map(|ruling| format!("{:?}", ruling.forum)));
            let outcome = (case.ruling, case.paid, case.costs);
            if case.is_final() || self.outcomes.contains_key(&id) {
                assert_eq!(
                    *self.outcomes.entry(id).or_insert(outcome),
                    outcome,
                    "case {id} changed after it was paid"
                );
            }
        }
    }

    fn play(&mut self, (manner, kind, id, who, pick): (u8, u8, u64, usize, u8)) {
        match manner {
            0..65 => {
                let open = deadlines::Agendas::<Runtime>::iter_keys();
                let escalated =
                    duties::escalated(None).into_iter().map(|case| (account("eve"), Timer::Case(case)));
                let open: Vec<_> = open.chain(escalated).collect();
                let mut due = open.iter().cycle().skip(who % open.len().max(1)).take(open.len()).flat_map(
                    |(who, matter)| {
                        let (name, mut duties) = (dev::name(who).unwrap(), duties::duties_in(who, *matter));
                        duties.retain(|duty| duty.task != Task::Wait);
                        Some((
                            name,
                            due_call(name, *duties.get(usize::from(kind) % duties.len().max(1))?, pick)?,
                        ))
                    },
                );
                due.next().into_iter().for_each(|(name, call)| _ = self.send(name, call, false));
            }
            65..92 => {
                let seat = last_seat(id).filter(|_| kind == 26 || kind >= CALLS - 2);
                let name = seat.unwrap_or(CAST[who % CAST.len()]);
                let case = disputes::Cases::<Runtime>::get(id);
                let is_illegal =
                    kind < CASE_CALLS && !case.as_ref().is_some_and(|it| may_be_legal(name, kind, it));
                let is_accepted = self.send(name, any_call(name, kind, id, pick), who.is_multiple_of(16));
                assert!(!(is_illegal && is_accepted), "{name} got call {kind} accepted on {case:?}");
            }
            92..99 => pass(1),
            _ if pick < 60 || Deadlines::next_due().is_none() => pass(Moment::from(pick) * HOUR + 1),
            _ => pass_to_deadline(),
        }
        if manner >= 92 {
            self.look();
        }
    }
}

#[test]
fn every_state_has_an_exit_that_needs_nobody() {
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(2), ..Config::default() });
    let games =
        (1..PAYMENT, prop::collection::vec((0..100u8, 0..CALLS, 1..=6u64, 0..1_000usize, any::<u8>()), 400));
    let mut seen = BTreeSet::new();
    for game in 0..26 {
        let (payment, moves) = games.new_tree(&mut runner).unwrap().current();
        let mut observer = Observer::default();
        story(|| {
            let missed = undelivered(payment);
            let complaint = complained("alice", missed);
            if game % 4 == 0 {
                file(complaint, payment).unwrap();
                pass(RESPONSE_WINDOW);
            }
            pass([1, 2 * HOUR][game % 3 % 2]);
            let contestable = [
                scored(payment, 87),
                scored_under(Terms { file_below: Some(Score::FULL), ..terms(PAYMENT) }, 70),
            ];
            receipt("alice");
            challenged("alice", contestable[game % 2]);
            conflict([Severity::Low, Severity::High][game % 2]);
            if game >= 20 {
                let circumstances = Circumstances { statement: Some(FINDING), ..Circumstances::default() };
                let report =
                    disputes::Call::report { target: account("bob"), incident: INCIDENT, circumstances };
                (0..3).for_each(|_| send("dave", report.clone()).unwrap());
            }
            observer.look();
            moves.into_iter().for_each(|step| observer.play(step));
            while Deadlines::next_due().is_some() {
                pass_to_deadline();
                observer.look();
            }
            assert_nothing_is_left();
        });
        seen.extend(observer.seen);
    }
    let expected = "Investigating AwaitingClaim AwaitingResponse Exchanging Disclosing Negotiating Tossing Nominating Arbitrating Ruled \
        Closing Complying Closed Escalated(NoVerdict) Escalated(Appealed) Escalated(Requested) Escalated(Noncompliance) \
        Acceptance Default Settlement Automated PeerArbitration HumanEscalation DirectNegotiation ContextualArbitration \
        HumanAppeal withdraw seek_relief seek_grouping examine_plea review recuse object check_compliance pay unbond \
        AwaitingApproval rule_on_redactions";
    let missed: Vec<_> = expected.split(' ').filter(|name| !seen.contains(*name)).collect();
    assert!(missed.is_empty(), "the games never reached {missed:?}");
}

pub fn assert_nothing_is_left() {
    let is_chosen = |stake: &Stake| {
        matches!(
            stake,
            Stake::Registration
                | Stake::ArbitratorBond
                | Stake::LiabilityBond
                | Stake::EvaluatorDeposit
                | Stake::IdentityDeposit
                | Stake::AnchorDeposit
        )
    };
    assert_eq!(
        Vec::from_iter(escrow::Ledger::<Runtime>::iter_keys().filter(|(_, stake)| !is_chosen(stake))),
        []
    );
    assert!(court::Arbitrators::<Runtime>::iter_values().all(|arbitrator| arbitrator.locked == 0));
    assert!(agents::Ties::<Runtime>::iter_values().all(|tie| tie.quarrels == [0; 2]));
    macro_rules! assert_empty {
        ($($pallet:ident::$map:ident),*) => {$(
            assert_eq!($pallet::$map::<Runtime>::iter_keys().next(), None, stringify!($map));
        )*};
    }
    assert_empty!(
        disputes::Cases,
        disputes::Escalated,
        disputes::FirstInquiries,
        disputes::Groups,
        disputes::LatestGroup,
        court::Panels
    );
    assert_empty!(
        investigations::Investigations,
        agreements::Agreements,
        agreements::Receipts,
        agreements::Claims
    );
    assert_empty!(liabilities::Debts, liabilities::Estates, liabilities::Notices, reputation::Pairs);
    assert_empty!(deadlines::Queue, deadlines::Agendas);
}

#[test]
fn a_closed_case_takes_no_call_from_anyone() {
    story(|| {
        let (claim, conflict) = (ruled(60), before_panel(Severity::Low));
        vote(conflict, &[order(Vote::ForRespondent); 3]);
        [claim, conflict].into_iter().for_each(all_waive);
        for (id, kind, pick) in [claim, conflict]
            .into_iter()
            .flat_map(|id| (0..CASE_CALLS * 2).map(move |n| (id, n / 2, 1 + n % 2)))
        {
            for name in BTreeSet::from(CAST).into_iter().chain(["reviewer"]) {
                let call = any_call(name, kind, id, pick);
                assert!(hypothetically!(call.clone().dispatch(by(name))).is_err(), "{name}: {call:?}");
            }
        }
    });
}
