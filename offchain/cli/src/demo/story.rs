//! What every scenario shares: the cast, the telling, and a panel's vote.

use super::{
    Scenario,
    outcome::{Outcome, voters},
};
use crate::view::{Decision, Name};
use anyhow::{Context, Result};
use assize_client::{
    Actor, CaseId, Client, Moment, Opinion, Purpose, Tokens, Vault, dev, percent_of,
    runtime::court::{Phase, SeatState},
};
use assize_forensics::Log;
use std::io::{self, Write};

pub struct Story<'a> {
    pub client: Client,
    pub vault: Vault,
    pub logs: &'a [Log<'a>],
    pub voice: Voice,
}

/// Where the telling goes.
pub enum Voice {
    Stdout,
    Stderr,
    Silent,
}

impl Story<'_> {
    pub async fn play(&self, scenario: Scenario) -> Result<Outcome> {
        let story = async {
            match scenario {
                Scenario::Paid => self.paid().await,
                Scenario::Tier1 => self.tier1().await,
                Scenario::Panel => self.panel(None).await,
                Scenario::NoShow => self.panel(Some(2)).await,
                Scenario::Settlement => self.settlement().await,
                Scenario::Appeal => self.appeal().await,
                Scenario::Conflict => self.conflict().await,
            }
        };
        let (investigator, tools) = (self.actor(dev::INVESTIGATOR)?, assize_worker::Tools::default());
        tokio::select! {
            outcome = story => outcome,
            Err(error) = assize_worker::run(&investigator, &tools, |_, _| ()) => Err(error).context("the worker stopped"),
        }
    }

    /// Has each seat vote by `opinion`, but for the `silent` one, and tells the votes.
    pub async fn vote(
        &self,
        case: CaseId,
        silent: Option<usize>,
        opinion: impl AsyncFn(usize, &Actor) -> Result<Opinion>,
    ) -> Result<String> {
        let id = Purpose::Merits.of(case);
        loop {
            let panel = self.client.state().await?.panel(id).await?.context("no panel was convened")?;
            let seats = panel.seats.iter().enumerate().filter(|&(place, _)| Some(place) != silent);
            let mut has_acted = false;
            for (place, seat) in seats {
                let arbitrator = self.actor(dev::name(&seat.arbitrator).context("a stranger was drawn")?)?;
                match (panel.phase, &seat.state) {
                    (Phase::Committing, SeatState::Drawn) => {
                        arbitrator.commit(id, &opinion(place, &arbitrator).await?).await?
                    }
                    (Phase::Revealing, SeatState::Committed(_)) => arbitrator.reveal(id).await?,
                    _ => continue,
                }
                has_acted = true;
            }
            match panel.deadline {
                Some(deadline) if !has_acted => self.pass_until(deadline).await?,
                Some(_) => {}
                None => {
                    let rules = panel.summons.rules;
                    let penalty = Tokens(percent_of(rules.seat_stake, rules.no_commit_penalty));
                    let silent = panel.seats.iter().filter(|seat| seat.state == SeatState::Silent);
                    let silent = silent.map(|seat| {
                        format!("{:<13} never commits, and loses {penalty}\n", Name(&seat.arbitrator))
                    });
                    let votes = voters(&panel).into_iter().map(|voter| {
                        format!(
                            "{:<13} ArbWeight {:.2}  {}\n",
                            Name(&voter.arbitrator),
                            voter.arbweight,
                            Decision(voter.ballot)
                        )
                    });
                    return Ok(votes.chain(silent).collect());
                }
            }
        }
    }

    pub async fn pass_until(&self, deadline: Moment) -> Result<()> {
        let now = self.client.state().await?.time().await?;
        Ok(self.client.advance_time(deadline.saturating_sub(now)).await.map(drop)?)
    }

    pub async fn all_waive(&self, case: CaseId, parties: &[&str]) -> Result<()> {
        for party in parties {
            self.actor(party)?.waive(case).await?;
        }
        Ok(())
    }

    pub fn actor(&self, name: &str) -> Result<Actor> {
        Ok(Actor::new(self.client.clone(), dev::signer(name)?, self.vault.clone()))
    }

    pub fn tell(&self, heading: &str, text: impl AsRef<str>) -> Result<()> {
        let indented: String =
            text.as_ref().lines().map(|line| format!("   {line}").trim_end().to_owned() + "\n").collect();
        let mut output: Box<dyn Write> = match self.voice {
            Voice::Stdout => Box::new(io::stdout()),
            Voice::Stderr => Box::new(io::stderr()),
            Voice::Silent => Box::new(io::sink()),
        };
        Ok(write!(output, "\n{heading}\n{indented}")?)
    }
}
