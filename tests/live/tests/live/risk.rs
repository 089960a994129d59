//! Risk on the real node: the off-chain worker, the runtime API, the index, and exports scored again.

use crate::play::refusal;
use assize_client::{Client, DAY, dev, risk::day_of};
use assize_live::{Dev, in_repository};
use serde_json::{Value, json};
use std::{fs, time::Duration};

/// Waits until the worker has published the day's profile, and returns its score.
async fn published(client: &Client, name: &str) -> u16 {
    let agent = dev::signer(name).unwrap().account();
    let todays = client.wait_for(async |state| {
        let today = day_of(state.time().await?);
        Ok(state.published_risk(&agent).await?.filter(|profile| profile.day == today))
    });
    tokio::time::timeout(Duration::from_secs(60), todays).await.unwrap().unwrap().overall
}

#[tokio::test]
async fn a_ruling_is_explained_bounds_an_agreement_and_fades() {
    let dev = Dev::start(&["--seed", "panel"]);
    let bob = dev.ok("risk show bob");
    let score = bob["risk_score"]["overall"].as_u64().unwrap();
    assert_eq!([&bob["entries"][0]["reference"], &bob["risk_score"]["trend"]], ["case 1", "degrading"]);
    assert!(score > 400 && bob["entries"][0]["overall_without"] == 0, "{bob}");

    // Whoever is given the case's records comes to the chain's figures with no chain.
    for kind in ["claim", "decision"] {
        fs::write(dev.home.path().join(kind), dev.ok(&format!("document export {kind} 1")).to_string())
            .unwrap();
    }
    // A document's case ages from its decision, and the chain's from when that became final.
    let decision = dev.ok("document export decision 1");
    let [agent, day, severity] =
        [&bob["subject"]["agent_id"], &decision["timestamp"], &bob["entries"][0]["severity"]]
            .map(|it| it.as_str().unwrap());
    let at = format!("{}T23:59:59Z", &day[..10]);
    let again =
        dev.ok(&format!("risk compute claim decision --agent {agent} --at {at} --severity {severity}"));
    assert_eq!(
        [&again["risk_score"]["overall"], &again["actuarial_outputs"]],
        [&json!(score), &bob["actuarial_outputs"]]
    );

    fs::copy(in_repository("examples/agreement.json"), dev.home.path().join("offer.json")).unwrap();
    let propose = |most: u64| {
        format!(
            "agreement propose offer.json --as alice --provider bob --set agreement_id=risky --max-risk {most}"
        )
    };
    assert!(refusal(&dev, &propose(score - 10)).contains("TooRisky"));
    assert!(refusal(&dev, &propose(1001)).contains("parties.provider.max_risk_score"));
    assert_eq!(dev.ok(&propose(score))["standing"][1]["risk"]["overall"], score);

    let client = Client::connect(&dev.url).await.unwrap();
    client.advance_time(100 * DAY).await.unwrap();
    let faded = published(&client, "bob").await;
    let bob = dev.ok("risk show bob");
    assert!(u64::from(faded) < score - 50 && bob["risk_score"]["overall"] == faded, "{bob}");
    assert_eq!(bob["movement"].as_array().unwrap().last().unwrap()["overall"], faded);
}

#[test]
fn the_index_is_the_same_whether_followed_rebuilt_damaged_or_from_another_chain() {
    let dev = Dev::start(&["--no-worker", "--seed", "panel"]);
    let score = dev.ok("risk show bob")["risk_score"]["overall"].clone();
    assert_eq!(dev.ok("risk population")["summary"]["max_score"], score);
    dev.ok("risk classify --as bob --type coding --model 4.1-mini");
    dev.ok("risk classify --as alice --type buyer");
    fs::write(dev.home.path().join("note"), "a dealing").unwrap();
    dev.ok("receipt issue note --with bob --as alice");
    dev.ok("receipt sign 1 --as bob");

    let followed = dev.ok("risk population");
    let column = |table: &str, name: &str| {
        Value::from_iter(followed[table].as_array().unwrap().iter().map(|it| it[name].clone()))
    };
    assert_eq!(column("type", "name"), json!(["buyer", "coding"]));
    assert_eq!(column("operator", "agents"), json!([1, 1]));
    assert_eq!(
        (column("pairs", "incidents"), column("pairs", "provider_type")),
        (json!([1, 0]), json!([null, "coding"]))
    );
    let csv = String::from_utf8(dev.run("risk population --csv model").stdout).unwrap();
    assert!(csv.contains(&format!("\n'4_1_mini,1,{score},1,1,")), "{csv}");

    assert_eq!(dev.ok("risk population --rebuild"), followed);
    let file = dev.home.path().join("risk.index");
    let whole = fs::read(&file).unwrap();
    let mut damaged = whole.clone();
    *damaged.last_mut().unwrap() ^= 1;
    fs::write(&file, damaged).unwrap();
    assert_eq!(dev.ok("risk population"), followed);

    let other = Dev::start(&["--no-worker", "--seed", "paid,settlement,appeal"]);
    other.ok("risk show bob");
    fs::write(other.home.path().join("risk.index"), whole).unwrap();
    assert_eq!(other.ok("risk population")["type"][0]["name"], Value::Null);
}
