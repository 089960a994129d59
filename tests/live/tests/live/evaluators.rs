use crate::play::*;
use assize_live::Dev;
use serde_json::Value;

fn deliver(dev: &Dev, options: &str) -> Value {
    let id = &dev.ok(&format!("agreement propose agreement.json --as alice --provider bob {options}"))["id"];
    dev.ok(&format!("agreement sign {id} --as bob"));
    dev.ok(&format!("agreement fund {id} --as alice"));
    dev.ok(&format!("agreement deliver {id} report.txt --as bob"))
}

#[test]
fn work_that_no_worker_can_measure_is_declined_and_goes_to_a_panel() {
    let dev = start(&[]);
    deliver(&dev, "");
    eventually(|| dev.ok("agreement show 1")["status"] == "disputed");
    let agreement = dev.ok("agreement show 1");
    let states: Vec<_> = agreement["evaluation"]["seats"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["state"]["declined"])
        .collect();
    assert_eq!(states, ["unable"; 3]);
    let panel = seats(&dev.ok("case contest 1 --as bob")["panel"]);
    assert_eq!([panel[0], "alice"].map(|name| readable(&dev, name)), [["agreement", "deliverable"]; 2]);
}

#[test]
fn evaluators_who_never_get_the_work_say_so_and_it_earns_nothing() {
    let mut dev = start(&["--no-worker"]);
    deliver(&dev, "");
    std::fs::remove_dir_all(dev.home.path().join("vault")).unwrap();
    dev.restart(&[]);
    eventually(|| {
        std::fs::read_to_string(dev.home.path().join("dev.log")).unwrap().contains("will try again")
    });
    assert_eq!(dev.ok("agreement show 1")["status"], "delivered");
    dev.ok("clock advance 31m");
    eventually(|| dev.ok("agreement show 1")["appraisal"] == "withheld");
    assert_eq!(dev.ok("agreement show 1")["provider_share"]["amount"], "0");
}

#[test]
fn a_newcomer_is_admitted_chosen_by_both_and_put_out_by_a_canary() {
    let dev = start(&["--no-worker"]);
    assert_eq!(dev.ok("evaluator enrol research --fee 0.5 --as dave")["is_qualified"], false);
    assert_eq!(dev.ok("admin admit-evaluator dave --as alice")["is_qualified"], true);
    dev.ok("admin set-canary report.txt 20 20 20 --as alice");

    dev.ok("agreement propose agreement.json --as alice --provider bob --evaluator mutual");
    dev.ok("agreement sign 1 --as bob");
    dev.ok("agreement fund 1 --as alice");
    assert_eq!(["alice", "bob"].map(|name| due(&dev, name)), [["nominate_evaluators"], ["deliver"]]);
    dev.ok("agreement nominate 1 evaluator1 dave --as alice");
    dev.ok("agreement nominate 1 dave --as bob");
    dev.ok("agreement deliver 1 report.txt --as bob");
    dev.ok("agreement score 1 88 80 95 --as dave");

    assert_eq!(dev.ok("admin reveal-canary 1 20 20 20 --as alice")[0]["has_passed"], false);
    assert_eq!(dev.ok("evaluator show dave")["is_qualified"], false);
    assert_eq!(dev.ok("evaluator list research").as_array().unwrap().len(), 5);
}
