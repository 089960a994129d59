//! A person's conclusions on a finding, with no case, and how the machine has fared against them.

use crate::{Context, files::read_file, parse};
use anyhow::{Context as _, Result};
use assize_forensics::{Analysis, Cause, Concordance, Contribution, FaultBasis, Review, RootCause};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Record the causes and the fault, and print them signed
    Sign {
        /// As `investigate --json` printed it
        finding: PathBuf,
        /// An agent's share; what is left of 100 is nobody's
        #[arg(long, value_name = "AGENT=PERCENT", value_parser = share)]
        fault: Vec<(String, u8)>,
        #[command(flatten)]
        analysis: Box<AnalysisArgs>,
    },
    /// Check signed reviews, and count how often they agree with the machine; with no file, those on the chain
    Gate {
        #[arg(value_name = "REVIEW")]
        reviews: Vec<PathBuf>,
    },
}

#[derive(clap::Args)]
pub struct AnalysisArgs {
    /// The agent that set it off, as the finding names it, or `nobody`
    #[arg(long, value_name = "AGENT")]
    cause: String,
    /// The step at which it did
    #[arg(long)]
    step: Option<u32>,
    /// How sure you are of that
    #[arg(long, value_name = "PERCENT", value_parser = parse::percent)]
    confidence: u8,
    /// What happened, and why
    #[arg(long, value_name = "TEXT")]
    analysis: String,
    /// An agent that made it possible or worse, and how; those with no weight share what is left of 100%
    #[arg(long, value_name = "AGENT[,WEIGHT%]=TEXT", value_parser = contribution)]
    contributing: Vec<Contribution>,
    /// A condition behind it: design, configuration, training, environment, interaction or external
    #[arg(long, value_name = "CATEGORY[,EVIDENCE_ID...]=TEXT", value_parser = root_cause)]
    root_cause: Vec<RootCause>,
    /// Whether it would have happened without that cause
    #[arg(long, value_name = "TEXT")]
    counterfactual: Option<String>,
    /// Why an agent, or in a case `respondent` or `claimant`, bears its share: proximate_cause,
    /// contributing_cause, negligence or strict_liability [default: by the causes]
    #[arg(long, value_name = "AGENT=BASIS", value_parser = basis)]
    basis: Vec<(String, FaultBasis)>,
    /// Something that nobody answers for
    #[arg(long, value_name = "TEXT")]
    no_fault: Vec<String>,
}

fn share(text: &str) -> Result<(String, u8)> {
    let (agent, share) = parse::assignment(text)?;
    Ok((agent, parse::percent(&share)?))
}

fn root_cause(text: &str) -> Result<RootCause> {
    let (category, evidence_ids, description) = parse::cited(text)?;
    Ok(RootCause { category: parse::variant(&category)?, description, evidence_ids })
}

/// An agent's name can hold a comma, so only a percent sign marks a weight.
fn contribution(text: &str) -> Result<Contribution> {
    let (head, description) = parse::assignment(text)?;
    let (agent, weight) = match head.rsplit_once(',').filter(|_| head.ends_with('%')) {
        Some((agent, weight)) => (agent, Some(parse::percent(weight.trim())?)),
        None => (head.as_str(), None),
    };
    Ok(Contribution { cause: Cause { agent: agent.into(), step: None }, description, weight })
}

fn basis(text: &str) -> Result<(String, FaultBasis)> {
    let (agent, basis) = parse::assignment(text)?;
    Ok((agent, parse::variant(&basis)?))
}

impl From<AnalysisArgs> for Analysis {
    fn from(it: AnalysisArgs) -> Self {
        Self {
            description: it.analysis,
            proximate_cause: (it.cause != "nobody").then_some(Cause { agent: it.cause, step: it.step }),
            confidence: it.confidence,
            contributing_causes: it.contributing,
            root_causes: it.root_cause,
            counterfactual: it.counterfactual,
            fault: Vec::new(),
            bases: it.basis,
            no_fault_factors: it.no_fault,
        }
    }
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Sign { finding, fault, analysis } => {
                let analysis = Analysis { fault, ..(*analysis).into() };
                let review = assize_worker::sign_review(&context.signer()?, &read_file(&finding)?, analysis)?;
                context.print_either(format!("{review:#}"), review)
            }
            Self::Gate { reviews } if reviews.is_empty() => {
                print_gate(context, context.state().await?.concordance().await?)
            }
            Self::Gate { reviews } => {
                let open = |path: &PathBuf| {
                    assize_worker::open_review(&read_file(path)?).with_context(|| path.display().to_string())
                };
                print_gate(
                    context,
                    Review::concordance(&reviews.iter().map(open).collect::<Result<Vec<_>>>()?),
                )
            }
        }
    }
}

fn print_gate(context: &Context, concordance @ Concordance { reviewed, agreed }: Concordance) -> Result<()> {
    let text = format!(
        "Reviewers named the machine's first suspect in {agreed} of {reviewed} findings.\n\
         The protocol's gate of {} findings and {}% is {}.",
        Concordance::FEWEST_REVIEWS,
        Concordance::LEAST_AGREEMENT,
        if concordance.meets_gate() { "met; it also asks for governance's approval" } else { "not met" },
    );
    context.print_either(
        text,
        json!({ "reviewed": reviewed, "agreed": agreed, "meets_gate": concordance.meets_gate() }),
    )
}
