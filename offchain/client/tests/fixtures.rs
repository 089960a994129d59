//! What earlier releases sealed on the chain and stored in a vault still opens with the same keys.

use assize_client::{
    Assessment, Ballot, Citations, Error, Hash, Interaction, Occasion, Pledge, Purpose, Remedy, Score,
    Signer, TOKEN, Vault, dev, runtime::disputes::Manifest,
};
use codec::{DecodeAll, Encode, MaxEncodedLen};
use serde_json::{Value, json};
use sp_core::Bytes;
use std::fmt::Debug;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures");
const CHAIN: Hash = Hash::repeat_byte(0xa5);

fn sample(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(format!("{FIXTURES}/{name}")).unwrap()).unwrap()
}

fn committer() -> Signer {
    dev::signer("arbitrator7").unwrap()
}

fn assert_opens<T: Encode + DecodeAll + MaxEncodedLen + PartialEq + Debug>(
    name: &str,
    occasion: Occasion,
    content: T,
) {
    let signer = committer();
    let mut fresh = signer.pledge(CHAIN, occasion, &content);
    let nonce = signer.open::<T>(CHAIN, occasion, &fresh).unwrap().1;
    let today = json!({"pledge": Bytes(fresh.encode()), "nonce": nonce});
    println!("{name:?}: {today}");

    let saved = &sample("pledges/v1.json")[name];
    let pledge: Bytes = serde_json::from_value(saved["pledge"].clone()).unwrap();
    let (opened, nonce) =
        signer.open::<T>(CHAIN, occasion, &Pledge::decode_all(&mut &pledge[..]).unwrap()).unwrap();
    assert_eq!((opened, json!(nonce)), (content, saved["nonce"].clone()));
    assert_eq!(*saved, today, "what is sealed has changed, and needs a new version");

    // A backup that does not fit is left out, and its commitment could then never be opened.
    let room = Pledge::max_encoded_len() - Hash::len_bytes() - codec::Compact(112u32).encoded_size();
    assert!(T::max_encoded_len() < room);

    fresh.backup[0] += 1;
    let refusal = signer.open::<T>(CHAIN, occasion, &fresh).unwrap_err();
    assert!(matches!(&refusal, Error::Invalid(it) if it.contains("from a later release")), "{refusal}");
}

#[test]
fn a_sealed_ballot_opens() {
    let ballot = Ballot {
        reasoning: Hash::repeat_byte(3),
        citations: Citations { follows: [6, 300, 0], overrules: 8 },
        ..Ballot::granting(Remedy::Compensation, 400 * TOKEN)
    };
    assert_opens("ballot", Occasion::Vote(Purpose::Merits.of(7), 1), ballot);
}

#[test]
fn a_sealed_rating_opens() {
    assert_opens("rating", Occasion::Rating(Interaction::Agreement(7)), [90u8, 80, 70, 60, 1]);
}

#[test]
fn a_sealed_list_of_exhibits_opens() {
    assert_opens("exhibits", Occasion::Exhibits(7), Manifest { document: Hash::repeat_byte(4), withheld: 2 });
}

#[test]
fn a_sealed_assessment_opens() {
    let scores = vec![Score(8_000), Score(10_000)].try_into().unwrap();
    let assessment =
        Assessment { scores, passes_gates: true, meets_objectives: false, result: Hash::repeat_byte(5) };
    assert_opens("assessment", Occasion::Assessment(7), assessment);
}

/// The item's content, which every one of its grants opens, and who holds those.
fn open_whole(address: &str) -> (Vec<u8>, Vec<&'static str>) {
    let (vault, item) = (Vault::at(format!("{FIXTURES}/vault")), address.parse().unwrap());
    let read =
        |(name, signer): &'static (String, Signer)| Some((signer.read(&vault, item).ok()?, name.as_str()));
    let (mut copies, readers): (Vec<_>, Vec<_>) = dev::cast().iter().filter_map(read).unzip();
    let files = std::fs::read_dir(format!("{FIXTURES}/vault/v1/{address}")).unwrap().count();
    assert_eq!(readers.len() + 1, files);
    (copies.remove(0), readers)
}

#[test]
fn a_vaults_items_open_for_their_readers() {
    let (work, readers) = open_whole("84dc407436b8b48ad4778c82fb28791cf7d2c4b4e4966ecd63cfac09d1ddce69");
    assert_eq!((&work[..], &readers[..2], readers.len()), (&b"The report."[..], &["bob", "charlie"][..], 4));

    let (document, readers) = open_whole("d0a01075bfd494b5617a9105644abfa72949d05da18702c4ad49607b9b20c8bd");
    assert_eq!((document.len(), &readers[..3], readers.len()), (2171, &["alice", "bob", "charlie"][..], 5));
    let document: Value = serde_json::from_slice(&document).unwrap();
    assert_eq!(document["agreement_id"], "asa-2055b076e9c747ebc5912ace163fcc90");
    assert_eq!(document["escrow"]["payment"]["amount"], "40");
}
