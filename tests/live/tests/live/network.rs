//! A live chain, founded as docs/roles/operators.md says.

use assize_client::{Client, Signer, dev, genesis::keys_in_hex};
use assize_live::{Dev, Node, json_of, program};
use assize_runtime::parameters::LONGEST_GAP;
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use serde_json::{Value, json};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Output,
    time::Duration,
};

struct Founding {
    operator: Dev,
    /// Each node's folder and public keys. The fifth is not a validator at first.
    nodes: Vec<(PathBuf, String)>,
    member: String,
}

impl Founding {
    fn new() -> Self {
        let operator = Dev::at("ws://127.0.0.1:1");
        let make = |number: u8| {
            let folder = operator.home.path().join(number.to_string());
            (folder.clone(), keys_in(&folder)["keys"].as_str().unwrap().to_owned())
        };
        let nodes = (0..5).map(make).collect();
        let member = operator.ok("account new founder")["account"].as_str().unwrap().into();
        Self { operator, nodes, member }
    }

    fn arguments(&self) -> String {
        let validators: String =
            self.nodes[..4].iter().map(|(_, keys)| format!(" --validator {keys}")).collect();
        format!("spec live --name Test --council {0} --fund {0}=1000{validators}", self.member)
    }

    fn spec(&self, change: impl FnOnce(&mut Value)) -> String {
        let mut spec = json_of(node(&self.arguments()));
        change(&mut spec);
        let file = self.operator.home.path().join("spec.json");
        fs::write(&file, spec.to_string()).unwrap();
        file.display().to_string()
    }
}

fn node(words: &str) -> Output {
    program("assize-node").args(words.split_whitespace()).output().unwrap()
}

fn keys_in(folder: &Path) -> Value {
    json_of(node(&format!("keys --base-path {}", folder.display())))
}

#[track_caller]
fn assert_refused(output: Output, cause: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && said.contains(cause), "{said}");
}

async fn launch(spec: &str, folders: &[(PathBuf, String)]) -> Vec<Node> {
    let (mut nodes, mut peers) = (Vec::new(), String::new());
    for (folder, _) in folders {
        let node = Node::launch(folder, &format!("--chain {spec} --validator --port 0 {peers}"));
        peers += &format!(
            " --reserved-nodes {}",
            Client::connect(&node.url).await.unwrap().peer_address().await.unwrap()
        );
        nodes.push(node);
    }
    nodes
}

async fn finalize(client: &Client, blocks: u32) {
    let goal = client.state().await.unwrap().number().await.unwrap() + blocks;
    let reached = client.wait_for(async |state| Ok((state.number().await? >= goal).then_some(())));
    tokio::time::timeout(Duration::from_secs(120), reached).await.expect("finality has stopped").unwrap();
}

#[test]
fn a_live_chain_takes_no_well_known_key_no_sudo_and_no_clock() {
    let founding = Founding::new();
    let (folder, keys) = &founding.nodes[0];
    assert_eq!(keys_in(folder)["keys"], *keys);
    let (alice, stranger) = (dev::signer("alice").unwrap().account(), Signer::generate().0.account());
    for (more, cause) in [
        (format!("--fund {alice}=5"), "//Alice"),
        (format!("--validator {}", keys_in_hex(&dev::validator_keys("two"))), "//Two"),
        (format!("--validator {keys}"), "same key"),
        (format!("--council {stranger}"), "needs funds"),
    ] {
        assert_refused(node(&format!("{} {more}", founding.arguments())), cause);
    }

    // With its input closed, a node that does start stops at once, and successfully.
    let run = |spec: String, more: &str| {
        node(&format!(
            "--chain {spec} --base-path {} --port 0 --rpc-port 0 --no-prometheus --stop-with-stdin {more}",
            folder.display()
        ))
    };
    let hex = |bytes: &[u8]| const_hex::encode_prefixed(bytes);
    let sudo = hex(&pallet_sudo::Key::<assize_runtime::Runtime>::hashed_key());
    let pace = hex(&assize_runtime::deadlines::CurrentPace::<assize_runtime::Runtime>::hashed_key());
    let with_sudo = founding.spec(|spec| spec["genesis"]["raw"]["top"][sudo] = hex(stranger.as_ref()).into());
    assert_refused(run(with_sudo, ""), "sudo key");
    let on_demand =
        founding.spec(|spec| _ = spec["genesis"]["raw"]["top"].as_object_mut().unwrap().remove(&pace));
    assert_refused(run(on_demand, ""), "clock");
    let relabelled = founding.spec(|spec| spec["genesis"] = json_of(node("spec local"))["genesis"].clone());
    assert_refused(run(relabelled, ""), "anyone can use");
    assert_refused(run(founding.spec(|_| ()), "--alice"), "//Alice");
    assert_refused(run(founding.spec(|_| ()), "--dev"), "--dev");
}

