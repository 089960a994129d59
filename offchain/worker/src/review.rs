//! A reviewer's signature on their conclusions (AJP §5.2).

use crate::{invalid, read_finding};
use assize_client::{Actor, CaseId, Error, FaultSplit, Signer, open_record};
use assize_documents::agent_id;
use assize_forensics::{Analysis, FaultBasis, Review};
use serde_json::{Value, json};

const REVIEW: &str = "finding_review";

/// Checks an analysis against its finding, and signs it.
pub fn sign_review(reviewer: &Signer, finding: &[u8], analysis: Analysis) -> Result<Value, Error> {
    reviewer.sign_record(
        REVIEW,
        &Review::new(finding, &agent_id(&reviewer.account()), analysis).map_err(invalid)?,
    )
}

/// A review, if the reviewer that it names signed it.
pub fn open_review(json: &[u8]) -> Result<Review, Error> {
    let (signer, review): (_, Review) = open_record(REVIEW, json)?;
    Some(review)
        .filter(|it| it.reviewer_id() == agent_id(&signer))
        .ok_or_else(|| invalid("another than its reviewer signed it"))
}

/// Signs a conclusion on a case's finding, as its drawn reviewer. `fault` takes the place of the analysis's own,
/// whose bases are for `respondent` and `claimant`.
pub async fn review(
    actor: &Actor,
    id: CaseId,
    analysis: Analysis,
    fault: FaultSplit,
    is_clear_breach: bool,
) -> Result<(), Error> {
    let case = actor.client().state().await?.case(id).await?;
    let shares = [(case.respondent(), fault.respondent), (case.claimant(), fault.claimant)];
    let of_party = |(role, basis): &(String, FaultBasis)| match role.as_str() {
        "respondent" => Ok((agent_id(case.respondent()), *basis)),
        "claimant" => Ok((agent_id(case.claimant()), *basis)),
        _ => Err(invalid(format!("in a case a basis is for respondent or claimant, not {role:?}"))),
    };
    let bases = analysis.bases.iter().map(of_party).collect::<Result<_, _>>()?;
    let analysis =
        Analysis { fault: shares.map(|(party, share)| (agent_id(party), share)).into(), bases, ..analysis };
    let confidence = analysis.confidence;
    let (finding, reviewer) = (read_finding(actor, id, &case)?.0, actor.signer());
    // A wallet signs only the call, which names this document by its hash.
    let record = if reviewer.is_in_wallet() {
        json!(Review::new(&finding, &agent_id(&reviewer.account()), analysis).map_err(invalid)?)
    } else {
        sign_review(reviewer, &finding, analysis)?
    };
    let agrees_with_machine = record["agrees_with_machine"] == true;
    let conclusion = |document| assize_client::Review {
        fault,
        confidence,
        is_clear_breach,
        agrees_with_machine,
        document,
    };
    actor.review(id, format!("{record:#}\n").as_bytes(), conclusion).await
}
