//! Which audit entries an event gives. A change here changes the hashes of every chain.

use super::Link;
use crate::{
    History,
    blocks::Block,
    names::{self, Ids, agent, decision, money, sha256},
};
use assize_client::{
    AccountId, Finding, RuntimeEvent,
    runtime::{
        Runtime, court,
        disputes::{self, Compliance, Ending, Escalation, Response, Stage},
        investigations, jurisprudence,
    },
};
use serde_json::{Value, json};

/// The type of the entry for a panel that found no majority (DCP-07 §5.2).
pub const SPLIT: &str = "arbitration_split";

/// An entry, before it has its place in the chain.
pub struct Happening {
    event_type: &'static str,
    /// None if the chain did it by itself.
    actor: Option<AccountId>,
    details: Value,
}

impl Happening {
    pub fn entry(self, ids: Ids, at: usize, block: &Block, previous: Option<&Link>) -> Value {
        previous.unwrap_or(&Link::genesis()).precede(json!({
            "event_id": format!("evt:{}", ids.of("event", at)),
            "event_type": self.event_type,
            "dispute_id": ids.dcp_dispute(),
            "agent_id": self.actor.as_ref().map(agent),
            "block": block.number,
            "timestamp": names::time(block.time),
            "details": self.details,
        }))
    }
}

fn by<'a>(actor: impl Into<Option<&'a AccountId>>, event_type: &'static str, details: Value) -> Happening {
    Happening { event_type, actor: actor.into().cloned(), details }
}

/// What `event` adds to the history `so_far`.
pub fn describe(so_far: &History, block: &Block, event: &RuntimeEvent) -> Vec<Happening> {
    Vec::from_iter(match event {
        RuntimeEvent::Disputes(disputes::Event::Entered { stage, .. }) => {
            return moved(so_far, block, *stage);
        }
        RuntimeEvent::Disputes(event) => in_dispute(so_far.ids, block, event),
        RuntimeEvent::Court(event) => in_court(so_far, block, event),
        RuntimeEvent::Investigations(event) => in_investigation(block, event),
        RuntimeEvent::Jurisprudence(event) => in_register(so_far.ids, block, event),
        _ => None,
    })
}

fn moved(so_far: &History, block: &Block, stage: Stage) -> Vec<Happening> {
    let case = &block.case;
    let before = so_far.events().rev().find_map(|(_, event)| match event {
        disputes::Event::Entered { stage, .. } => Some(*stage),
        _ => None,
    });
    let [panel, people] = match case.is_conflict() {
        true => ["contextual_arbitration", "human_appeal"],
        false => ["peer_arbitration", "human_escalation"],
    };
    let entered = match (before, stage) {
        (_, Stage::Escalated(cause)) => {
            by(None, "dispute_escalated", json!({ "to": people, "cause": cause }))
        }
        (Some(Stage::Negotiating), Stage::Nominating | Stage::Arbitrating) => {
            by(None, "dispute_escalated", json!({ "to": panel, "cause": "no_agreement" }))
        }
        (Some(Stage::Ruled), Stage::Arbitrating) if case.ruling.is_some_and(|it| it.forum.is_judgement()) => {
            by(None, "dispute_escalated", json!({ "to": panel, "cause": Escalation::Appealed }))
        }
        _ => by(None, "dispute_stage_entered", json!({ "stage": stage })),
    };
    // A panel that sits after the principals' silence has nobody left to escalate to.
    let ends_undecided = stage == Stage::Closing && case.ruling.is_none() && case.ending.is_none();
    let has_no_verdict = before == Some(Stage::Arbitrating)
        && (ends_undecided || stage == Stage::Escalated(Escalation::NoVerdict));
    if has_no_verdict && block.panel.as_ref().is_some_and(|panel| !panel.seats.is_empty()) {
        vec![by(None, SPLIT, json!({})), entered]
    } else if stage == Stage::Escalated(Escalation::Stayed) {
        vec![by(case.appeal.as_ref().map(|appeal| &appeal.payer), "resolution_stayed", json!({})), entered]
    } else {
        vec![entered]
    }
}

