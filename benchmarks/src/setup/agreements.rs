//! An agreement between [`client`] and [`provider`] at each stage, and a receipt.

use super::*;
use assize_runtime::{Agreements, Evaluators, agreements, evaluators, traits::Evaluation};

/// An agreement's terms.
pub type Terms = agreements::Terms<AccountId>;

/// The price of the work.
pub const PAYMENT: Balance = 10_000 * TOKEN;
/// The chain keeps signatures on documents, and cannot check them.
pub const SIGNATURE: [u8; 64] = [1; 64];

/// The longest terms that one named evaluator scores. They differ for each new agreement.
pub fn terms() -> Terms {
    let tier = |place| {
        let points = 90 - 10 * place as u8;
        Tier { from: Score::points(points), percent: Score::points(points) }
    };
    let limit = Some(1_000);
    Terms {
        document: hash(agreements::LastId::<Runtime>::get()),
        service: Service::Research,
        payment: PAYMENT,
        collateral: PAYMENT / 10,
        rubric: Rubric {
            weights: full(|_| Rubric::WHOLE / MAX_DIMENSIONS),
            method: Method::GeometricMean,
            pass_mark: Score::points(75),
        },
        release: Release::Tiered(full(tier)),
        has_noise: true,
        is_dynamic: true,
        evaluation: Evaluation {
            named: Some(agent("named", 0)),
            backup: Some(agent("named", 1)),
            selection: Selection::default(),
            count: 1,
            fee: 2 * TOKEN,
            min_evaluations: 0,
            max_consecutive: Some(u8::MAX),
            canary_interval: Some(1),
        },
        timeout_action: TimeoutAction::default(),
        file_below: None,
        is_recorded: true,
        seats: None,
        forum: None,
        windows: Default::default(),
        expires_at: Some(now() + 2 * DAY),
        min_age: 0,
        risk_ceilings: [None; 2],
        budget: Budget { tokens: limit, api_calls: limit, micro_usd: limit, seconds: limit },
        parent: None,
        bargaining: Bargaining::default(),
    }
}

/// An agreement's record.
pub fn agreement(id: AgreementId) -> agreements::Agreement<AccountId> {
    agreements::Agreements::<Runtime>::get(id).expect("the agreement exists")
}

/// Its evaluation's.
pub fn assignment(id: AgreementId) -> evaluators::Assignment<AccountId> {
    evaluators::Assignments::<Runtime>::get(id).expect("the work was delivered")
}

/// Offered by the client.
pub fn proposed(terms: Terms) -> AgreementId {
    Agreements::propose(by(&client()), client(), provider(), terms, SIGNATURE).unwrap();
    agreements::LastId::<Runtime>::get()
}

/// Signed by the provider.
pub fn signed(terms: Terms) -> AgreementId {
    let (document, id) = (terms.document, proposed(terms));
    Agreements::sign(by(&provider()), id, document, SIGNATURE).unwrap();
    id
}

/// With the payment in escrow.
pub fn in_escrow(terms: Terms) -> AgreementId {
    let id = signed(terms);
    Agreements::fund(by(&client()), id).unwrap();
    id
}

/// With [`HASH`] handed in, and its evaluators yet to be found.
pub fn delivered(terms: Terms) -> AgreementId {
    let id = in_escrow(terms);
    Agreements::deliver(by(&provider()), id, HASH).unwrap();
    id
}

/// With its evaluators seated.
pub fn assigned(terms: Terms) -> AgreementId {
    let id = delivered(terms);
    pass(1);
    id
}

/// Those who are to score it.
pub fn seated(id: AgreementId) -> Vec<AccountId> {
    let seats = assignment(id).seats.into_iter().filter(|seat| seat.state == evaluators::SeatState::Seated);
    seats.map(|seat| seat.evaluator).collect()
}

/// These points for every dimension.
pub fn assessment(points: u8) -> Assessment {
    let scores = full(|_| Score::points(points));
    Assessment { scores, passes_gates: true, meets_objectives: true, result: HASH }
}

/// Scored by its one evaluator, with the challenge window open.
pub fn scored(terms: Terms, points: u8) -> AgreementId {
    let id = assigned(terms);
    Evaluators::score(by(&seated(id)[0]), id, HASH, assessment(points), None).unwrap();
    pass(1);
    id
}

/// A receipt that both have signed.
pub fn receipt(issuer: &AccountId, counterparty: &AccountId) -> ReceiptId {
    Agreements::issue_receipt(by(issuer), counterparty.clone(), HASH).unwrap();
    let id = agreements::LastReceiptId::<Runtime>::get();
    Agreements::sign_receipt(by(counterparty), id).unwrap();
    id
}

/// The case that the chain has just filed on a low score.
pub fn filed_by_chain() -> CaseId {
    let id = scored(Terms { file_below: Some(Score::FULL), ..terms() }, 55);
    pass(2 * HOUR);
    agreement(id).cases[0]
}
