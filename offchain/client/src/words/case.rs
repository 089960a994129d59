//! Where a case stands, in one line.

use super::{Name, Time, by, list, words};
use crate::{
    Case, Forum, Investigation, Panel,
    runtime::{
        court::Phase,
        disputes::{Approval, Compliance, Escalation, Exhibits, Inference, Party, Stage},
        investigations,
    },
};

/// Whom a case waits for, or how it ended.
pub fn case_status(case: &Case, investigation: Option<&Investigation>, panel: Option<&Panel>) -> String {
    let waits = |is_late: fn(&Party<_>) -> bool, step| {
        let late = case.parties.iter().filter(|party| is_late(party)).map(|party| Name(&party.account));
        format!("waits for {} to {step}{}", list(late), by(case.deadline))
    };
    let until = Time(case.deadline.unwrap_or_default());
    match case.stage {
        Stage::AwaitingApproval => match &case.approval {
            Some(Approval::BeforeAdjudicator(who)) => format!(
                "a repeated investigation; waits for {} to approve it{}",
                Name(who),
                by(case.deadline)
            ),
            _ => format!("a repeated investigation; waits for a panel to approve it{}", by(case.deadline)),
        },
        Stage::AwaitingClaim if case.is_report() => {
            format!("a report whose investigation has ended; it closes at {until}")
        }
        Stage::Investigating => investigation.map_or(String::new(), investigation_status),
        Stage::AwaitingClaim => format!("waits for {} to file{}", Name(case.claimant()), by(case.deadline)),
        Stage::AwaitingResponse => waits(|party| !party.has_answered, "accept or contest"),
        Stage::Exchanging => waits(|party| party.exhibits == Exhibits::Pending, "commit to exhibits or pass"),
        Stage::Disclosing => {
            waits(|party| matches!(party.exhibits, Exhibits::Committed(_)), "disclose exhibits")
        }
        Stage::Negotiating => format!("the parties negotiate until {until}"),
        Stage::Tossing => "the coin is in the air".into(),
        Stage::Nominating => waits(|party| !party.has_nominated, "nominate or pass"),
        Stage::Arbitrating => match panel {
            Some(Panel { phase: Phase::Committing, deadline, .. }) => {
                format!("waits for the panel to commit{}", by(*deadline))
            }
            Some(Panel { phase: Phase::Revealing, deadline, .. }) => {
                format!("waits for the panel to reveal{}", by(*deadline))
            }
            _ => "a panel is being drawn".into(),
        },
        Stage::Ruled => match case.ruling {
            Some(ruling) if ruling.forum == Forum::Default => {
                format!("granted by default; an answer reopens it until {until}")
            }
            Some(ruling) if !ruling.is_binding => {
                format!("a recommendation, which binds if all accept it by {until}")
            }
            _ => format!("ruled, and open to appeal until {until}"),
        },
        Stage::Escalated(cause) => {
            let deciders = if case.is_conflict() { "principals" } else { "adjudicator" };
            format!("{}; waits for the {deciders}{}", escalation_in_words(cause), by(case.deadline))
        }
        Stage::Closing => "final, and about to be paid".into(),
        Stage::Complying => waits(
            |party| matches!(party.compliance, Some(Compliance::Owed | Compliance::Reported(_))),
            "be seen to comply",
        ),
        Stage::Closed => format!("closed, {}", words(case.ending)),
    }
}

/// Why the principals can never decide a conflict, if that is so.
pub fn missing_principals(case: &Case) -> Option<String> {
    let alone = case.parties.iter().filter(|party| party.principal.is_none());
    let alone = list(alone.map(|party| Name(&party.account)));
    case.lacks_spokesman().then(|| {
        format!(
            "level 3 cannot decide this conflict, since {alone} had no principal when it opened, \
             and no independent adjudicator could stand in"
        )
    })
}

/// Whom an investigation waits for.
pub fn investigation_status(investigation: &Investigation) -> String {
    use investigations::Stage::*;
    let (who, step) = match investigation.stage {
        AwaitingEvidence => (Some(&investigation.target), "hand over logs"),
        Analysing => (investigation.investigator.as_ref(), "investigate"),
        Reviewing => (investigation.reviewer.as_ref(), "review the finding"),
        AwaitingOriginals => (Some(&investigation.target), "show what it redacted"),
        ReviewingRedactions => (investigation.investigator.as_ref(), "rule on the redactions"),
        Drawing | DrawingReviewer | Concluded => (None, ""),
    };
    who.map_or("waits for a draw".into(), |who| {
        format!("waits for {} to {step}{}", Name(who), by(investigation.deadline))
    })
}

/// What a party's judges may hold against it.
pub fn lapses(inference: Inference) -> Vec<String> {
    let lapses = [
        inference.no_response.then(|| "never answered".into()),
        inference.no_logs.then(|| "handed over no readable log".into()),
        inference.no_exhibits.then(|| "showed no exhibits".into()),
        (inference.withheld > 0).then(|| format!("withholds {} of its exhibits", inference.withheld)),
        (inference.redacted > 0)
            .then(|| format!("redacted {} of its records with no good reason", inference.redacted)),
    ];
    lapses.into_iter().flatten().collect()
}

fn escalation_in_words(cause: Escalation) -> &'static str {
    match cause {
        Escalation::AboveLimit => "too large for a panel",
        Escalation::HumanParty => "a party is a person",
        Escalation::Requested => "escalated at a party's request",
        Escalation::NoInvestigator => "never investigated",
        Escalation::NoVerdict => "no panel could sit or agree",
        Escalation::Appealed => "appealed",
        Escalation::NotAccepted => "the recommendation was not accepted",
        Escalation::RightsObjection => "a party says that the ruling violates a right",
        Escalation::Stayed => "the ruling is stayed",
        Escalation::Noncompliance => "an earlier ruling was not obeyed",
    }
}
