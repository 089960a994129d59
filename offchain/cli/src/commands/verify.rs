//! The command that verifies a deliverable with no chain.

use crate::{Context, parse};
use anyhow::{Context as _, Result};
use assize_asa::{Depth, Document, Reference, Template, templates};
use assize_verifier::{Report, Request, Verifier, parse_hash, read_file};
use std::path::{Path, PathBuf};

/// What an evaluator measures with.
#[derive(clap::Args)]
pub struct VerifierArgs {
    /// The operator's judge and checkers, in TOML [default: built-in checks only]
    #[arg(long, value_name = "FILE", env = "ASSIZE_VERIFIER")]
    verifier: Option<PathBuf>,
}

impl VerifierArgs {
    pub fn verifier(&self) -> Result<Verifier> {
        Ok(self.verifier.as_deref().map(Verifier::load).transpose()?.unwrap_or_default())
    }
}

#[derive(clap::Args)]
pub struct Verify {
    /// The file to verify
    deliverable: PathBuf,
    /// Use a template's criteria: research, code_generation, data_analysis, translation, review or general
    #[arg(long, value_name = "NAME", conflicts_with_all = ["agreement", "criteria"])]
    template: Option<String>,
    /// Use an agreement's terms
    #[arg(long, value_name = "FILE")]
    agreement: Option<PathBuf>,
    /// Use these quality criteria, or this verification request, which can name the --agreement
    #[arg(long, value_name = "FILE")]
    criteria: Option<PathBuf>,
    /// With no other criteria, use the defaults for this type of deliverable
    #[arg(
        long = "type",
        value_name = "TYPE",
        default_value = "general",
        value_parser = templates::DELIVERABLE_TYPES,
        conflicts_with_all = ["template", "agreement"]
    )]
    kind: String,
    #[command(flatten)]
    verification: VerifierArgs,
    /// Give a dimension, shadow metric or boolean gate its value by hand
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    given: Vec<(String, String)>,
    /// A JUnit XML or SARIF report that you made of the deliverable
    #[arg(long = "report", value_name = "FILE")]
    reports: Vec<PathBuf>,
    /// Have the judge check this many of its claims, drawn at random
    #[arg(long, value_name = "N")]
    spot_check_claims: Option<u64>,
    /// A source that came with the deliverable, as text
    #[arg(long = "source", value_name = "FILE")]
    sources: Vec<PathBuf>,
    /// A source that you trust, as text
    #[arg(long = "known-source", value_name = "FILE")]
    known_sources: Vec<PathBuf>,
    /// An earlier delivery, with which it must be consistent
    #[arg(long = "earlier-delivery", value_name = "FILE")]
    earlier_deliveries: Vec<PathBuf>,
    /// What was asked for, for the judge
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// The agreed format, such as markdown, json, jsonl, csv or xml [default: the terms', or with no agreement the file's extension]
    #[arg(long)]
    format: Option<String>,
    /// structural, semantic or composite
    #[arg(long, value_parser = parse::variant::<Depth>)]
    depth: Option<Depth>,
    /// Refuse the deliverable unless this is its SHA-256
    #[arg(long)]
    hash: Option<String>,
    /// How long the work took, such as 40m
    #[arg(long, value_name = "LENGTH", value_parser = parse::duration)]
    took: Option<u64>,
    /// How long it could take
    #[arg(long, value_name = "LENGTH", value_parser = parse::duration)]
    time_limit: Option<u64>,
}

fn assignment(text: &str) -> Result<(String, String)> {
    let (name, value) = text.rsplit_once('=').context("write NAME=VALUE, such as accuracy=88")?;
    Ok((name.into(), value.into()))
}

fn read<T, E: Into<anyhow::Error>>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, E>) -> Result<T> {
    let parsed: Result<T> = parse(&read_file(path)?).map_err(Into::into);
    parsed.with_context(|| format!("cannot use {}", path.display()))
}

fn references(paths: &[PathBuf]) -> Result<Vec<Reference>> {
    let reference = |path: &PathBuf| {
        let text = read(path, crate::files::text)?;
        Ok(Reference { name: path.file_name().unwrap_or_default().to_string_lossy().into(), text })
    };
    paths.iter().map(reference).collect()
}

impl Verify {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut terms = match (&self.template, &self.agreement, &self.criteria) {
            (Some(name), ..) => Request::from_template(&Template::named(name)?),
            (_, Some(agreement), Some(path)) => {
                let document = read(agreement, Document::read)?;
                read(path, |bytes| Request::read_under(bytes, &document))?
            }
            (_, Some(path), None) => Request::under(&read(path, Document::read)?),
            (.., Some(path)) => read(path, |bytes| Request::read(bytes, &self.kind))?,
            _ => Request::new(templates::defaults(&self.kind)),
        };
        terms.references.delivered_sources.extend(references(&self.sources)?);
        terms.references.known_sources.extend(references(&self.known_sources)?);
        terms.references.earlier_deliveries.extend(references(&self.earlier_deliveries)?);
        let format = self.format.or(terms.format_of(&self.deliverable));
        let seconds = |milliseconds: u64| milliseconds.div_ceil(1000);
        let request = Request {
            description: self.description.unwrap_or(terms.description),
            format,
            depth: self.depth.unwrap_or(terms.depth),
            expected_hash: self.hash.as_deref().map(parse_hash).transpose()?.or(terms.expected_hash),
            delivery_seconds: self.took.map(seconds),
            max_duration_seconds: self.time_limit.map(seconds).or(terms.max_duration_seconds),
            spot_checks: self.spot_check_claims.unwrap_or(terms.spot_checks),
            given: self.given,
            reports: self.reports.iter().map(|path| read(path, Report::read)).collect::<Result<_>>()?,
            ..terms
        };
        context.print(&self.verification.verifier()?.verify(&request, &read_file(&self.deliverable)?)?)
    }
}
