//! The demo's steps. Every figure that it tells is read back from the chain.

use super::policy;
use crate::{
    commands::read_finding,
    view::{Decision, Name, PrecedentView, RiskView},
};
use anyhow::{Context, Result};
use assize_client::{
    AccountId, Actor, AgreementId, Balance, Ballot, CaseId, Client, DAY, Error, Incident, IncidentType,
    Offer, Severity, TOKEN, Tokens, Vault, VaultError, arbweight, as_text, dev,
};
use assize_forensics::{Log, Summary};
use serde::Serialize;
use std::{
    fmt::{self, Display, Formatter},
    io::{self, Write},
    time::Duration,
};

pub struct Story {
    pub client: Client,
    pub vault: Vault,
    /// Whether the telling goes to stderr, because stdout is for JSON.
    pub is_aside: bool,
}

#[derive(Serialize)]
pub struct Outcome {
    #[serde(serialize_with = "as_text")]
    escrow: Balance,
    #[serde(serialize_with = "as_text")]
    paid_to_client: Balance,
    #[serde(serialize_with = "as_text")]
    paid_to_provider: Balance,
    #[serde(serialize_with = "as_text")]
    costs: Balance,
    #[serde(serialize_with = "as_text")]
    costs_repaid: Balance,
    finding_hash: String,
    panel: Vec<Voter>,
    precedent: PrecedentView,
    risk: RiskView,
}

#[derive(Serialize)]
struct Voter {
    arbitrator: AccountId,
    arbweight: f64,
    #[serde(flatten)]
    ballot: Ballot,
}

