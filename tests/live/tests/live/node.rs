use crate::play::*;
use assize_client::{Actor, Client, Error, TOKEN, Vault, dev, runtime::Extrinsic};
use assize_live::{Node, program};
use codec::{Decode, Encode};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use std::net::{TcpListener, TcpStream};

#[test]
fn killing_assize_dev_outright_leaves_no_node() {
    let dev = start(&[]);
    let address = dev.url.trim_start_matches("ws://");
    assert!(TcpStream::connect(address).is_ok());
    kill(Pid::from_raw(dev.id().unwrap() as i32), Signal::SIGKILL).unwrap();
    eventually(|| TcpStream::connect(address).is_err());
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let (taken, home) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let output =
        program("assize").args(["dev", "--port", &port, "--home"]).arg(home.path()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && said.contains("in use"), "{said}");
}

#[test]
fn the_node_must_be_told_which_chain_to_run() {
    let output = program("assize-node").output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("--dev"));
}

#[tokio::test]
async fn calls_that_race_for_one_nonce_all_land_and_then_the_chain_rests() {
    let folder = tempfile::tempdir().unwrap();
    let node = Node::start(folder.path(), "");
    let client = Client::connect(&node.url).await.unwrap();
    let dave = Actor::new(client.clone(), dev::signer("dave").unwrap(), Vault::at(&folder));
    let bob = dev::signer("bob").unwrap().account();
    let funds = async || client.state().await.unwrap().funds(&bob).await.unwrap().free;
    let before = funds().await;
    futures::future::try_join_all([1, 1, 2, 3, 4].map(|amount| dave.transfer(bob.clone(), amount * TOKEN)))
        .await
        .unwrap();
    assert_eq!(funds().await, before + 11 * TOKEN);

    let time = async || client.state().await.unwrap().time().await.unwrap();
    let last_block = time().await;
    tokio::time::sleep(std::time::Duration::from_millis(300)).await;
    assert_eq!(time().await, last_block);
}

#[tokio::test]
async fn a_transaction_that_is_relayed_after_it_landed_gets_its_events_and_runs_no_second_time() {
    let folder = tempfile::tempdir().unwrap();
    let node = Node::start(folder.path(), "");
    let client = Client::connect(&node.url).await.unwrap();
    let [dave, bob] = ["dave", "bob"].map(|name| dev::signer(name).unwrap());
    let funds = async || client.state().await.unwrap().funds(&dave.account()).await.unwrap().free;
    let pay = |value| pallet_balances::Call::transfer_keep_alive { dest: bob.account().into(), value };

    // A second run of the first would be refused, and one of the others would not.
    let mut landed = Vec::new();
    for value in [funds().await / 3 * 2, TOKEN, TOKEN, TOKEN, TOKEN] {
        let events = client.submit(&dave, pay(value)).await.unwrap();
        let block = client.state().await.unwrap().block().await.unwrap();
        let mut all = block.extrinsics.iter().map(|it| Extrinsic::decode(&mut &it.encode()[..]).unwrap());
        landed.push((all.find(|it| it.function == pay(value).into()).unwrap(), events));
    }
    let before = funds().await;
    for (transaction, events) in &landed {
        assert_eq!(client.relay(transaction.clone()).await.unwrap(), *events);
    }
    assert_eq!(funds().await, before);

    let [(first, _), (second, _), ..] = &landed[..] else { unreachable!() };
    let other = Extrinsic::from_parts(first.function.clone(), second.preamble.clone());
    assert!(matches!(client.relay(other).await, Err(Error::NonceTaken)));
}
