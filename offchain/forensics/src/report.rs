//! Findings and inspections as text for a terminal.

use crate::{
    Inspection, Outcome, Redaction, Scope, Summary,
    names::Printable,
    suspects::{CONCLUSIVE, CONFIDENT},
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

const SUSPECTS_SHOWN: usize = 3;
const REDACTIONS_SHOWN: usize = 5;

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.write(f, &[])
    }
}

impl Summary {
    /// `names` are those of the logs, if they are known.
    pub(crate) fn write(&self, f: &mut Formatter, names: &[String]) -> fmt::Result {
        writeln!(
            f,
            "Incident  {}, {}: {}",
            words(self.kind),
            words(self.severity),
            Printable(&self.description)
        )?;
        let outcome = match self.outcome {
            Outcome::Clean => "no failure was recorded",
            Outcome::Recovered => "the run recovered from every failure",
            Outcome::Unresolved => "the run went on, but a failure was never made good",
            Outcome::Failed => "the run ended in failure",
        };
        let has_redactions = self.sources.iter().any(|source| !source.redactions.is_empty());
        writeln!(
            f,
            "Outcome   {outcome}{}",
            if has_redactions { ", as far as the unredacted records show" } else { "" }
        )?;
        for (index, source) in self.sources.iter().enumerate() {
            let name =
                names.get(index).filter(|_| names.len() > 1).map(|name| format!("{}: ", Printable(name)));
            write!(
                f,
                "Log {index:<5} {}{}, {}, ",
                name.unwrap_or_default(),
                Printable(&source.format),
                records(source.records)
            )?;
            match &source.damage {
                Some(damage) => writeln!(f, "DAMAGED: {}", Printable(damage))?,
                None => writeln!(f, "intact")?,
            }
            for problem in &source.provenance.problems {
                writeln!(f, "          SUSPECT: {}", Printable(problem))?;
            }
            for Redaction { segment_id, justification, .. } in source.redactions.iter().take(REDACTIONS_SHOWN)
            {
                writeln!(f, "          step {segment_id} is redacted: {}", Printable(justification))?;
            }
            if let more @ 1.. = source.redactions.len().saturating_sub(REDACTIONS_SHOWN) {
                writeln!(f, "          and {more} more")?;
            }
        }
        self.write_evidence(f)?;
        self.write_events(f)?;
        self.write_suspects(f)?;
        write!(f, "\nFinding   {}", const_hex::encode(self.hash))
    }

    fn write_evidence(&self, f: &mut Formatter) -> fmt::Result {
        let tiers =
            self.by_tier.into_iter().zip(["anchored", "attested", "held by both parties", "self-reported"]);
        let counts =
            tiers.chain([(self.not_relevant, "left out as not relevant")]).filter(|(count, _)| *count > 0);
        let counts: Vec<_> = counts.map(|(count, kind)| format!("{count} {kind}")).collect();
        writeln!(
            f,
            "Evidence  {}",
            if counts.is_empty() { "no record lies in the window".into() } else { counts.join(", ") }
        )?;
        match self.logs_not_supplied {
            0 => Ok(()),
            logs => {
                writeln!(
                    f,
                    "          logs that were sealed at the time, and not supplied or not checkable: {logs}"
                )
            }
        }
    }

    fn write_events(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\nTimeline ({} of {})", self.key_events.len(), records(self.events))?;
        let agents: Vec<_> =
            self.key_events.iter().map(|event| Printable(&event.agent_id).to_string()).collect();
        let agent_width = agents.iter().map(|agent| agent.chars().count()).max().unwrap_or(0).min(40);
        let step_width = self.key_events.iter().map(|event| event.step.to_string().len()).max().unwrap_or(0);
        for (event, agent) in self.key_events.iter().zip(agents) {
            let time = event.timestamp.as_ref().and_then(|time| time.parse::<jiff::Timestamp>().ok());
            let time = time.map_or("no time".into(), |time| format!("{time:.3}"));
            let (step, action) = (event.step, Printable(&event.action));
            write!(f, "  {time:24}  step {step:<step_width$}  {agent:agent_width$}  {action}")?;
            match event.notes.as_str() {
                "" => writeln!(f)?,
                notes => writeln!(f, "  [{}]", Printable(notes))?,
            }
        }
        Ok(())
    }

    fn write_suspects(&self, f: &mut Formatter) -> fmt::Result {
        let heading = match self.suspects.first().map(|best| best.confidence) {
            None if self.scope == Scope::Preliminary => "Preliminary: no causes were looked for",
            None => "No suspect",
            Some(..CONCLUSIVE) => "Suspects (inconclusive)",
            Some(..CONFIDENT) => "Suspects (none is confident)",
            Some(_) => "Suspects (advice, not a ruling)",
        };
        writeln!(f, "\n{heading}")?;
        for suspect in self.suspects.iter().take(SUSPECTS_SHOWN) {
            let log =
                if self.sources.len() > 1 { format!(" of log {}", suspect.source) } else { String::new() };
            let (agent, reason) = (Printable(&suspect.agent_id), Printable(&suspect.reason));
            writeln!(
                f,
                "  {:3.0}%  {agent}, step {}{log}: {reason}",
                suspect.confidence * 100.0,
                suspect.step
            )?;
        }
        match self.suspects.len().saturating_sub(SUSPECTS_SHOWN) {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more"),
        }
    }
}

impl Display for Inspection {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "Format    {}", self.format)?;
        match self.unreadable {
            0 => writeln!(f, "Records   {}", self.records)?,
            unreadable => writeln!(f, "Records   {}, and {unreadable} unreadable", self.records)?,
        }
        if let Some((earliest, latest)) = self.earliest.as_ref().zip(self.latest.as_ref()) {
            writeln!(f, "Earliest  {earliest}\nLatest    {latest}")?;
        }
        if let Some(spans) = &self.spans {
            writeln!(f, "Traces    {}; spans with error status: {}", spans.traces, spans.error_status)?;
        }
        if let Some((verified, head)) = self.verified_entries.zip(self.last_good_hash.as_ref()) {
            writeln!(f, "Verified  {}, up to {head}", records(verified))?;
        }
        for warning in &self.warnings {
            writeln!(f, "Warning   {warning}")?;
        }
        match (self.problem(), self.verified_entries) {
            (Some(problem), _) => write!(f, "Verdict   not intact: {problem}"),
            (None, Some(_)) => write!(f, "Verdict   intact: the hash chain holds"),
            (None, None) => {
                write!(f, "Verdict   intact: every record is readable; this format has no hashes")
            }
        }
    }
}

fn records(count: usize) -> String {
    format!("{count} record{}", if count == 1 { "" } else { "s" })
}

/// An enum's JSON name, as words.
fn words(name: impl Serialize) -> String {
    serde_json::json!(name).as_str().unwrap_or_default().replace('_', " ")
}
