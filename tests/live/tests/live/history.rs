//! The node's index of each case's blocks.

use crate::play::*;
use assize_client::{CaseId, Client, runtime::concerns::case_of};
use assize_live::{Dev, Node};

const OPEN: &str = "conflict open bob --type resource --severity high --statement Mine --as alice";

async fn seal(node: &Node, count: usize) -> Client {
    let client = Client::connect(&node.url).await.unwrap();
    for _ in 0..count {
        client.seal().await.unwrap();
    }
    client
}

/// What the index must say, from reading every block.
async fn scan(client: &Client, case: CaseId) -> Vec<u32> {
    let mut numbers = Vec::new();
    for number in 1..=client.state().await.unwrap().number().await.unwrap() {
        let events = client.state_after(number).await.unwrap().events().await.unwrap();
        numbers.extend(events.iter().any(|it| case_of(it) == Some(case)).then_some(number));
    }
    numbers
}

#[tokio::test]
async fn a_history_is_whole_after_the_node_restarts() {
    let folder = tempfile::tempdir().unwrap();
    let node = Node::start(folder.path(), "");
    let mut dev = Dev::at(&node.url);
    let entries = |dev: &Dev| dev.ok("case audit 1")["entries"].as_array().unwrap().clone();
    dev.ok(OPEN);
    seal(&node, 5).await;
    let before = entries(&dev);
    // Nobody asks about these before the stop.
    dev.ok(OPEN);
    dev.ok("conflict nominate 1 --as alice");
    drop(node);

    let node = Node::start(folder.path(), "");
    dev.url = node.url.clone();
    dev.ok("clock advance 1h");
    dev.ok("clock advance 15m");
    let client = seal(&node, 5).await;
    for case in [1, 2] {
        let indexed =
            Vec::from_iter(client.blocks_of(case).await.unwrap().into_iter().map(|(number, _)| number));
        assert!(indexed.len() > 1);
        assert_eq!(indexed, scan(&client, case).await);
    }
    let after = entries(&dev);
    assert!(after.len() > before.len() && after.starts_with(&before));
    assert!(refusal(&dev, "case audit 3").contains("there is no case 3"));
}

#[tokio::test]
async fn a_node_that_pruned_a_block_of_a_case_refuses_its_history() {
    let folder = tempfile::tempdir().unwrap();
    let node = Node::start(folder.path(), "--state-pruning 16");
    let dev = Dev::at(&node.url);
    dev.ok(OPEN);
    seal(&node, 64).await;
    dev.ok("conflict nominate 1 --as alice");
    assert!(refusal(&dev, "case audit 1").contains("prunes no state"));
    dev.ok(OPEN);
    dev.ok("case audit 2");
}
