use crate::play::*;
use assize_client::{Ballot, Client, Hash, Purpose, Remedy, dev, runtime::court};
use assize_live::Dev;
use std::fs;

/// No block is sealed, so not even a fee is paid, and the vault gains nothing.
#[track_caller]
fn assert_refused(dev: &Dev, command: &str, cause: &str) {
    let snapshot =
        || (dev.ok("clock show"), fs::read_dir(dev.home.path().join("vault/v1")).map(Iterator::count).ok());
    let before = snapshot();
    let output = dev.run(command);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && output.stdout.is_empty() && said.contains(cause),
        "{command}: {said}"
    );
    assert_eq!(snapshot(), before, "{command}");
}

#[tokio::test]
async fn a_refused_command_names_its_cause_and_changes_nothing() {
    let dev = start(&["--no-worker"]);
    let log = fs::read(dev.home.path().join("run.json")).unwrap();
    fs::write(dev.home.path().join("cut.json"), &log[..log.len() / 2]).unwrap();
    dev.ok("account new key");
    score(&dev);
    dev.ok(
        "agreement propose agreement.json --as alice --provider bob --evaluator charlie --payment 2000000",
    );
    dev.ok("agreement sign 2 --as bob");
    dev.ok("case challenge 1 --as alice");
    for (command, cause) in [
        ("agreement fund 2 --as alice", "too little free money"),
        ("account register --as key", "too little money to pay the transaction fee"),
        ("account transfer bob 2000000 --as dave", "the account has only"),
        ("agreement deliver 2 /dev/null --as bob", "is empty"),
        ("worker --as bob --decide absent.py", "cannot find absent.py"),
        ("dev --port 0", "already running"),
        ("agreement fund 2 --as bob", "Only the agreement's client"),
        ("agreement fund 1 --as alice", "not waiting for funds"),
        ("agreement fund 2", "--as NAME"),
        ("agreement fund 2 --as mallory", "not a dev account"),
        ("agreement show 9", "there is no agreement 9"),
        ("agreement deliver 2 run.json --as bob", "not waiting for a delivery"),
        (
            "agreement propose agreement.json --as alice --provider bob --evaluator bob --payment 1",
            "evaluator is a party",
        ),
        ("agreement propose terms.txt --as alice --provider bob", "terms.txt: it is not a JSON object"),
        ("agreement propose agreement.json --as alice", "parties.client.account"),
        (
            "agreement propose agreement.json --as alice --provider bob --set escrow.payment.currency=USDC",
            "Nothing is converted",
        ),
        (
            "agreement propose agreement.json --as alice --provider bob --set escrow.binding.type=erc8183",
            "another system",
        ),
        (
            "agreement propose agreement.json --as alice --provider bob --set expires_at=2026-01-01T00:00:00Z",
            "expires_at has passed",
        ),
        ("agreement propose agreement.json --as alice --provider bob --set asa_version=2.0.0", "reads 1.x"),
        (
            "agreement propose --template review --description This. --as alice --provider bob",
            "state a price",
        ),
        (
            "agreement propose agreement.json --as alice --provider bob --set verification.evaluator_cuont=3",
            "is no field",
        ),
        (
            "agreement propose agreement.json --as alice --provider bob --set verification.evaluator_fee=0.99",
            "0 are qualified",
        ),
        ("agreement score 1 88 80 95 --as charlie", "already given its result"),
        ("agreement score 1 88 80 95 --as dave", "called to score"),
        ("agreement document 1 --as dave", "has not been handed to this account"),
        ("agreement results 1", "cannot read charlie's result"),
        ("case evidence 1 run.json --as dave", "Only the party whose logs are not"),
        ("case evidence 1 run.json --redact 0=Mine. --as alice", "only the logs under investigation"),
        ("case evidence 1 cut.json --as bob", "cut.json"),
        ("case evidence 1 terms.txt --as bob", "terms.txt"),
        ("case evidence 1 absent.json --as bob", "absent.json"),
        ("case file 1 --as alice --statement Early.", "not waiting for a claim"),
        ("admin appoint-adjudicator bob --as bob", "Council.NotMember"),
        ("account new key", "exists"),
        ("case complain --agreement 1 --as alice", "an interaction that has ended"),
        ("case plead 1 run.json --as bob", "not a Chain of Consciousness"),
        ("case exhibits 1 run.json --as bob", "one --summary for each file"),
        ("case offer 1 --terms Peace. --as bob", "not been filed yet"),
        ("conflict open bob --type critical --statement Mine. --as alice", "resource_conflict"),
        (
            "conflict open bob --type resource --severity critical --statement Mine. --as alice",
            "needs evidence",
        ),
        ("conflict acknowledge 1 --as bob", "the case is a claim"),
        ("reputation rate --agreement 1 90 90 --as alice", "five scores"),
        ("precedent search oops", "data_loss"),
        ("liability pay 1 --as bob", "no such unpaid debt"),
        ("account claim-identity did:web: --as bob", "An identifier is"),
        ("clock advance 500000w", "1,000 years"),
    ] {
        assert_refused(&dev, command, cause);
    }

    dev.ok("case evidence 1 run.json --as bob");
    assert_refused(&dev, "case investigate 1 --as bob", "Only the investigator");
    dev.ok("case investigate 1 --as ferdie");
    assert_refused(&dev, "case finding 1 --as dave", "has not been handed to this account");
    let panel = contest(&dev);
    let commit_as = |who| {
        format!("arbitrator commit 1 --as {who} --vote split --respondent-fault 50 --reasons No. --award")
    };
    assert_refused(&dev, &format!("{} 851", commit_as(panel[0])), "larger than the claim");
    assert_refused(&dev, &format!("{} 1", commit_as("dave")), "no seat on this panel");
    commit(&dev, panel[0], 400);
    assert_refused(&dev, &format!("arbitrator reveal 1 --as {}", panel[0]), "Reveals are not open");
    assert_refused(&dev, &format!("arbitrator reveal 1 --as {}", panel[1]), "no unopened commitment");
    panel[1..].iter().for_each(|arbitrator| commit(&dev, arbitrator, 400));

    let ballot = Ballot::granting(Remedy::Compensation, 1);
    let client = Client::connect(&dev.url).await.unwrap();
    let wrong = client
        .submit(
            &dev::signer(panel[0]).unwrap(),
            court::Call::reveal { panel: Purpose::Merits.of(1), ballot, nonce: Hash::zero() },
        )
        .await;
    assert!(wrong.unwrap_err().to_string().contains("do not match this seat's commitment"));
    dev.ok(&format!("arbitrator reveal 1 --as {}", panel[0]));
}
