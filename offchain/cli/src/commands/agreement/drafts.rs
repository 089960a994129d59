//! Agreements' documents: writing one, reading one back, and what it would pay.

use super::terms::Terms;
use crate::{
    Context,
    files::read_json,
    parse,
    view::{Name, words},
};
use anyhow::{Context as _, Result, ensure};
use assize_client::{
    AgreementId, Score, Service, State, Tokens,
    asa::{Document, Payout, Template},
    read_result,
    runtime::agreements::Stage,
    signed_form,
};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the templates; needs no chain
    Templates,
    /// Print a template as a document to edit; needs no chain
    Draft {
        /// research, code_generation, data_analysis, translation, review or general
        template: String,
        #[command(flatten)]
        terms: Box<Terms>,
    },
    /// Say who gets what for a score, by a document's release terms; needs no chain
    Payout {
        file: PathBuf,
        /// From 0 to 100
        #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = parse::score)]
        score: Score,
    },
    /// Show the median price of each kind of service
    Market,
    /// Print an agreement's document, with its status and signatures
    Document { agreement: AgreementId },
    /// Print what the latest offer changed, and why
    Offer { agreement: AgreementId },
    /// Check both parties' signatures on a document
    Check { file: PathBuf },
    /// Print each evaluator's verification result
    Results {
        agreement: AgreementId,
        /// First wait for its evaluators to finish
        #[arg(long)]
        wait: bool,
    },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let print = |document: Value| context.print_either(format!("{document:#}"), document);
        match self {
            Self::Templates => {
                let templates = Service::ALL.map(Template::of);
                let lines = templates.iter().map(|it| {
                    let names: Vec<_> = it.criteria.dimensions.iter().map(|it| it.name.as_str()).collect();
                    format!("{:<16} {}\n", words(it.service).replace(' ', "_"), names.join(", "))
                });
                context
                    .print_either(lines.collect::<String>(), templates.iter().map(Template::draft).collect())
            }
            Self::Draft { template, terms } => {
                print(terms.apply(&Document::from_json(Template::named(&template)?.draft())?)?.json().clone())
            }
            Self::Payout { file, score } => {
                let payout = read_json(&file, |document| Payout::of(&document, score))?;
                let Payout { release_percent, to_provider, to_client, currency } = &payout;
                let unit = currency.iter().map(|it| format!(" {}", it.escape_debug())).collect::<String>();
                let text = format!(
                    "{release_percent}% is released: {to_provider}{unit} to the provider, {to_client}{unit} to the client"
                );
                context.print_either(text, json!(payout))
            }
            Self::Market => {
                let state = context.state().await?;
                let (mut text, mut medians) = (String::new(), Vec::new());
                for service in Service::ALL {
                    let median = state.median_price(service).await?.map(Tokens);
                    text += &format!(
                        "{:<16} {}\n",
                        words(service),
                        median.map_or("too few pairs have traded".into(), |it| it.to_string())
                    );
                    medians.push(json!({"service": service, "median_price": median.map(Tokens::amount)}));
                }
                context.print_either(text, medians.into())
            }
            Self::Document { agreement } => {
                let (actor, record) =
                    (context.actor().await?, context.state().await?.agreement(agreement).await?);
                print(signed_form(&actor.document(&record)?, &record))
            }
            Self::Offer { agreement } => print(
                context.actor().await?.offer_message(&context.state().await?.agreement(agreement).await?)?,
            ),
            Self::Check { file } => {
                let [client, provider] =
                    context.state().await?.check_agreement(&read_json(&file, Ok)?).await?;
                let text = format!("Signed by client {} and provider {}", Name(&client), Name(&provider));
                context.print_either(text, json!({"client": client, "provider": provider}))
            }
            Self::Results { agreement, wait } => {
                let is_done = async |state: State| {
                    Ok((state.agreement(agreement).await?.stage != Stage::Delivered || !wait).then_some(()))
                };
                context.client().await?.wait_for(is_done).await?;
                let (state, vault, reader) =
                    (context.state().await?, context.vault()?, context.optional_signer()?);
                let mut results = Vec::<Value>::new();
                for (seat, assessment) in
                    state.assignment(agreement).await?.iter().flat_map(|it| it.assessments())
                {
                    let read = || {
                        anyhow::Ok(serde_json::from_slice(&read_result(
                            &vault,
                            assessment,
                            reader.as_ref(),
                        )?)?)
                    };
                    results.push(
                        read().with_context(|| format!("cannot read {}'s result", Name(&seat.evaluator)))?,
                    );
                }
                ensure!(
                    !results.is_empty(),
                    "agreement {agreement} has no result; if it is being scored, --wait waits for one"
                );
                print(results.into())
            }
        }
    }
}
