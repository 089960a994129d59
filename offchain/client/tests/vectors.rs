//! The vectors that the TypeScript kit is checked against are what this SDK gives.

use assize_client::{
    Ballot, Citations, FaultSplit, Hash, Occasion, Orders, Purpose, Remedy, Signer, TOKEN, Tokens, Vote, dev,
};
use serde_json::{Value, json};

fn vote(voter: &Signer, purpose: Purpose, case: u64, round: u8, ballot: Ballot) -> Value {
    let (genesis, occasion) = (Hash::repeat_byte(round ^ 0xa5), Occasion::Vote(purpose.of(case), round));
    let pledge = voter.pledge(genesis, occasion, &ballot);
    let (_, nonce) = voter.open::<Ballot>(genesis, occasion, &pledge).unwrap();
    json!({
        "voter": {"address": voter.account(), "papersKey": voter.papers_key()},
        "genesis": genesis,
        "panel": {"case": case.to_string(), "purpose": format!("{purpose:?}")},
        "round": round,
        "ballot": {
            "vote": format!("{:?}", ballot.vote),
            "fault": ballot.fault,
            "remedy": format!("{:?}", ballot.remedy),
            "award": ballot.award.to_string(),
            "reasoning": ballot.reasoning,
            "citations": ballot.citations,
            "orders": ballot.orders,
        },
        "nonce": nonce,
        "commitment": pledge.commitment,
        "backup": sp_core::Bytes(pledge.backup.into()),
    })
}

fn vectors() -> Value {
    let dev_accounts = ["alice", "reviewer", "principal4", "arbitrator60"].map(|name| {
        let (signer, path) = (dev::signer(name).unwrap(), format!("//{}", dev::junction(name)));
        json!({"name": name, "path": path, "address": signer.account(), "papersKey": signer.papers_key()})
    });
    let seated = dev::signer("arbitrator7").unwrap();
    let stranger = Signer::from_secret(&format!("0x{}", "07".repeat(32))).unwrap();
    let split = Ballot {
        vote: Vote::Split,
        fault: FaultSplit::between(10, 60).unwrap(),
        reasoning: Hash::from_low_u64_be(0x0102_0304),
        citations: Citations { follows: [6, 300, 0], overrules: 8 },
        orders: Orders { hours: [0, 8, 300, 0, 0, 0, 0, 0], expires_after_days: 90 },
        ..Ballot::granting(Remedy::Compensation, 400 * TOKEN)
    };
    let abstention =
        Ballot { vote: Vote::Abstain, fault: FaultSplit::NOBODY, ..Ballot::granting(Remedy::NoAction, 0) };
    let votes = [
        vote(&seated, Purpose::Merits, 1, 0, split),
        vote(&seated, Purpose::Relief, 70_000, 2, abstention),
        vote(&stranger, Purpose::ALL[2], u64::MAX, 255, Ballot::granting(Remedy::HumanEscalation, u128::MAX)),
    ];
    let amounts = [0, 1, TOKEN, 25 * TOKEN / 2, 1_000_000 * TOKEN + 10, u64::MAX.into()]
        .map(|units| json!({"units": units.to_string(), "text": Tokens(units).to_string()}));
    let not_amounts = ["", ".", "1,000", "-1", "+1", "1e3", "1.2.3", "0.0000000000001", &"9".repeat(30)];
    assert!(not_amounts.iter().all(|text| text.parse::<Tokens>().is_err()));
    json!({"devAccounts": dev_accounts, "votes": votes, "amounts": amounts, "notAmounts": not_amounts})
}

#[test]
fn the_kits_vectors_are_what_rust_gives() {
    let saved: Value = serde_json::from_str(include_str!("../../../console/kit/test/vectors.json")).unwrap();
    let own = vectors();
    assert!(saved == own, "console/kit/test/vectors.json should be:\n{own:#}");
}
