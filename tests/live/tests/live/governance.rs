//! The council at work, on a dev chain, where a step takes no time.

use crate::play::*;
use assize_client::Client;
use assize_live::program;
use std::fs;

#[test]
fn a_council_of_three_carries_one_motion_and_rejects_another() {
    let dev = start(&["--no-worker"]);
    assert_eq!(dev.ok("admin set-council alice bob charlie --as alice")["status"], "enacted");
    let change = "admin set-rules panel.seats=5 claim.appeal=7d prices.filing_bond=12.5";
    let pending = dev.ok(&format!("{change} --as alice"));
    assert_eq!((&pending["ayes"], &pending["needed"]), (&1.into(), &2.into()));
    assert_eq!(dev.ok(&format!("{change} --as alice")), pending);
    let effect = dev.ok("admin motions")[0]["effect"].to_string();
    assert!(
        effect.contains("claim.appeal from 14d to 7d") && effect.contains("panel.seats from 3 to 5"),
        "{effect}"
    );
    assert_eq!(dev.ok("admin rules")["panel"]["seats"], 3);
    assert!(refusal(&dev, &format!("{change} --as dave")).contains("NotMember"));
    assert_eq!(dev.ok(&format!("{change} --as bob"))["status"], "enacted");
    assert_eq!(tokens(&dev.ok("admin rules")["prices"]["filing_bond"]), 12.5);

    let motion = &dev.ok("admin appoint-adjudicator bob --as bob")["motion"];
    assert_eq!(dev.ok(&format!("admin reject {motion} --as alice"))["status"], "pending");
    assert_eq!(dev.ok(&format!("admin reject {motion} --as charlie"))["status"], "rejected");
    assert_eq!(dev.ok("admin motions"), serde_json::json!([]));
}

#[test]
fn what_could_not_be_enacted_is_not_put_to_the_vote() {
    let dev = start(&["--no-worker"]);
    dev.ok("admin set-council alice bob --as alice");
    for (words, cause) in [
        ("set-rules panel.seats=4", "odd"),
        ("set-rules panel.seat=5", "no such rule"),
        ("set-rules claim.appeal=7", "14d"),
        ("add-validator 0x12", "mistyped"),
        ("upgrade terms.txt", "FailedToExtractRuntimeVersion"),
        ("approve 7", "no open motion 7"),
    ] {
        let said = refusal(&dev, &format!("admin {words} --as alice"));
        assert!(said.contains(cause), "{words}: {said}");
    }
    fs::write(
        dev.home.path().join("same.wasm"),
        program("assize-node").arg("runtime").output().unwrap().stdout,
    )
    .unwrap();
    assert!(refusal(&dev, "admin upgrade same.wasm --as alice").contains("spec_version must be higher"));
    assert_eq!(dev.ok("admin motions"), serde_json::json!([]));
}

#[tokio::test]
async fn a_case_ends_after_the_runtime_is_replaced_between_commit_and_reveal() {
    let target = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let next = assize_wasm::build("assize-runtime", &["next_version"], target).unwrap();
    let dev = start(&[]);
    fs::copy(next, dev.home.path().join("next.wasm")).unwrap();
    dev.ok("admin set-council alice bob --as alice");
    challenge(&dev);
    eventually(|| !dev.ok("case show 1")["finding"].is_null());
    let panel = contest(&dev);
    panel.iter().for_each(|arbitrator| commit(&dev, arbitrator, 400));
    // The worker that was started before the upgrade must sign for the new version too.
    dev.ok("agreement propose agreement.json --as dave --provider bob --evaluator charlie");

    assert_eq!(dev.ok("admin upgrade next.wasm --as alice")["status"], "pending");
    assert_eq!(dev.ok("admin upgrade next.wasm --as bob")["status"], "enacted");
    panel.iter().for_each(|arbitrator| _ = dev.ok(&format!("arbitrator reveal 1 --as {arbitrator}")));
    ["alice", "bob"].iter().for_each(|party| _ = dev.ok(&format!("case waive 1 --as {party}")));
    // The award, and half of the 8 in fees.
    assert_eq!(tokens(&dev.ok("case show 1")["paid"]), 404.0);

    for step in [
        "sign 2 --as bob",
        "fund 2 --as dave",
        "deliver 2 report.txt --as bob",
        "score 2 88 80 95 --as charlie",
    ] {
        dev.ok(&format!("agreement {step}"));
    }
    dev.ok("case challenge 2 --as dave --severity high");
    dev.ok("case evidence 2 run.json --as bob");
    eventually(|| !dev.ok("case show 2")["finding"].is_null());

    let state = Client::connect(&dev.url).await.unwrap().state().await.unwrap();
    let last = frame_system::LastRuntimeUpgrade::<assize_runtime::Runtime>::hashed_key();
    let upgrade: frame_system::LastRuntimeUpgradeInfo = state.read(&last).await.unwrap().unwrap();
    assert_eq!(upgrade.spec_version.0, assize_runtime::VERSION.spec_version + 1);
}
