//! A case with its investigation and panel, and a precedent.

use super::{Name, Time, by, row, words};
use assize_client::{
    Ballot, Case, CaseId, Finding, Hash, Investigation, Panel, Precedent, PrecedentId, Result, State, Tokens,
    runtime::{
        court::{Phase, SeatState},
        disputes::{Escalation, Stage},
        investigations,
    },
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct CaseView {
    id: CaseId,
    #[serde(flatten)]
    record: Case,
    investigation: Investigation,
    panel: Option<Panel>,
    #[serde(skip)]
    file: Vec<(&'static str, Hash)>,
}

impl CaseView {
    pub async fn read(state: &State, id: CaseId) -> Result<Self> {
        let (record, investigation, panel, file) = futures::try_join!(
            state.case(id),
            state.investigation(id),
            state.panel(id),
            state.case_file(id)
        )?;
        Ok(Self { id, record, investigation, panel, file })
    }

    fn status(&self) -> String {
        let Case { involved, provider, deadline, .. } = &self.record;
        let waits = |who, step, deadline| format!("waits for {} to {step}{}", Name(who), by(deadline));
        let investigation = &self.investigation;
        match self.record.stage {
            Stage::Investigating => match (investigation.stage, &investigation.investigator) {
                (investigations::Stage::AwaitingEvidence, _) => {
                    waits(provider, "hand over logs", investigation.deadline)
                }
                (_, Some(investigator)) => waits(investigator, "investigate", investigation.deadline),
                (_, None) => "an investigator is being drawn".into(),
            },
            Stage::AwaitingClaim => waits(&involved.claimant, "file", *deadline),
            Stage::AwaitingResponse => waits(&involved.respondent, "accept or contest", *deadline),
            Stage::Arbitrating => match &self.panel {
                Some(Panel { phase: Phase::Committing, deadline, .. }) => {
                    format!("waits for the panel to commit{}", by(*deadline))
                }
                Some(Panel { phase: Phase::Revealing, deadline, .. }) => {
                    format!("waits for the panel to reveal{}", by(*deadline))
                }
                _ => "a panel is being drawn".into(),
            },
            Stage::Ruled => format!("ruled, and open to appeal until {}", Time(deadline.unwrap_or_default())),
            Stage::Escalated(cause) => {
                format!("{}; waits for the adjudicator{}", escalation_in_words(cause), by(*deadline))
            }
            Stage::Closed => "closed".into(),
        }
    }
}

impl Display for CaseView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Case { involved, incident, agreement, contested, .. } = &self.record;
        writeln!(f, "Case {}: {}", self.id, self.status())?;
        row(
            f,
            "Parties",
            format!("claimant {}, respondent {}", Name(&involved.claimant), Name(&involved.respondent)),
        )?;
        row(f, "Contested", format!("{} of agreement {agreement}", Tokens(*contested)))?;
        row(f, "Incident", format!("{}, {}", words(incident.kind), words(incident.severity)))?;
        if self.record.finding.is_some() {
            row(f, "Finding", finding_in_words(self.record.finding))?;
        }
        if let Some(claim) = self.record.claim {
            let is_unanswered =
                self.record.response.is_none() && self.record.stage != Stage::AwaitingResponse;
            row(
                f,
                "Claim",
                format!("{}{}", Tokens(claim.amount), if is_unanswered { "; never answered" } else { "" }),
            )?;
        }
        for seat in self.panel.iter().flat_map(|panel| &panel.seats) {
            let state = match seat.state {
                SeatState::Drawn => "has not committed".into(),
                SeatState::Committed(_) => "has committed".into(),
                SeatState::Revealed(ballot) => Decision(ballot).to_string(),
                SeatState::Silent => "missed its deadline".into(),
            };
            row(f, "Seat", format!("{:<13} {state}", Name(&seat.arbitrator)))?;
        }
        if let Some(ruling) = self.record.ruling {
            row(f, "Ruling", format!("{} ({})", Decision(ruling.decision), words(ruling.forum)))?;
        }
        if let Some(precedent) = self.record.precedent {
            row(
                f,
                "Costs",
                format!(
                    "{}, of which the respondent repaid {}",
                    Tokens(self.record.costs),
                    Tokens(self.record.costs_repaid)
                ),
            )?;
            row(f, "Precedent", precedent)?;
        }
        let reasons = self
            .record
            .ruling
            .map(|ruling| ("reasons", ruling.decision.reasoning))
            .filter(|(_, item)| !item.is_zero());
        self.file
            .iter()
            .chain(&reasons)
            .try_for_each(|(kind, item)| row(f, "In the vault", format!("{item:?}  {kind}")))
    }
}

/// A ballot on one line.
pub struct Decision(pub Ballot);

impl Display for Decision {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Ballot { vote, fault, award, .. } = self.0;
        write!(
            f,
            "{}, award {}, fault: respondent {}%, claimant {}%",
            words(vote),
            Tokens(award),
            fault.respondent,
            fault.claimant
        )
    }
}

pub fn finding_in_words(finding: Option<Finding>) -> String {
    match finding {
        None => "the provider has not handed over its logs yet".into(),
        Some(Finding::Anchored { hash, confidence, .. }) => format!("{hash:x}, confidence {confidence}%"),
        Some(Finding::LogsWithheld) => "the provider withheld its logs".into(),
        Some(Finding::LogsUnreadable) => "the provider's logs could not be read".into(),
        Some(Finding::NoInvestigator) => "no investigator could be found".into(),
    }
}

fn escalation_in_words(cause: Escalation) -> &'static str {
    match cause {
        Escalation::AboveLimit => "too large for a panel",
        Escalation::NoInvestigator => "never investigated",
        Escalation::NoVerdict => "no panel reached a verdict",
        Escalation::ClaimantAppealed => "the claimant appealed",
        Escalation::RespondentAppealed => "the respondent appealed",
    }
}

#[derive(Serialize)]
pub struct PrecedentView {
    id: PrecedentId,
    #[serde(flatten)]
    record: Precedent,
}

impl PrecedentView {
    pub async fn read(state: &State, id: PrecedentId) -> Result<Self> {
        Ok(Self { id, record: state.precedent(id).await? })
    }
}

impl Display for PrecedentView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Precedent { case, incident, claimed, ruling, .. } = self.record;
        writeln!(f, "Precedent {}, from case {case}", self.id)?;
        row(
            f,
            "Claim",
            format!("{} for {}, {}", Tokens(claimed), words(incident.kind), words(incident.severity)),
        )?;
        row(f, "Ruling", Decision(ruling.decision))?;
        row(f, "Decided", format!("{}, by {}", Time(ruling.decided_at), words(ruling.forum)))
    }
}
