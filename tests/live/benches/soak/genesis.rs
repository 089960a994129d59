//! The local network's chain spec, with every dispute already opened by the runtime's own calls.

use crate::plan::{ATTENDED, CROWD, Cast, DAMAGED_CASE, HURRIED_CASE, Plan, account};
use anyhow::{Result, anyhow};
use assize_client::{
    Assessment, CaseId, DAY, Hash, Incident, IncidentType, MINUTE, Moment, RuntimeCall, SECOND, Score,
    Severity, TOKEN, asa::Document, dev, terms_of,
};
use assize_runtime::{
    Agents, Deadlines, Runtime, RuntimeOrigin,
    agreements::{self, Terms, Windows},
    disputes::{self, Rules},
    evaluators,
    investigations::Role,
    parameters::{CASE_RULES, CaseRules},
    traits::Agents as _,
};
use frame_support::{traits::Hooks, weights::WeightMeter};
use serde_json::{Value, json};
use sp_runtime::{BuildStorage, traits::Dispatchable};

/// Stands for each paper of the crowd's cases, which nobody reads.
pub const ITEM: Hash = Hash::repeat_byte(1);
/// The time for a step. It is longer than any fault lasts.
const WINDOW: Moment = 5 * MINUTE;

pub fn spec(plan: Plan) -> Result<Value> {
    let mut genesis = dev::network_genesis();
    let pool = [CROWD.arbitrators, ATTENDED.arbitrators].concat();
    genesis.court.arbitrators = pool.iter().map(|name| (account(name), 100_000 * TOKEN, 5)).collect();
    genesis.investigations.admitted =
        [CROWD, ATTENDED].map(|cast| (Role::Investigator, account(cast.investigator))).into();
    let mut storage = genesis.build_storage().map_err(anyhow::Error::msg)?;
    sp_state_machine::BasicExternalities::execute_with_storage(&mut storage, || open_cases(plan))?;

    let output = assize_live::program("assize-node").args(["spec", "local"]).output()?;
    let mut spec = assize_live::json_of(output);
    let top = &mut spec["genesis"]["raw"]["top"];
    let code = const_hex::encode_prefixed(sp_core::storage::well_known_keys::CODE);
    let wasm = top[&code].take();
    *top = storage
        .top
        .iter()
        .map(|(key, value)| (const_hex::encode_prefixed(key), const_hex::encode_prefixed(value)))
        .collect();
    top[code] = wasm;
    Ok(spec)
}

fn open_cases(plan: Plan) -> Result<()> {
    pallet_timestamp::Now::<Runtime>::put(jiff::Timestamp::now().as_millisecond().unsigned_abs());
    for (cast, other) in [(CROWD, ATTENDED), (ATTENDED, CROWD)] {
        other.court().for_each(|judge| Agents::note_dealing(&account(judge), &account(cast.client)));
    }
    for case in 1..=plan.disputes {
        CaseRules::set(&rules(plan, case));
        open_case(case, plan.cast(case))?;
    }
    Ok(())
}

fn rules(plan: Plan, case: CaseId) -> Rules {
    let mut rules = CASE_RULES;
    let Rules { claim, panel, .. } = &mut rules;
    (claim.investigation.evidence, claim.investigation.analysis) = (DAY, 2 * WINDOW);
    (claim.filing, claim.agent.response, claim.appeal) = (WINDOW, DAY, WINDOW);
    (panel.briefing_window, panel.commit_window, panel.reveal_window) = (WINDOW, WINDOW, WINDOW);
    panel.min_pool = panel.seats.into();
    match case {
        // The halt waits for the draw to be final, which can take a minute while the peers recover from the cut.
        HURRIED_CASE => (panel.briefing_window, panel.commit_window) = (0, 120 * SECOND),
        // The investigator waits for half of this before it gives the log up.
        DAMAGED_CASE if plan.leaves_damage => claim.investigation.analysis = WINDOW,
        _ => {}
    }
    rules
}

/// Takes an agreement from its proposal to a challenge of its score.
fn open_case(id: CaseId, Cast { client, provider, .. }: Cast) -> Result<()> {
    let document = Document::read(include_bytes!("../../../../examples/agreement.json"))?.with([
        ("parties.client.account", json!(account(client))),
        ("parties.provider.account", json!(account(provider))),
        ("parties.evaluator.account", json!(account(dev::EVALUATOR))),
        ("escrow.payment.amount", json!("100")),
    ])?;
    let (parties, terms) = terms_of(&document, Hash::zero())?;
    let (agreement, document, signature) = (id, Hash::from_low_u64_be(id), [0; 64]);
    let terms = Terms { document, windows: Windows { challenge: MINUTE, ..terms.windows }, ..terms };
    let [client_account, provider_account] = parties;
    dispatch(
        client,
        agreements::Call::propose { client: client_account, provider: provider_account, terms, signature },
    )?;
    dispatch(provider, agreements::Call::sign { agreement, document, signature })?;
    dispatch(client, agreements::Call::fund { agreement })?;
    dispatch(provider, agreements::Call::deliver { agreement, deliverable: ITEM })?;
    fire_timers();
    let scores = vec![Score::points(87); 3].try_into().expect("three fit");
    let assessment = Assessment { scores, passes_gates: true, meets_objectives: true, result: ITEM };
    dispatch(
        dev::EVALUATOR,
        evaluators::Call::score { agreement, deliverable: ITEM, assessment, nonce: None },
    )?;
    fire_timers();
    let incident = Incident { kind: IncidentType::ServiceFailure, severity: Severity::High };
    dispatch(client, disputes::Call::challenge { agreement, incident, circumstances: Default::default() })?;
    fire_timers();
    Ok(())
}

fn dispatch(name: &str, call: impl Into<RuntimeCall>) -> Result<()> {
    let outcome = call.into().dispatch(RuntimeOrigin::signed(account(name)));
    outcome.map(drop).map_err(|failure| anyhow!(assize_client::Error::from(failure.error)))
}

fn fire_timers() {
    pallet_timestamp::Now::<Runtime>::mutate(|now| *now += 1);
    Deadlines::on_poll(0, &mut WeightMeter::new());
}
