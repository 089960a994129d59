use crate::play::*;
use assize_client::{
    Actor, Client, TOKEN, Vault,
    asa::Document,
    dev,
    runtime::agreements::{Call, Terms},
};
use assize_live::in_repository;
use serde_json::{Value, json};
use std::fs;

#[test]
fn structural_criteria_run_to_payment_with_no_model_and_the_work_is_then_deleted() {
    let dev = start(&[]);
    fs::copy(in_repository("examples/suppliers.json"), dev.home.path().join("work.json")).unwrap();
    dev.ok("agreement propose structural-agreement.json --as alice --provider bob --set verification.evaluator_count=3");
    dev.ok("agreement sign 1 --as bob");
    dev.ok("agreement fund 1 --as alice");
    let work = dev.ok("agreement deliver 1 work.json --as bob")["deliverable"].clone();
    let results = dev.ok("agreement results 1 --wait --as alice");
    let offline = dev.ok("verify work.json --agreement structural-agreement.json");
    assert_eq!(results.as_array().unwrap().len(), 3);
    assert_eq!(results[0]["composite"], offline["composite"]);
    assert_eq!(results[0]["determination"]["payment_release_percent"], 85);
    dev.ok("clock advance 2h");
    assert_eq!(tokens(&dev.ok("agreement list bob")[0]["paid_to_provider"]), 17.0);

    assert!(can_read(&dev, "alice", &work));
    dev.ok("clock advance 14d");
    let stored = dev.home.path().join("vault/v1").join(&work.as_str().unwrap()[2..]);
    eventually(|| !stored.exists());
    assert_eq!(dev.ok("agreement results 1 --as bob"), results);
}

#[test]
fn a_negotiation_ends_in_a_document_that_both_really_signed() {
    let dev = start(&[]);
    let offer = dev.ok(
        "agreement propose --template research --description Survey. --payment 5 --as alice --provider bob",
    );
    assert_eq!(offer["standing"][1]["track_record"]["graded"], 0);
    assert!(
        refusal(&dev, "agreement counter 1 --payment 6.26 --rationale market_rate --as bob")
            .contains("25% at most")
    );
    let changes = json!({"quality_criteria.dimensions[0].slo.value": 80, "escrow.payment.amount": "6.00"});
    let message =
        json!({"action": "counter", "proposed_changes": changes, "rationale_code": "capability_limit"});
    fs::write(dev.home.path().join("counter.json"), message.to_string()).unwrap();
    assert_eq!(dev.ok("agreement counter 1 --message counter.json --as bob")["status"], "negotiating");
    assert_eq!(dev.ok("agreement offer 1 --as alice")["proposed_changes"], changes);
    assert_eq!(tokens(&dev.ok("agreement sign 1 --as alice")["terms"]["payment"]), 6.0);

    let signed = dev.ok("agreement document 1 --as bob");
    let check = |document: &Value| {
        fs::write(dev.home.path().join("signed.json"), format!("{document:#}")).unwrap();
        dev.run("agreement check signed.json").status.success()
    };
    let changed = |pointer, value: Value| {
        let mut document = signed.clone();
        *document.pointer_mut(pointer).unwrap() = value;
        check(&document)
    };
    assert!(!changed("/escrow/payment/amount", json!("6.01")) && !changed("/agreement_id", json!("asa-2")));
    assert!(!changed("/signatures/client", signed["signatures"]["provider"].clone()));
    assert!(changed("/status", json!("closed")));
    assert!(refusal(&dev, "agreement propose signed.json --as alice").contains("already have an agreement"));
}

#[tokio::test]
async fn an_offer_whose_terms_or_signature_are_not_its_documents_is_not_signed() {
    let dev = start(&["--no-worker"]);
    let client = Client::connect(&dev.url).await.unwrap();
    let alice =
        Actor::new(client.clone(), dev::signer("alice").unwrap(), Vault::at(dev.home.path().join("vault")));
    let document = Document::read(&fs::read(in_repository("examples/agreement.json")).unwrap()).unwrap();
    let document =
        document.with([("parties.provider.account", json!(dev::signer("bob").unwrap().account()))]).unwrap();
    // Each round leaves the document before it in the vault, and free to be named again.
    for (first, payment, cause) in
        [(1, TOKEN, "not those of the agreement's document"), (3, 1_000 * TOKEN, "client's signature")]
    {
        alice.propose(&document).await.unwrap();
        let offer = client.state().await.unwrap().agreement(first).await.unwrap();
        dev.ok(&format!("agreement counter {first} --payment 1100 --rationale market_rate --as bob"));
        let replayed = client.state().await.unwrap().agreement(first).await.unwrap().signatures[1].unwrap();
        let terms = Terms { payment, ..offer.terms };
        let call =
            Call::propose { client: offer.client, provider: offer.provider, terms, signature: replayed };
        client.submit(alice.signer(), call).await.unwrap();
        assert!(refusal(&dev, &format!("agreement sign {} --as bob", first + 1)).contains(cause));
    }
}

#[test]
fn a_failed_gate_pays_nothing_and_the_chain_files_for_the_client() {
    let dev = start(&[]);
    let gates = r#"quality_criteria.quality_gates=[{"condition":"accuracy_gte_90","type":"threshold"}]"#;
    dev.ok(&format!("agreement propose agreement.json --as alice --provider bob --evaluator charlie --payment 900 --set {gates} --set verification.visibility=public"));
    dev.ok("agreement sign 1 --as bob");
    dev.ok("agreement fund 1 --as alice");
    dev.ok("agreement deliver 1 report.txt --as bob");
    assert!(
        refusal(&dev, "agreement score 1 --set accuracy=88 --as charlie").contains("completeness, clarity")
    );
    assert_eq!(dev.ok("agreement score 1 88 80 95 --as charlie")["provider_share"]["amount"], "0");
    assert_eq!(dev.ok("agreement results 1")[0]["determination"]["result"], "FAIL");

    dev.ok("clock advance 2h");
    assert_eq!(dev.ok("case show 1")["finding"]["observed"], "failed_gate");
    assert_eq!(dev.ok("case contest 1 --as bob")["ruling"]["forum"], "automated");
    let panel = seats(&dev.ok("case appeal 1 --as bob")["panel"]);
    assert_eq!(readable(&dev, panel[0]), ["agreement", "deliverable", "verification"]);
    assert!(dev.ok("document export claim 1 --as alice")["claim_hash"].is_string());
}
