//! One seeded game: an opening, moves at random, and then time until every record has ended.

use super::forge::{Forge, KINDS, Kind};
use crate::{chain::*, model::assert_nothing_is_left, moves::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Deadlines, Executive, Extrinsic, Governance, Risk, Runtime, RuntimeOrigin, System, agreements, deadlines,
    disputes, duties, evaluators, governance,
    traits::{Duty, Task, Timer},
};
use codec::Decode;
use frame_support::{dispatch::GetDispatchInfo, traits::Hooks};
use sp_runtime::traits::Dispatchable;
use std::collections::BTreeMap;

const MOVES: usize = 500;
/// Has money, and is no agent.
const STRANGER: AccountId = AccountId::new([8; 32]);
const CAST: [&str; 9] =
    ["alice", "bob", "charlie", "dave", "eve", "ferdie", "reviewer", "principal1", "principal2"];

/// The calls that were sent, and how many of each kind were accepted.
#[derive(Default)]
pub struct Tally {
    pub sent: u64,
    pub accepted: BTreeMap<String, u64>,
}

pub struct Game<'a> {
    forge: Forge,
    tally: &'a mut Tally,
}

impl<'a> Game<'a> {
    pub fn play(seed: u64, tally: &'a mut Tally) {
        let cast =
            CAST.into_iter().chain(["arbitrator1", "evaluator1"]).map(account).chain([STRANGER]).collect();
        let mut game =
            Self { forge: Forge { rng: fastrand::Rng::with_seed(seed), cast, focus: None }, tally };
        story(|| {
            game.open();
            (0..MOVES).for_each(|_| game.step());
            while let Some(due) = Deadlines::next_due() {
                // Every block costs a check of the whole state, so many timers share one.
                pass(due.saturating_sub(now()).max(20 * DAY));
            }
            game.publish_risk();
            assert_nothing_is_left();
        });
    }

    /// Each way passes time, so those that take longest come first.
    fn open(&mut self) {
        send("dave", pallet_balances::Call::transfer_keep_alive { dest: STRANGER.into(), value: PAYMENT })
            .unwrap();
        let members = BoundedVec::truncate_from(["alice", "bob"].map(account).into());
        Governance::set_council(RuntimeOrigin::root(), members).unwrap();
        let ways: [fn(); 11] = [
            || _ = complained("alice", undelivered(PAYMENT)),
            || _ = before_own_forum(60_000 * TOKEN),
            || all_waive(ruled(60)),
            || _ = ruled(60),
            || _ = contested(),
            || _ = investigated(PAYMENT),
            || _ = complained("dave", receipt("dave")),
            || _ = before_panel(Severity::High),
            || _ = conflict(Severity::Low),
            || _ = scored(PAYMENT, 87),
            || {
                let interaction = receipt("charlie");
                ["charlie", "bob"]
                    .into_iter()
                    .for_each(|name| send(name, rating(name, interaction)).unwrap());
            },
        ];
        // A fourth investigation of bob by alice would wait for approval, which these ways do not expect.
        let mut chosen = self.forge.rng.choose_multiple(0..ways.len(), 3);
        chosen.sort();
        chosen.into_iter().for_each(|way| ways[way]());
    }

    fn step(&mut self) {
        let pick = self.forge.rng.u8(..);
        match self.forge.rng.u8(..100) {
            0..22 => self.explore(),
            22..38 => self.meddle(),
            38..78 => self.do_a_duty(pick),
            78..88 => {
                let (name, kind) = (self.forge.pick(CAST), self.forge.rng.u8(..CALLS));
                let id = self.forge.rng.u64(1..=disputes::LastId::<Runtime>::get() + 1);
                self.send_altered(name, any_call(name, kind, id, pick));
            }
            88..93 => {
                let call = self.proposal();
                self.send_altered("alice", call);
            }
            93 => {
                let call = governance::Call::set_rules { rules: RULES.into() }.into();
                let call = self.forge.alter(&call).unwrap_or(call);
                self.send(RuntimeOrigin::root(), call);
            }
            94..98 => pass(1),
            98 if Deadlines::next_due().is_some() => pass_to_deadline(),
            _ => {
                pass(self.forge.pick([MINUTE, HOUR, HOUR, DAY, 3 * DAY, 40 * DAY]));
                self.publish_risk();
            }
        }
    }

    fn proposal(&mut self) -> RuntimeCall {
        let mut terms = self.forge.pick([terms(PAYMENT), without_evaluator(PAYMENT)]);
        terms.document = Hash::from_low_u64_le(self.forge.rng.u64(..));
        terms.collateral = self.forge.pick([0, SHARE]);
        terms.evaluation.count = self.forge.pick([1, 1, 3]);
        let (client, provider) = (account("alice"), account(self.forge.pick(["bob", "dave"])));
        agreements::Call::propose { client, provider, terms, signature: SIGNATURE }.into()
    }

    /// Someone with a part in a record tries calls that name it, until one is accepted.
    fn meddle(&mut self) {
        let (who, alias, id) = match self.forge.rng.choice(open_matters()) {
            Some((who, Timer::Case(id) | Timer::Investigation(id))) => (who, "CaseId", id),
            Some((who, Timer::Agreement(id) | Timer::Evaluation(id))) => (who, "AgreementId", id),
            Some((who, Timer::Panel(panel))) => (who, self.forge.pick(["CaseId", "PanelId"]), panel.case),
            _ => return,
        };
        let kinds = Vec::from_iter(KINDS.iter().filter(|kind| kind.takes(alias)));
        self.forge.focus = Some(id);
        _ = (0..kinds.len() / 3).any(|_| {
            let kind = self.forge.pick(&kinds);
            let call = self.forge.invent(kind);
            self.send(RuntimeOrigin::signed(who.clone()), call)
        });
        self.forge.focus = None;
    }

