//! Risk profiles: from the chain, from documents, and for the whole population.

use crate::{Context, files::read_at_most, parse};
use anyhow::{Context as _, Result};
use assize_client::{
    AccountId, Moment, Severity, Tag,
    risk::{Class, day_of},
};
use assize_risk::{MAX_BYTES, Options, Papers, Table};
use assize_worker::Index;
use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// Reading more blocks than this takes long enough to say so.
const LONG_CATCH_UP: u32 = 5_000;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show an agent's profile, the cases that made it, and how it moved; with --json, as the protocol's record
    Show {
        /// A key's or a dev account's name, or an address
        #[arg(value_parser = parse::account)]
        agent: AccountId,
    },
    /// Score agents from findings, claims and decisions; needs no chain
    Compute(Compute),
    /// Show risk by type, model, domain and operator, its trend, and signs of stress
    Population {
        /// Print one table as CSV: type, model, domain, operator, trend, pairs, systemic or concentration
        #[arg(long, value_name = "TABLE", conflicts_with = "json", value_parser = parse::variant::<Table>)]
        csv: Option<Table>,
        /// Read the whole chain again, and replace the index
        #[arg(long)]
        rebuild: bool,
    },
    /// Say what you are, and so with whom you are compared; it is public, and replaces what you said before
    Classify {
        /// Such as coding
        #[arg(long = "type", value_name = "TYPE", value_parser = Class::tag)]
        kind: Option<Tag>,
        /// Such as llama-3.1-70b
        #[arg(long, value_parser = Class::tag)]
        model: Option<Tag>,
        /// Such as finance
        #[arg(long, value_parser = Class::tag)]
        domain: Option<Tag>,
    },
    /// Score simulated agents whose failure rates are known, and say how well that went; needs no chain
    Simulate {
        #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        agents: u32,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

#[derive(clap::Args)]
pub struct Compute {
    /// JSON or JSON Lines, of up to 1 GiB each
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// An agent's interactions in the last 365 days, or with no name every other agent's; can be repeated
    #[arg(long, value_name = "[AGENT=]COUNT", value_parser = interactions)]
    interactions: Vec<(Option<String>, u32)>,
    /// Whom a decision is against, if its claim is not among the files
    #[arg(long, value_name = "AGENT")]
    respondent: Option<String>,
    /// How grave an incident was, if its finding is not among the files
    #[arg(long, default_value = "medium", value_parser = parse::variant::<Severity>)]
    severity: Severity,
    /// The time to score for [default: now]
    #[arg(long, value_name = "TIME", value_parser = parse::moment)]
    at: Option<Moment>,
    /// Print only this agent's profile
    #[arg(long, value_name = "AGENT")]
    agent: Option<String>,
    /// Print a row for each agent and currency
    #[arg(long, conflicts_with_all = ["json", "agent"])]
    csv: bool,
}

/// An agent's id can hold an equals sign.
fn interactions(text: &str) -> Result<(Option<String>, u32)> {
    let (agent, count) = text.rsplit_once('=').map_or((None, text), |(agent, count)| (Some(agent), count));
    let count = count.trim().parse().ok().context("write a whole number such as 1200, or AGENT=1200")?;
    Ok((agent.map(|agent| agent.trim().into()), count))
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Show { agent } => {
                context.print(&assize_worker::risk(&context.client().await?, &agent).await?)
            }
            Self::Compute(compute) => compute.run(context),
            Self::Population { csv, rebuild } => population(context, csv, rebuild).await,
            Self::Classify { kind, model, domain } => {
                context.actor().await?.classify(Class { kind, model, domain }).await?;
                let words = [("type", kind), ("model", model), ("domain", domain)].map(|(name, tag)| {
                    format!("{name} {}", tag.as_ref().and_then(Tag::text).unwrap_or("not given"))
                });
                let json = serde_json::json!({"type": kind, "model": model, "domain": domain});
                context.print_either(format!("Classified: {}", words.join(", ")), json)
            }
            Self::Simulate { agents, seed } => context.print(&assize_risk::simulate(agents, seed)),
        }
    }
}

async fn population(context: &Context, csv: Option<Table>, rebuild: bool) -> Result<()> {
    let (client, file) = (context.client().await?, context.risk_index()?);
    let mut index = if rebuild { Index::empty(&file) } else { Index::open(&client, &file).await? };
    let state = client.state().await?;
    let behind = state.number().await?.saturating_sub(index.head());
    if behind > LONG_CATCH_UP {
        eprintln!("Reading {behind} blocks into {}", file.display());
    }
    index
        .catch_up(&client, &state)
        .await
        .context("cannot follow the chain; the node must keep old blocks' state")?;
    index.save()?;
    let overview = index.overview(day_of(state.timestamp().await?));
    match csv {
        Some(table) => Ok(write!(io::stdout(), "{}", overview.to_csv(table))?),
        None => context.print(&overview),
    }
}

impl Compute {
    fn run(self, context: &Context) -> Result<()> {
        let mut papers = Papers::default();
        for path in &self.files {
            let bytes = read(path).with_context(|| format!("cannot read {}", path.display()))?;
            papers.read(&path.display().to_string(), &bytes)?;
        }
        let now = || jiff::Timestamp::now().as_millisecond().unsigned_abs();
        let mut options = Options {
            respondent: self.respondent,
            severity: self.severity,
            ..Options::at(self.at.unwrap_or_else(now))
        };
        for (agent, count) in self.interactions {
            match agent {
                Some(agent) => _ = options.interactions.insert(agent, count),
                None => options.usual_interactions = Some(count),
            }
        }
        let scored = papers.score(&options)?;
        scored.notes.iter().for_each(|note| eprintln!("{note}"));
        match self.agent {
            Some(agent) => {
                let found = scored.profiles.iter().find(|it| it.agent == agent);
                context.print(found.with_context(|| format!("no document names {agent:?}"))?)
            }
            None if self.csv => Ok(write!(io::stdout(), "{}", scored.to_csv())?),
            None => context.print(&scored),
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let bytes = if file.metadata()?.len() > MAX_BYTES { None } else { read_at_most(file, MAX_BYTES)? };
    bytes.context("it is over 1 GiB; split it")
}
