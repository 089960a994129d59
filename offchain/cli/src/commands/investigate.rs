//! From logs to a finding, with no case.

use crate::{
    Context,
    files::{create, read_file, read_json, write_report},
    logs::{LogArgs, ensure_intact, read_logs},
    parse,
    progress::with_progress,
};
use anyhow::{Context as _, Result, bail, ensure};
use assize_client::{AccountId, Moment, asa::Document};
use assize_forensics::{
    Basis, Finding, Incident, IncidentType, Log, Question, Reach, RecordHashes, Rule, Scope, Seal, Severity,
    Summary, TimestampAuthorities, record_hashes,
};
use assize_report::Quote;
use assize_verifier::Verifier;
use jiff::Timestamp;
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub struct IncidentClass {
    /// service_failure, data_loss, unauthorized_action, contractual_breach, security_incident,
    /// quality_deficiency, timeout or cascade_failure
    #[arg(long = "type", value_name = "TYPE", default_value = "service_failure", value_parser = parse::variant::<IncidentType>)]
    pub kind: IncidentType,
    /// low, medium, high or critical
    #[arg(long, default_value = "medium", value_parser = parse::variant::<Severity>)]
    pub severity: Severity,
}

#[derive(clap::Args)]
pub struct Investigate {
    #[command(flatten)]
    logs: LogArgs,
    /// Write the finding as one web page, too
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Put the logs' content in that page; it is then as private as they are
    #[arg(long, requires = "report")]
    report_content: bool,
    /// Write each evidence record with its content to this new file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// The other party's log; a record that both hold counts for more
    #[arg(long, value_name = "LOG")]
    theirs: Vec<PathBuf>,
    /// Make this finding again from the logs, on the basis that it states, and compare the hashes
    #[arg(long, value_name = "FINDING", conflicts_with_all = ["Terms", "kind", "severity"])]
    check: Option<PathBuf>,
    #[command(flatten)]
    class: IncidentClass,
    #[command(flatten)]
    terms: Terms,
}

#[derive(clap::Args)]
struct Terms {
    /// When the incident happened; limits the evidence to a window around it
    #[arg(long, value_name = "TIME", value_parser = parse::instant)]
    at: Option<Timestamp>,
    /// How far that window reaches either side, up to 7d [default: 24h]
    #[arg(long, value_name = "LENGTH", requires = "at", value_parser = parse::reach)]
    window: Option<Reach>,
    /// What happened, in your words
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// A name that it shares with other incidents of the same cause
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// Your rules for the agents, in TOML
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Hold the logs to this agreement's limits on calls, tokens and time
    #[arg(long, value_name = "FILE")]
    agreement: Option<PathBuf>,
    /// Leave out the records that do not bear on a failure, as for another party
    #[arg(long)]
    relevant_only: bool,
    /// Check the logs against this account's anchors; needs a node
    #[arg(long, value_name = "ACCOUNT", value_parser = parse::account)]
    anchored_by: Vec<AccountId>,
    /// Check them against an RFC 3161 timestamp of a log, of its first lines or of a chain's entry
    #[arg(long, value_name = "FILE.tsr", requires = "trust_authority")]
    timestamp: Vec<PathBuf>,
    /// The root certificate of a timestamp authority that you trust
    #[arg(long, value_name = "FILE.pem")]
    trust_authority: Vec<PathBuf>,
    /// Check them against a third party's signature
    #[arg(long, value_name = "FILE")]
    attestation: Vec<PathBuf>,
    /// A third party whose signature you trust
    #[arg(long, value_name = "ACCOUNT", value_parser = parse::account)]
    trust: Vec<AccountId>,
    /// Send the logs' content to the judge of this verifier configuration, for a second opinion
    #[arg(long, value_name = "FILE")]
    judge: Option<PathBuf>,
}

fn read_rules(path: &Path) -> Result<Vec<Rule>> {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Rules {
        rule: Vec<Rule>,
    }
    let rules = toml::from_str::<Rules>(&encoding_rs::UTF_8.decode(&read_file(path)?).0);
    Ok(rules.with_context(|| format!("cannot use {}", path.display()))?.rule)
}

impl Terms {
    async fn basis(
        &self,
        IncidentClass { kind, severity }: IncidentClass,
        context: &Context,
    ) -> Result<Basis> {
        let usual = Incident::default();
        let incident = Incident {
            kind,
            severity,
            occurred_at: self.at,
            reach: self.window.unwrap_or(usual.reach),
            root_cause_group: self.group.clone(),
            description: self.description.clone().unwrap_or(usual.description.clone()),
            ..usual
        };
        let mut rules = self.rules.as_deref().map(read_rules).transpose()?.unwrap_or_default();
        if let Some(path) = &self.agreement {
            rules.extend(assize_worker::rules_of(&read_json(path, Document::from_json)?));
        }
        let scope = if self.relevant_only { Scope::Relevant } else { Scope::Everything };
        Ok(Basis { incident, scope, rules, seals: self.seals(context).await?, ..Basis::default() })
    }

