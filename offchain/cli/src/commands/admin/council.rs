//! The council's own business: its motions, the offices, the rules and the runtime.

use crate::{
    Context,
    commands::account::Agent,
    files::read_file,
    parse,
    view::{GovernanceView, MotionList, PassageView, RulesView},
};
use anyhow::{Context as _, Result};
use assize_client::{
    AccountId, Tokens,
    genesis::validator_keys,
    runtime::{
        disputes::Rules,
        offices::ValidatorKeys,
        settings::{Setting, settings},
    },
};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Reading {
    /// Show the council, the registrars and the validators
    Show,
    /// Show the rules under which a case would open now
    Rules,
    /// List what is before the council
    Motions,
}

impl Reading {
    pub async fn run(self, context: &Context) -> Result<()> {
        let state = context.state().await?;
        match self {
            Self::Show => context.print(&GovernanceView::read(&state).await?),
            Self::Rules => context.print(&RulesView(state.rules().await?)),
            Self::Motions => context.print(&MotionList::of(state.motions().await?, state.rules().await?)),
        }
    }
}

#[derive(clap::Subcommand)]
pub enum Deciding {
    /// Vote for a motion
    Approve { motion: u32 },
    /// Vote against it
    Reject { motion: u32 },
    /// Change rules for new cases, such as panel.seats=5 claim.appeal=7d
    SetRules {
        #[arg(required = true, value_name = "RULE=VALUE", value_parser = parse::assignment)]
        changes: Vec<(String, String)>,
    },
    /// Let an account attest agents, admit evaluators and set canaries on its own
    AdmitRegistrar(Agent),
    /// Take that away
    DismissRegistrar(Agent),
    /// Add a validator, by the keys that `assize-node keys` prints
    AddValidator {
        #[arg(value_parser = validator_keys)]
        keys: ValidatorKeys,
    },
    /// Remove one
    RemoveValidator {
        #[arg(value_parser = validator_keys)]
        keys: ValidatorKeys,
    },
    /// Put one in another's place, in one step
    ReplaceValidator {
        #[arg(value_parser = validator_keys)]
        old: ValidatorKeys,
        #[arg(value_parser = validator_keys)]
        new: ValidatorKeys,
    },
    /// Replace the whole council
    SetCouncil {
        #[arg(required = true, value_parser = parse::account)]
        members: Vec<AccountId>,
    },
    /// Replace the runtime with the Wasm that `assize-node runtime` prints
    Upgrade { file: PathBuf },
}

impl Deciding {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let passage = match self {
            Self::Approve { motion } => actor.vote_on_motion(motion, true).await,
            Self::Reject { motion } => actor.vote_on_motion(motion, false).await,
            Self::SetRules { changes } => {
                let mut rules = actor.client().state().await?.rules().await?;
                for (rule, value) in changes {
                    change(&mut rules, &rule, &value)
                        .with_context(|| format!("cannot set {rule} to {value:?}"))?;
                }
                actor.set_rules(rules).await
            }
            Self::AdmitRegistrar(of) => actor.set_registrar(of.agent, true).await,
            Self::DismissRegistrar(of) => actor.set_registrar(of.agent, false).await,
            Self::AddValidator { keys } => actor.change_validator(None, Some(keys)).await,
            Self::RemoveValidator { keys } => actor.change_validator(Some(keys), None).await,
            Self::ReplaceValidator { old, new } => actor.change_validator(Some(old), Some(new)).await,
            Self::SetCouncil { members } => actor.set_council(members).await,
            Self::Upgrade { file } => actor.upgrade(read_file(&file)?).await,
        };
        context.print(&PassageView(passage?))
    }
}

fn change(rules: &mut Rules, rule: &str, value: &str) -> Result<()> {
    let setting = settings(rules).into_iter().find(|(name, _)| name.eq_ignore_ascii_case(rule.trim()));
    match setting.context("there is no such rule; `assize admin rules` lists them")?.1 {
        Setting::Money(amount) => *amount = value.parse::<Tokens>()?.0,
        Setting::Time(time) => *time = parse::duration(value)?,
        Setting::Small(number) => *number = value.trim().parse()?,
        Setting::Large(number) => *number = value.trim().parse()?,
    }
    Ok(())
}