fn in_dispute(ids: Ids, block: &Block, event: &disputes::Event<Runtime>) -> Option<Happening> {
    use disputes::Event::*;
    let case = &block.case;
    Some(match event {
        Opened { subject, claimant, .. } => {
            let details = json!({
                "dispute_type": subject,
                "severity": case.severity,
                "respondents": Vec::from_iter(case.parties[1..].iter().map(|party| agent(&party.account))),
                "statement_hash": sha256(case.claimant_statement()),
                "follows": case.follows.map(|case| Ids { case, ..ids }.dcp_dispute()),
            });
            by(claimant, "dispute_opened", details)
        }
        Filed { claim, .. } => {
            let details = json!({
                "harm": claim.harm,
                "remedy": claim.remedy,
                "claimed": money(claim.amount),
                "statement_hash": sha256(case.claimant_statement()),
            });
            by(case.claimant(), "claim_filed", details)
        }
        Responded { party, response: Response::Accept, .. } => by(party, "claim_accepted", json!({})),
        Responded { party, response: Response::Contest { statement, .. }, .. } => {
            by(party, "dispute_answered", json!({ "statement_hash": sha256(*statement) }))
        }
        PleaExamined { excuse, .. } => {
            by(case.plea.as_ref().map(|plea| &plea.examiner), "excuse_examined", json!({ "excuse": excuse }))
        }
        EvidenceSubmitted { party, item, .. } => {
            by(party, "dispute_evidence_submitted", json!({ "content_hashes": [sha256(*item)] }))
        }
        EvidenceRequested { arbitrator, question, .. } => {
            by(arbitrator, "dispute_evidence_requested", json!({ "question_hash": sha256(*question) }))
        }
        Nominated { party, nominee, .. } => {
            by(party, "arbitrator_nominated", json!({ "nominee": nominee.as_ref().map(agent) }))
        }
        Offered { by: proposer, offer, .. } => {
            let details = json!({
                "number": offer.number,
                "pattern": offer.terms.pattern,
                "is_confidential": offer.terms.is_confidential,
                "decision": decision(&offer.terms.decision),
                "remaining": money(offer.terms.remaining),
            });
            by(proposer, "dispute_negotiation_proposal", details)
        }
        OfferAnswered { by: party, is_accepted: true, .. } => by(party, "proposal_accepted", json!({})),
        OfferAnswered { by: party, is_accepted: false, .. } => by(party, "proposal_rejected", json!({})),
        PartlySettled { award, remaining, .. } => by(
            None,
            "claim_partly_settled",
            json!({ "award": money(*award), "remaining": money(*remaining) }),
        ),
        Motion { panel, state } => {
            by(None, "motion_changed", json!({ "motion": panel.purpose, "state": state }))
        }
        Ruled { ruling, .. } => {
            let details = json!({
                "forum": ruling.forum,
                "is_binding": ruling.is_binding,
                "decision": decision(&ruling.decision),
            });
            by(case.author.as_ref(), "resolution_issued", details)
        }
        Appealed { party, .. } => by(party, "appeal_bond_posted", json!({})),
        Waived { party, .. } => by(party, "resolution_accepted", json!({})),
        Objected { party, objection, .. } => {
            let details =
                json!({ "objection_type": objection.kind, "grounds_hash": sha256(objection.grounds) });
            by(party, "dispute_objection_filed", details)
        }
        Ended { ending: Ending::Resolved, precedent, .. } => {
            let details = json!({
                "forum": case.ruling.map(|ruling| ruling.forum),
                "is_binding": case.ruling.map(|ruling| ruling.is_binding),
                "jurisprudence_id": precedent.map(|it| ids.precedent(it)),
            });
            by(None, "dispute_resolved", details)
        }
        Ended { ending: Ending::Withdrawn, .. } => by(case.claimant(), "dispute_withdrawn", json!({})),
        Ended { ending: Ending::Abandoned, .. } => by(None, "dispute_abandoned", json!({})),
        Ended { ending: Ending::Reported, .. } => by(None, "report_closed", json!({})),
        Ended { ending: Ending::NotApproved, .. } => by(None, "investigation_refused", json!({})),
        ComplianceChanged { party, compliance, .. } => complied(party, *compliance),
        _ => return None,
    })
}

