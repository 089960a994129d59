//! Findings and decisions, in one line.

use super::words;
use crate::{Ballot, Breach, Finding, Orders, Remedy, Tokens};
use std::fmt::{self, Display, Formatter};

/// What is ordered, with its amount.
pub fn order(remedy: Remedy, amount: u128) -> String {
    match (remedy, amount) {
        (Remedy::Compensation, _) => Tokens(amount).to_string(),
        (_, 0) => words(remedy),
        _ => format!("{} and {}", Tokens(amount), words(remedy)),
    }
}

/// A ballot on one line.
pub struct Decision(pub Ballot);

impl Display for Decision {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Ballot { vote, fault, remedy, award, orders, .. } = self.0;
        write!(
            f,
            "{}, {}, fault: respondent {}%, claimant {}%",
            words(vote),
            order(remedy, award),
            fault.respondent,
            fault.claimant
        )?;
        orders_in_words(orders).iter().try_for_each(|part| write!(f, "; {part}"))
    }
}

/// Who is to act by when, and any expiry. Respondents count from 1, as the case lists them.
fn orders_in_words(orders: Orders) -> Vec<String> {
    let named = orders.hours.into_iter().enumerate().filter(|&(_, hours)| hours > 0);
    let deadlines = named.map(|(at, hours)| match at {
        0 => format!("the claimant acts within {hours} h"),
        _ => format!("respondent {at} acts within {hours} h"),
    });
    let expiry = orders.lifetime().map(|_| format!("expires after {} d", orders.expires_after_days));
    deadlines.chain(expiry).collect()
}

/// How an investigation ended.
pub fn finding_in_words(finding: Option<Finding>) -> String {
    match finding {
        None => "no logs have been handed over".into(),
        Some(Finding::Anchored { hash, confidence, .. }) => format!("{hash:x}, confidence {confidence}%"),
        Some(Finding::SelfHosted { hash, .. }) => {
            format!("{hash:x}, from the claimant's own engine, which carries less weight")
        }
        Some(Finding::Observed(Breach::MissedDeadline)) => {
            "the chain saw that nothing was delivered in time".into()
        }
        Some(Finding::Observed(Breach::LowScore)) => {
            "the chain saw an unchallenged score that earned less than the price".into()
        }
        Some(Finding::LogsWithheld) => "the logs were withheld".into(),
        Some(Finding::LogsUnreadable) => "the logs could not be read".into(),
        Some(Finding::Observed(Breach::FailedGate)) => {
            "the chain saw that the work failed a quality gate".into()
        }
        Some(Finding::NeverScored) => "no evaluator scored the work".into(),
        Some(Finding::NoInvestigator) => "no investigator could be found".into(),
    }
}
