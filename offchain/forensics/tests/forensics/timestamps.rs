//! RFC 3161 tokens, as `tests/timestamps/make.sh` has OpenSSL make them.

use crate::support::*;
use assize_forensics::{Basis, MAX_TIMESTAMP_BYTES, Seal, TimestampAuthorities};

const LEDGER: &str = include_str!("../timestamps/ledger.jsonl");
const EVENTS: &str = include_str!("../timestamps/events.jsonl");

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/timestamps/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn check(token: &[u8], texts: &[&str]) -> Result<Seal, String> {
    let mut authorities = TimestampAuthorities::default();
    authorities.trust(&file("root.pem")).unwrap();
    authorities.seal(token, &Vec::from_iter(texts.iter().map(log))).map_err(|error| error.to_string())
}

#[test]
fn a_timestamp_raises_the_records_that_it_covers_to_tier_1() {
    for (name, by_tier) in [
        ("whole.tsr", [4, 0, 0, 3]),
        ("by-ec.tst", [4, 0, 0, 3]),
        ("start.tsr", [2, 0, 0, 5]),
        ("entry.tsr", [3, 0, 0, 4]),
        ("events.tsr", [2, 0, 0, 5]),
    ] {
        let seal = check(&file(name), &[EVENTS, LEDGER]).expect(name);
        assert!(seal.by.starts_with("CN=Test Stamps"), "{name}: {}", seal.by);
        let finding = under(&Basis { seals: vec![seal.clone()], ..Basis::default() }, &[EVENTS, LEDGER]);
        assert_eq!(finding.summary().by_tier, by_tier, "{name}");
        let proofs = finding.summary().sources.iter().filter_map(|it| it.anchor_proof.clone());
        assert_eq!(Vec::from_iter(proofs), [seal], "{name}");

        let stated = Basis::of_finding(json_text(&finding).as_bytes()).unwrap();
        assert_eq!(under(&stated, &[LEDGER, EVENTS]).hash(), finding.hash(), "{name}");
    }
}

#[test]
fn each_pairing_of_curve_and_hash_is_checked_on_a_token_and_on_its_certificate() {
    for bits in [256, 384] {
        for hash in ["sha256", "sha384", "sha512"] {
            let name = format!("p{bits}-{hash}.tsr");
            let mut token = file(&name);
            assert_eq!(check(&token, &[LEDGER]).expect(&name).by, format!("CN=Test Stamps P-{bits}"));

            // A response ends with its signature.
            *token.last_mut().unwrap() ^= 1;
            let refusal = check(&token, &[LEDGER]).expect_err(&name);
            assert!(refusal.contains("signature does not hold"), "{name}: {refusal}");
        }
    }
}

#[test]
fn a_token_is_refused_with_its_cause() {
    for (name, cause) in [
        ("forged.tsr", "does not chain to a trusted authority"),
        ("by-server.tst", "not for time-stamping"),
        ("by-plain.tst", "not for time-stamping"),
        ("expired.tsr", "not valid at the time"),
        ("sha1.tsr", "a hash other than"),
        ("p521.tsr", "not supported: the key type or curve 1.3.132.0.35"),
        ("bare.tsr", "does not hold its signer's certificate"),
        ("rejected.tsr", "the authority refused"),
        ("events.tsr", "covers none of these logs"),
        ("root.pem", "not an RFC 3161 response"),
    ] {
        let refusal = check(&file(name), &[LEDGER]).expect_err(name);
        assert!(refusal.contains(cause), "{name}: {refusal}");
    }
    assert!(check(&vec![0; MAX_TIMESTAMP_BYTES + 1], &[LEDGER]).unwrap_err().contains("limit"));
}

#[test]
fn no_authority_is_trusted_by_default() {
    let mut authorities = TimestampAuthorities::default();
    assert!(authorities.trust(LEDGER.as_bytes()).unwrap_err().to_string().contains("not a certificate"));
    let refusal = authorities.seal(&file("whole.tsr"), &[log(LEDGER)]).unwrap_err();
    assert!(refusal.to_string().contains("trusted authority"), "{refusal}");
}

#[test]
fn a_log_that_was_changed_or_cut_since_is_not_covered() {
    let cut: String = LEDGER.split_inclusive('\n').take(2).collect();
    for text in [LEDGER.replace(r#""data":"a""#, r#""data":"z""#), cut] {
        for name in ["whole.tsr", "entry.tsr"] {
            assert!(check(&file(name), &[&text]).unwrap_err().contains("covers none"), "{name}");
        }
    }
}

#[test]
fn no_change_to_a_token_makes_it_say_something_else() {
    let token = file("by-ec.tst");
    let said = |seal: Seal| (seal.by, seal.at, seal.head);
    let original = said(check(&token, &[LEDGER]).unwrap());
    let mut refusals = String::new();
    for at in (0..token.len()).step_by(3) {
        let mut changed = token.clone();
        changed[at] ^= 1;
        match check(&changed, &[LEDGER]) {
            Ok(seal) => assert_eq!(said(seal), original, "byte {at}"),
            Err(refusal) => refusals += &refusal,
        }
        assert!(check(&token[..at], &[LEDGER]).is_err(), "{at} bytes");
    }
    assert!(refusals.contains("not what was signed") && refusals.contains("signature does not hold"));
}
