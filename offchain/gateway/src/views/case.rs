//! A case, with its pleadings, panels and money.

use super::ruling::{BallotView, RulingView};
use crate::{
    problem::Result,
    values::{Account, Amount, Points, Time, name_of},
};
use assize_client::{
    AccountId, AgreementId, Case, CaseId, Interaction, Investigation, Panel, PrecedentId, Purpose, ReceiptId,
    State,
    runtime::disputes::Stage,
    words::{case_status, finding_in_words, lapses, missing_principals},
};
use schemars::JsonSchema;
use serde::Serialize;

/// A case as a list shows it.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "CaseSummary")]
pub struct CaseEntry {
    id: CaseId,
    /// claim, conflict or report.
    kind: &'static str,
    stage: String,
    /// Whom it waits for, or how it ended.
    summary: String,
    /// When that wait ends.
    deadline: Option<Time>,
    subject: String,
    severity: String,
    tags: Vec<String>,
    opened_at: Time,
    /// The claimant first.
    parties: Vec<Party>,
    agreement: Option<AgreementId>,
    receipt: Option<ReceiptId>,
    claim: Option<Claim>,
    ruling: Option<RulingView>,
    ending: Option<String>,
    money: Money,
    precedent: Option<PrecedentId>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Case")]
pub struct CaseView {
    #[serde(flatten)]
    entry: CaseEntry,
    investigator: Option<Account>,
    reviewer: Option<Account>,
    /// Whoever is judging it now: arbitrators, a reviewer, the adjudicator or principals.
    judges: Vec<Account>,
    /// How the investigation ended.
    finding: Option<String>,
    review: Option<Review>,
    /// How each evaluator that scored the work has done on work whose right scores were known.
    canary_records: Vec<CanaryRecord>,
    /// The offer that is on the table.
    offer: Option<Offer>,
    panels: Vec<PanelView>,
    /// Who speaks at level 3 of a conflict for each party with no principal.
    stand_in: Option<Account>,
    /// Why level 3 cannot decide an open conflict, if it cannot.
    warning: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Party {
    account: Account,
    /// claimant or respondent.
    role: &'static str,
    principal: Option<Account>,
    has_answered: bool,
    has_waived: bool,
    /// The failures to cooperate that its judges may hold against it, in words.
    lapses: Vec<String>,
    compliance: Option<String>,
    /// Its deadline, if the final ruling orders it to act.
    comply_by: Option<Time>,
}

#[derive(Serialize, JsonSchema)]
struct Claim {
    harm: String,
    remedy: String,
    amount: Amount,
}

#[derive(Serialize, JsonSchema)]
struct Money {
    /// What is held for the ruling.
    frozen: Amount,
    /// What the claimant has had of that.
    paid: Amount,
    costs: Amount,
    /// The part of the costs that falls on the respondents.
    costs_repaid: Amount,
}

#[derive(Serialize, JsonSchema)]
struct Review {
    reviewer: Option<Account>,
    respondent_fault: u8,
    claimant_fault: u8,
    confidence: u8,
    is_clear_breach: bool,
}

#[derive(Serialize, JsonSchema)]
struct CanaryRecord {
    evaluator: Account,
    canaries: u32,
    /// The moving percentage that it passed. Null if it has had none.
    reliability: Option<Points>,
    /// The moving mean of its distance from the right scores.
    deviation: Option<Points>,
}

#[derive(Serialize, JsonSchema)]
struct Offer {
    number: u32,
    by: Account,
    /// What would be left to be judged.
    remaining: Amount,
    #[serde(flatten)]
    terms: BallotView,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Panel")]
struct PanelView {
    /// merits, relief, grouping or approval.
    purpose: String,
    /// drawing, committing, revealing or closed.
    phase: String,
    deadline: Option<Time>,
    seats: Vec<Seat>,
}

#[derive(Serialize, JsonSchema)]
struct Seat {
    arbitrator: Account,
    /// drawn, nominated or apprentice.
    kind: String,
    /// drawn, committed, revealed, silent or recused.
    state: String,
    ballot: Option<BallotView>,
}

impl CaseEntry {
    /// Reads the investigation or the panel only if the case is waiting for it.
    pub async fn read(state: &State, id: CaseId, case: Case) -> Result<Self> {
        Ok(match case.stage {
            Stage::Investigating => Self::new(id, &case, state.investigation(id).await?.as_ref(), None),
            Stage::Arbitrating => {
                Self::new(id, &case, None, state.panel(Purpose::Merits.of(id)).await?.as_ref())
            }
            _ => Self::new(id, &case, None, None),
        })
    }