    fn do_a_duty(&mut self, pick: u8) {
        let mut open = open_matters();
        self.forge.rng.shuffle(&mut open);
        let due = open.into_iter().find_map(|(who, matter)| {
            let (name, duty) = (dev::name(&who)?, self.forge.rng.choice(duties::duties_in(&who, matter))?);
            Some((name, agreement_call(name, duty, pick).or_else(|| due_call(name, duty, pick))?))
        });
        due.into_iter().for_each(|(name, call)| self.send_altered(name, call));
    }

    /// Sends spoiled forms of a sensible call until one is accepted, or else the call itself.
    fn send_altered(&mut self, name: &str, call: RuntimeCall) {
        let mut forms = Vec::new();
        for _ in 0..self.forge.rng.u8(..4) {
            let last = forms.last().unwrap_or(&call);
            let stretched = (self.forge.rng.u8(..8) == 0).then(|| self.forge.stretch(last)).flatten();
            forms.extend(stretched.or_else(|| self.forge.alter(last)));
        }
        let origin = by(name);
        _ = forms.into_iter().rev().chain([call]).any(|form| self.send(origin.clone(), form));
    }

    /// Several try any call. One who succeeds tries more of that pallet's, which may build on it.
    fn explore(&mut self) {
        let kind = self.forge.pick(KINDS.iter());
        let call = self.forge.invent(kind);
        let call = (self.forge.rng.u8(..5) == 0).then(|| self.forge.stretch(&call)).flatten().unwrap_or(call);
        let signers = [(); 4].map(|()| RuntimeOrigin::signed(self.forge.account()));
        let mut origins = signers.into_iter().chain(kind.is_for_root.then(RuntimeOrigin::root));
        let Some(origin) = origins.find(|origin| self.send(origin.clone(), call.clone())) else { return };
        for next in self.forge.rng.choose_multiple(kind.siblings(), 3) {
            let call = self.forge.invent(next);
            self.send(origin.clone(), call);
        }
    }

    fn send(&mut self, origin: RuntimeOrigin, call: RuntimeCall) -> bool {
        // A weight is computed from the arguments before anything has checked them.
        std::hint::black_box(call.get_dispatch_info());
        let kind = Kind::of(&call);
        let is_accepted = call.dispatch(origin).is_ok();
        self.count(kind, is_accepted)
    }

    /// These calls are checked before dispatch, so they go in as whole transactions.
    fn publish_risk(&mut self) {
        Risk::offchain_worker(System::block_number());
        for encoded in SUBMITTED.take() {
            let honest = Extrinsic::decode(&mut &encoded[..]).unwrap();
            let altered = self.forge.alter(&honest.function).filter(|call| *call != honest.function);
            let forged = altered.map(|call| Extrinsic::from_parts(call, honest.preamble.clone()));
            for transaction in forged.into_iter().chain([honest]) {
                let kind = Kind::of(&transaction.function);
                let outcome = frame_support::storage::with_storage_layer(|| {
                    Executive::apply_extrinsic(transaction).unwrap_or(Err("invalid".into()))
                });
                self.count(kind, outcome.is_ok());
            }
        }
    }

    fn count(&mut self, kind: &Kind, is_accepted: bool) -> bool {
        self.tally.sent += 1;
        if is_accepted {
            *self.tally.accepted.entry(kind.name()).or_default() += 1;
        }
        is_accepted
    }
}

fn open_matters() -> Vec<(AccountId, Timer)> {
    let escalated = duties::escalated(None).into_iter().map(|case| (account("eve"), Timer::Case(case)));
    deadlines::Agendas::<Runtime>::iter_keys().chain(escalated).collect()
}

/// What a duty in an agreement asks for. The model test's games start past these.
fn agreement_call(name: &str, Duty { matter, task, .. }: Duty, pick: u8) -> Option<RuntimeCall> {
    use agreements::Call;
    let agreement = match matter {
        Timer::Agreement(id) | Timer::Evaluation(id) => id,
        Timer::Receipt(receipt) if task != Task::Wait => return Some(Call::sign_receipt { receipt }.into()),
        _ => return None,
    };
    let terms = agreements::Agreements::<Runtime>::get(agreement)?.terms;
    let mut assessment = assessment(name.len() as u8 * 9);
    assessment.scores = BoundedVec::truncate_from(vec![assessment.scores[0]; terms.rubric.weights.len()]);
    let (incident, circumstances, signature) = (INCIDENT, Circumstances::default(), SIGNATURE);
    Some(match task {
        Task::Sign if pick < 80 => {
            let terms = Terms { document: Hash::repeat_byte(pick), ..terms };
            Call::counter { agreement, terms, rationale: Rationale::Compromise, signature }.into()
        }
        Task::Sign => Call::sign { agreement, document: terms.document, signature }.into(),
        Task::Fund => Call::fund { agreement }.into(),
        Task::Deliver => Call::deliver { agreement, deliverable: WORK }.into(),
        Task::Score if terms.evaluation.count > 1 => {
            let pledge = sealed(Occasion::Assessment(agreement), name, assessment).commitment().into();
            evaluators::Call::commit { agreement, pledge }.into()
        }
        Task::Score | Task::RevealScore => {
            let nonce = (task == Task::RevealScore).then_some(NONCE);
            evaluators::Call::score { agreement, deliverable: WORK, assessment, nonce }.into()
        }
        Task::Challenge => disputes::Call::challenge { agreement, incident, circumstances }.into(),
        Task::ClaimCollateral => {
            let interaction = Interaction::Agreement(agreement);
            disputes::Call::complain { interaction, incident, circumstances }.into()
        }
        _ => return None,
    })
}