#[tokio::test]
async fn a_live_chain_finalizes_and_replaces_a_validator_and_does_not_count_a_halt() {
    let mut founding = Founding::new();
    let spec = founding.spec(|_| ());
    let mut nodes = launch(&spec, &founding.nodes).await;
    founding.operator.url = nodes[4].url.clone();
    let (operator, client) = (&founding.operator, Client::connect(&nodes[4].url).await.unwrap());
    finalize(&client, 1).await;
    assert_refused(operator.run("clock advance 1d"), "dev chain");
    assert_refused(operator.run("account transfer bob 10 --as founder"), "//Bob");

    let remark = frame_system::Call::remark { remark: Vec::new() }.into();
    let refusal = client.broadcast(&dev::signer("alice").unwrap(), [remark]).await.unwrap_err();
    assert!(refusal.to_string().contains("//Alice"), "{refusal}");

    let keys = |number: usize| &founding.nodes[number].1;
    operator.ok(&format!("admin replace-validator {} {} --as founder", keys(0), keys(4)));
    assert_eq!(operator.ok("admin show")["validators"], json!([1, 2, 3, 4].map(keys)));
    // Of the first four only two are left, so finality now needs the newcomer.
    nodes.drain(..2);
    finalize(&client, 4).await;

    let before = client.state().await.unwrap().timestamp().await.unwrap();
    nodes.clear();
    tokio::time::sleep(Duration::from_millis(LONGEST_GAP)).await;
    let nodes = launch(&spec, &founding.nodes[2..]).await;
    let client = Client::connect(&nodes[0].url).await.unwrap();
    finalize(&client, 3).await;
    let state = client.state().await.unwrap();
    let after = state.timestamp().await.unwrap();
    let counted = state.time_between(before, after).await.unwrap();
    assert!(counted > 0 && after - before - counted > LONGEST_GAP / 2, "{counted} of {}", after - before);
}

#[tokio::test]
async fn a_reserved_peer_is_asked_again_after_a_request_to_it_has_timed_out() {
    const PAST_THE_SDKS_TIMEOUT: Duration = Duration::from_secs(23);
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let author = Node::launch(folders[0].path(), "--chain local --alice --port 0");
    let at_author = Client::connect(&author.url).await.unwrap();
    let peer = at_author.peer_address().await.unwrap();
    let follower =
        Node::launch(folders[1].path(), &format!("--chain local --port 0 --reserved-nodes {peer}"));
    let at_follower = Client::connect(&follower.url).await.unwrap();
    let signal = |node: &Node, signal| kill(Pid::from_raw(node.id() as i32), signal).unwrap();
    let has_block = async |client: &Client, number| {
        for _ in 0..600 {
            if client.state_after(number).await.is_ok() {
                return true;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        false
    };
    assert!(has_block(&at_follower, 1).await);

    // The follower hears of the next block only once the author can no longer send it.
    let next = at_author.best_state().await.unwrap().number().await.unwrap() + 1;
    assert!(has_block(&at_follower, next - 1).await);
    signal(&follower, Signal::SIGSTOP);
    let is_authored = has_block(&at_author, next).await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    signal(&author, Signal::SIGSTOP);
    signal(&follower, Signal::SIGCONT);
    tokio::time::sleep(PAST_THE_SDKS_TIMEOUT).await;
    let was_missed = at_follower.state_after(next).await.is_err();
    signal(&author, Signal::SIGCONT);
    assert!(is_authored && was_missed, "no request failed");
    assert!(has_block(&at_follower, next + 1).await, "the follower never caught up");
}