    async fn seals(&self, context: &Context) -> Result<Vec<Seal>> {
        let mut seals = Vec::new();
        for owner in &self.anchored_by {
            seals.extend(assize_worker::anchors(&context.state().await?, owner, 0..Moment::MAX).await?);
        }
        for path in &self.attestation {
            let name = path.display();
            let (witness, seal) =
                assize_worker::open_attestation(&read_file(path)?).with_context(|| name.to_string())?;
            ensure!(
                self.trust.contains(&witness),
                "{name} is signed by {witness}; name it with --trust if you do"
            );
            seals.push(seal);
        }
        Ok(seals)
    }

    fn timestamps(&self, logs: &[Log]) -> Result<Vec<Seal>> {
        let mut authorities = TimestampAuthorities::default();
        for path in &self.trust_authority {
            authorities.trust(&read_file(path)?).with_context(|| path.display().to_string())?;
        }
        let seal = |path: &PathBuf| {
            authorities.seal(&read_file(path)?, logs).with_context(|| path.display().to_string())
        };
        self.timestamp.iter().map(seal).collect()
    }
}

impl Investigate {
    pub async fn run(self, context: &Context) -> Result<()> {
        let Self { logs, report, report_content, records, theirs, check, class, terms } = self;
        let stated = check.as_deref().map(read_stated).transpose()?;
        let mut basis = match &stated {
            Some((basis, _)) => basis.clone(),
            None => terms.basis(class, context).await?,
        };
        let judge = terms.judge.as_deref().map(Verifier::load).transpose()?;

        let (finding, soundness) = with_progress(|progress| {
            progress("reading the logs");
            let (files, theirs) = (logs.read()?, record_hashes(&read_logs(&theirs, &[])?.logs())?);
            let logs = files.logs();
            basis.seals.extend(terms.timestamps(&logs)?);
            let mut finding = basis.investigate(&logs, &theirs, progress)?;
            if let Some(judge) = judge {
                progress("waiting for the judge");
                let question = Question::new(&basis, &logs, finding.summary(), judge.judge_capacity()?)?;
                let answer = judge.consult(&question.instructions, &question.material, &question.schema)?;
                basis.opinion = Some(question.read(&answer.answer, &answer.model)?);
                finding = basis.investigate(&logs, &theirs, progress)?;
            }
            progress("writing");
            let evidence = Evidence { basis: &basis, logs: &logs, theirs: &theirs, finding: &finding };
            records.iter().try_for_each(|path| evidence.write_records(path))?;
            report.iter().try_for_each(|path| evidence.write_report(path, report_content))?;
            // The finding flags damage, but a script must not take it for a sound one.
            let soundness = if finding.summary().any_log_damaged() { ensure_intact(&logs) } else { Ok(()) };
            anyhow::Ok((finding, soundness))
        })?;

        match stated {
            Some((_, hash)) if hash == finding.hash() => {
                let hash = const_hex::encode(hash);
                let anchors = if basis.seals.is_empty() {
                    ""
                } else {
                    "\nIts anchors, timestamps and attestations were taken as it states them."
                };
                let text = format!("These logs give the same finding, {hash}{anchors}");
                context.print_either(text, serde_json::json!({ "finding_hash": hash, "matches": true }))
            }
            Some(_) => bail!(
                "these logs give another finding, {}; if it was made with --zone or --theirs, give the same",
                const_hex::encode(finding.hash())
            ),
            None => {
                let mut output = io::stdout().lock();
                if context.json {
                    finding.write_json(&mut output)?
                } else {
                    write!(output, "{finding}")?
                }
                writeln!(output)?;
                soundness
            }
        }
    }
}

fn read_stated(path: &Path) -> Result<(Basis, [u8; 32])> {
    let json = read_file(path)?;
    let read = || anyhow::Ok((Basis::of_finding(&json)?, Summary::from_json(&json)?.hash));
    read().with_context(|| path.display().to_string())
}

/// A finding with all that it was made from.
struct Evidence<'a> {
    basis: &'a Basis,
    logs: &'a [Log<'a>],
    theirs: &'a RecordHashes,
    finding: &'a Finding,
}

impl Evidence<'_> {
    fn write_records(&self, path: &Path) -> Result<()> {
        create(path, false, |file| {
            self.basis.each_item(self.logs, self.theirs, self.finding.summary(), |item| {
                serde_json::to_writer(&mut *file, &item)?;
                Ok(writeln!(file)?)
            })
        })
    }

    fn write_report(&self, path: &Path, has_content: bool) -> Result<()> {
        let (mut json, mut quotes) = (Vec::new(), Vec::new());
        self.finding.write_json(&mut json)?;
        if has_content {
            self.basis.each_item(self.logs, self.theirs, self.finding.summary(), |item| {
                let [input, output] =
                    [item.content.input, item.content.output].map(|text| text.map(String::from));
                quotes.push(Quote { evidence_id: item.evidence_id, input, output });
                anyhow::Ok(())
            })?;
        }
        write_report(path, &json, &quotes)
    }
}