fn complied(party: &AccountId, compliance: Compliance) -> Happening {
    let (event_type, details) = match compliance {
        Compliance::Owed => ("dispute_compliance_ordered", json!({})),
        Compliance::Reported(item) => {
            ("dispute_compliance_reported", json!({ "evidence_hash": sha256(item) }))
        }
        Compliance::Verified => ("dispute_compliance_verified", json!({})),
        Compliance::Disputed => ("dispute_compliance_failed", json!({ "cause": "report_rejected" })),
        Compliance::Failed => ("dispute_compliance_failed", json!({ "cause": "no_report" })),
    };
    by(party, event_type, details)
}

fn in_court(so_far: &History, block: &Block, event: &court::Event<Runtime>) -> Option<Happening> {
    use court::Event::*;
    Some(match event {
        Seated { .. } => {
            // One draw announces each seat, and makes one entry.
            let previous = so_far.steps.last().filter(|step| step.block.number == block.number);
            if previous.is_some_and(|step| matches!(step.event, RuntimeEvent::Court(Seated { .. }))) {
                return None;
            }
            let member =
                |seat: &court::Seat<_>| json!({ "agent_id": agent(&seat.arbitrator), "seat": seat.kind });
            let panel = block.panel.as_ref()?;
            let members = Vec::from_iter(panel.sitting().map(member));
            by(
                None,
                "arbitration_panel_formed",
                json!({ "members": members, "seats": panel.summons.rules.seats }),
            )
        }
        Recused { arbitrator, .. } => by(arbitrator, "arbitrator_recused", json!({})),
        Penalised { arbitrator, penalty, .. } => {
            by(arbitrator, "arbitrator_penalised", json!({ "penalty": money(*penalty) }))
        }
        RevealsOpened { .. } => by(None, "arbitration_reveals_opened", json!({})),
        Revealed { arbitrator, ballot, .. } => {
            by(arbitrator, "arbitration_vote_cast", json!({ "decision": decision(ballot) }))
        }
        _ => return None,
    })
}

fn in_investigation(block: &Block, event: &investigations::Event<Runtime>) -> Option<Happening> {
    use investigations::Event::*;
    let case = &block.case;
    Some(match event {
        Assigned { role, agent, .. } => by(agent, "investigation_assigned", json!({ "role": role })),
        Widened { reach, justification, .. } => {
            let details = json!({ "hours": reach, "justification_hash": sha256(*justification) });
            by(None, "investigation_widened", details)
        }
        Preliminary { document, .. } => {
            by(None, "preliminary_finding_anchored", json!({ "document_hash": sha256(*document) }))
        }
        RedactionsReviewed { unjustified, .. } => {
            by(None, "redactions_reviewed", json!({ "unjustified": unjustified }))
        }
        EvidenceSubmitted { evidence, by: party, .. } => {
            let details =
                json!({ "content_hashes": Vec::from_iter(evidence.iter().map(|&log| sha256(log))) });
            by(party, "dispute_evidence_submitted", details)
        }
        Concluded { finding, .. } => {
            let details = match finding {
                Finding::Anchored { hash, confidence, .. } => {
                    json!({ "outcome": "anchored", "finding_hash": sha256(*hash), "confidence_pct": confidence })
                }
                other => json!({ "outcome": other }),
            };
            by(case.investigator.as_ref(), "investigation_concluded", details)
        }
        Reviewed { review, .. } => {
            let details = json!({ "review_hash": sha256(review.map(|it| it.document)) });
            by(case.reviewer.as_ref(), "finding_reviewed", details)
        }
        _ => return None,
    })
}

fn in_register(ids: Ids, block: &Block, event: &jurisprudence::Event<Runtime>) -> Option<Happening> {
    let precedent = block.precedent.as_ref()?;
    Some(match event {
        jurisprudence::Event::Superseded { by: later, .. } => {
            by(None, "jurisprudence_superseded", json!({ "superseded_by": ids.precedent(*later) }))
        }
        jurisprudence::Event::Narrowed { .. } => {
            let details = json!({ "inapplicable_conditions": precedent.exceptions });
            by(precedent.author.as_ref(), "jurisprudence_narrowed", details)
        }
        _ => return None,
    })
}
