//! A result for a terminal.

use crate::{Standing, Support, Verdict, Verification};
use assize_asa::criteria::Objective;
use std::fmt;

/// Escapes whatever could move a terminal's cursor or reorder its text.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Some(value) => write!(f, "{value}")?,
            None => write!(f, "no value")?,
        }
        let Some((operator, value)) = self.slo_operator.zip(self.slo_target) else { return Ok(()) };
        let outcome = self.slo_met.map_or("not known", |is_met| if is_met { "met" } else { "MISSED" });
        write!(f, " (objective {}: {outcome})", Objective { operator, value })
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { determination, evidence_trail: trail, .. } = self;
        let verdict = if determination.result == Verdict::Pass { "PASS" } else { "FAIL" };
        let (score, percent) = (self.composite.score, determination.payment_release_percent);
        writeln!(f, "{verdict}: composite {score}, which releases {percent}%")?;
        writeln!(f, "{}\n", printable(&determination.notes))?;
        for it in &self.dimensions {
            writeln!(f, "{:>6}  {}: {}", it.score.to_string(), printable(&it.name), it.standing)?;
            writeln!(f, "        {}", printable(&it.evidence))?;
            if let Some(shadow) = &it.shadow_metric {
                writeln!(f, "        Shadow metric {}: {}", printable(&shadow.name), shadow.standing)?;
            }
        }
        for gate in &self.quality_gates {
            let outcome = if gate.passed { "passed" } else { "FAILED" };
            writeln!(
                f,
                "{outcome}  gate {}\n        {}",
                printable(&gate.condition),
                printable(&gate.evidence)
            )?;
        }
        writeln!(f)?;
        for check in &trail.claim_checks {
            writeln!(f, "{check}")?;
            for it in check.claims.iter().filter(|it| it.verdict == Support::Contradicted) {
                writeln!(f, "        Contradicted: {}", printable(&it.claim))?;
            }
        }
        trail.remarks.iter().try_for_each(|remark| writeln!(f, "Remark       {}", printable(remark)))?;
        if let Some(model) = &self.evaluator.model {
            writeln!(f, "Judge        {}", printable(model))?;
        }
        writeln!(f, "Deliverable  {}\nResult       {}", trail.deliverable_hash, trail.evaluation_hash)
    }
}