    fn new(id: CaseId, case: &Case, investigation: Option<&Investigation>, panel: Option<&Panel>) -> Self {
        let deadline = match case.stage {
            Stage::Investigating => investigation.and_then(|it| it.deadline),
            Stage::Arbitrating => panel.and_then(|it| it.deadline),
            Stage::Closed => None,
            _ => case.deadline,
        };
        let (kind, agreement, receipt) = match case.grounds.as_ref().map(|grounds| grounds.interaction) {
            Some(Interaction::Agreement(id)) => ("claim", Some(id), None),
            Some(Interaction::Receipt(id)) => ("claim", None, Some(id)),
            None => (if case.is_conflict() { "conflict" } else { "report" }, None, None),
        };
        let parties = case.parties.iter().enumerate().map(|(at, party)| Party {
            account: (&party.account).into(),
            role: if party.account == *case.claimant() { "claimant" } else { "respondent" },
            principal: party.principal.as_ref().map(Account::from),
            has_answered: party.has_answered,
            has_waived: party.has_waived,
            lapses: lapses(party.inference),
            compliance: party.compliance.map(name_of),
            comply_by: case.comply_by(at).map(Time::from),
        });
        Self {
            id,
            kind,
            stage: name_of(case.stage),
            summary: case_status(case, investigation, panel),
            deadline: deadline.map(Time::from),
            subject: name_of(case.subject),
            severity: name_of(case.severity),
            tags: case.tags.iter().map(name_of).collect(),
            opened_at: case.opened_at.into(),
            parties: parties.collect(),
            agreement,
            receipt,
            claim: case.claim.map(|it| Claim {
                harm: name_of(it.harm),
                remedy: name_of(it.remedy),
                amount: it.amount.into(),
            }),
            ruling: case.ruling.map(|ruling| RulingView::new(ruling, &accounts(case))),
            ending: case.ending.map(name_of),
            money: Money {
                frozen: case.frozen().into(),
                paid: case.paid.into(),
                costs: case.costs.into(),
                costs_repaid: case.costs_repaid.into(),
            },
            precedent: case.precedent,
        }
    }
}

impl CaseView {
    pub async fn read(state: &State, id: CaseId) -> Result<Self> {
        let read_panel =
            async |purpose: Purpose| Ok(state.panel(purpose.of(id)).await?.map(|it| (purpose, it)));
        let panels = futures::future::try_join_all(Purpose::ALL.map(read_panel));
        let (case, investigation, judges, panels) =
            futures::try_join!(state.case(id), state.investigation(id), state.judges(id), panels)?;
        let panels = Vec::from_iter(panels.into_iter().flatten());
        let canary_records = state.canary_records(&case).await?;
        let parties = accounts(&case);
        let merits = panels.iter().find(|(purpose, _)| *purpose == Purpose::Merits).map(|(_, panel)| panel);
        Ok(Self {
            entry: CaseEntry::new(id, &case, investigation.as_ref(), merits),
            investigator: investigation.as_ref().and_then(|it| it.investigator.as_ref()).map(Account::from),
            reviewer: investigation.as_ref().and_then(|it| it.reviewer.as_ref()).map(Account::from),
            judges: judges.iter().map(|(judge, _)| judge.into()).collect(),
            finding: case.finding.is_some().then(|| finding_in_words(case.finding)),
            review: case.review.map(|it| Review {
                reviewer: case.reviewer.as_ref().map(Account::from),
                respondent_fault: it.fault.respondent,
                claimant_fault: it.fault.claimant,
                confidence: it.confidence,
                is_clear_breach: it.is_clear_breach,
            }),
            canary_records: canary_records.into_iter().map(CanaryRecord::new).collect(),
            offer: case.offer.filter(|it| it.is_open).map(|it| Offer {
                number: it.number,
                by: (&case.parties[usize::from(it.party)].account).into(),
                remaining: it.terms.remaining.into(),
                terms: BallotView::new(it.terms.decision, &parties),
            }),
            panels: panels.iter().map(|panel| PanelView::new(panel, &parties)).collect(),
            stand_in: case.stand_in.as_ref().map(Account::from),
            warning: missing_principals(&case).filter(|_| !case.is_final()),
        })
    }
}

fn accounts(case: &Case) -> Vec<AccountId> {
    case.parties.iter().map(|party| party.account.clone()).collect()
}

impl CanaryRecord {
    fn new(record: assize_client::CanaryRecord) -> Self {
        Self {
            evaluator: (&record.evaluator).into(),
            canaries: record.calibration.map_or(0, |it| it.canaries),
            reliability: record.calibration.map(|it| Points(it.reliability)),
            deviation: record.calibration.map(|it| Points(it.deviation)),
        }
    }
}

impl PanelView {
    fn new((purpose, panel): &(Purpose, Panel), parties: &[AccountId]) -> Self {
        let seats = panel.seats.iter().map(|seat| Seat {
            arbitrator: (&seat.arbitrator).into(),
            kind: name_of(seat.kind),
            state: name_of(&seat.state),
            ballot: seat.ballot().map(|ballot| BallotView::new(ballot, parties)),
        });
        Self {
            purpose: name_of(purpose),
            phase: name_of(panel.phase),
            deadline: panel.deadline.map(Time::from),
            seats: seats.collect(),
        }
    }
}