impl Story {
    pub async fn play(&self, logs: &[Log<'_>]) -> Result<Outcome> {
        let story = async {
            let agreement = self.agree().await?;
            let case = self.investigate(agreement, logs).await?;
            self.arbitrate(case).await?;
            self.close(case).await
        };
        let investigator = self.actor(dev::INVESTIGATOR)?;
        tokio::select! {
            outcome = story => outcome,
            Err(error) = assize_worker::run(&investigator, |_, _| ()) => Err(error).context("the worker stopped"),
        }
    }

    async fn agree(&self) -> Result<AgreementId> {
        let (client, provider, evaluator) =
            (self.actor(dev::CLIENT)?, self.actor(dev::PROVIDER)?, self.actor(dev::EVALUATOR)?);
        let offer = Offer {
            client: client.account(),
            provider: provider.account(),
            evaluator: evaluator.account(),
            document: b"A market report, judged on accuracy, completeness and clarity.".into(),
            payment: 1_000 * TOKEN,
            evaluator_fee: TOKEN,
            weights: vec![50, 30, 20],
            tiers: Default::default(),
            windows: Default::default(),
        };
        let id = client.propose(offer).await?;
        provider.sign(id).await?;
        client.fund(id).await?;
        provider.deliver(id, b"The report.").await?;
        evaluator.score(id, vec![88, 80, 95]).await?;

        let agreement = self.client.state().await?.agreement(id).await?;
        let (payment, share) = (Tokens(agreement.terms.payment), Tokens(agreement.provider_share.amount));
        let score = agreement.score.context("the work was not scored")?;
        let (client, provider, evaluator) = (dev::CLIENT, dev::PROVIDER, dev::EVALUATOR);
        self.tell(
            "1. Agreement",
            format!(
                "{client} (client) and {provider} (provider) sign, and {client} puts {payment} in escrow.\n\
             {provider} delivers. {evaluator} scores the work {score}, which would earn {provider} {share}."
            ),
        )?;
        Ok(id)
    }

    async fn investigate(&self, agreement: AgreementId, logs: &[Log<'_>]) -> Result<CaseId> {
        let client = self.actor(dev::CLIENT)?;
        let case = client
            .challenge(agreement, Incident { kind: IncidentType::ServiceFailure, severity: Severity::High })
            .await?;
        let contents: Vec<_> = logs.iter().map(|log| log.bytes).collect();
        self.actor(dev::PROVIDER)?.submit_evidence(case, &contents).await?;
        self.client.wait_for(async |state| Ok(state.case(case).await?.finding)).await?;

        let names: Vec<_> = logs.iter().map(|log| log.name).collect();
        let (_, finding) = read_finding(&client, case).await?;
        self.tell("2. Investigation", format!(
            "{} challenges. {} hands over {}, encrypted,\nand the worker anchors its finding on the chain.\n\n{finding}",
            dev::CLIENT, dev::PROVIDER, names.join(", "),
        ))?;
        Ok(case)
    }

    async fn arbitrate(&self, case: CaseId) -> Result<()> {
        self.actor(dev::CLIENT)?.file(case, None, Some("The work rests on a run that failed.")).await?;
        self.actor(dev::PROVIDER)?.contest(case, Some("The score should stand.")).await?;
        let panel = self.client.state().await?.panel(case).await?.context("no panel was convened")?;
        let mut arbitrators = Vec::new();
        for (place, seat) in panel.seats.iter().enumerate() {
            let arbitrator = self.actor(dev::name(&seat.arbitrator).context("a stranger was drawn")?)?;
            let finding = await_finding(&arbitrator, case).await?;
            arbitrator.commit(case, policy::opinion(place, &finding, panel.claimed)).await?;
            arbitrators.push(arbitrator);
        }
        for arbitrator in arbitrators {
            arbitrator.reveal(case).await?;
        }

        let votes = self.voters(case).await?.into_iter().map(|Voter { arbitrator, arbweight, ballot }| {
            format!("{:<13} ArbWeight {arbweight:.2}  {}\n", Name(&arbitrator), Decision(ballot))
        });
        self.tell(
            "3. Panel",
            format!(
                "{} files for {}, and {} contests. Three of {} arbitrators are drawn by ArbWeight\n\
             from the block's VRF. They commit, then reveal.\n\n{}\n\n{}",
                dev::CLIENT,
                Tokens(panel.claimed),
                dev::PROVIDER,
                dev::ARBITRATORS,
                policy::STATEMENT,
                votes.collect::<String>(),
            ),
        )
    }

    async fn close(&self, id: CaseId) -> Result<Outcome> {
        let window = self.client.state().await?.case(id).await?.rules.appeal_window;
        self.client.advance_time(window).await?;
        self.tell(
            "4. Outcome",
            format!(
                "The clock moves on {} days, and nobody has appealed. The chain pays by itself.",
                window / DAY
            ),
        )?;

        let state = self.client.state().await?;
        let case = state.case(id).await?;
        let agreement = state.agreement(case.agreement).await?;
        Ok(Outcome {
            escrow: agreement.terms.payment,
            paid_to_client: agreement.paid_to_client,
            paid_to_provider: agreement.paid_to_provider,
            costs: case.costs,
            costs_repaid: case.costs_repaid,
            finding_hash: format!(
                "{:x}",
                case.finding.and_then(|finding| finding.hash()).context("no finding was anchored")?
            ),
            panel: self.voters(id).await?,
            precedent: PrecedentView::read(&state, case.precedent.context("the case set no precedent")?)
                .await?,
            risk: RiskView::read(&self.client, agreement.provider).await?,
        })
    }

    async fn voters(&self, case: CaseId) -> Result<Vec<Voter>> {
        let seats = self.client.state().await?.panel(case).await?.into_iter().flat_map(|panel| panel.seats);
        let voters = seats.filter_map(|seat| {
            Some(Voter {
                ballot: seat.ballot()?,
                arbweight: seat.arbweight as f64 / arbweight::UNIT as f64,
                arbitrator: seat.arbitrator,
            })
        });
        Ok(voters.collect())
    }

    fn actor(&self, name: &str) -> Result<Actor> {
        Ok(Actor::new(self.client.clone(), dev::signer(name)?, self.vault.clone()))
    }

    fn tell(&self, heading: &str, text: String) -> Result<()> {
        let indented: String =
            text.lines().map(|line| format!("   {line}").trim_end().to_owned() + "\n").collect();
        let mut output: Box<dyn Write> =
            if self.is_aside { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        Ok(write!(output, "\n{heading}\n{indented}")?)
    }
}

/// The worker hands the file to a panel once it has seen the draw.
async fn await_finding(arbitrator: &Actor, case: CaseId) -> Result<Summary> {
    let mut tries = 0..1_000;
    loop {
        match read_finding(arbitrator, case).await {
            Err(error)
                if matches!(error.downcast_ref(), Some(Error::Vault(VaultError::NotGranted(_))))
                    && tries.next().is_some() =>
            {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
            read => return read.map(|(_, summary)| summary),
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\nEscrow of {}", Tokens(self.escrow))?;
        writeln!(
            f,
            "  Client       {}, with {} of its {} in costs",
            Tokens(self.paid_to_client),
            Tokens(self.costs_repaid),
            Tokens(self.costs)
        )?;
        writeln!(f, "  Provider     {}", Tokens(self.paid_to_provider))?;
        write!(f, "\n{}\n{}", self.precedent, self.risk)
    }
}
