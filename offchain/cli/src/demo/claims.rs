//! The scenarios that begin with an agreement. Every figure that they tell is read back from the chain.

use super::{outcome::Outcome, policy, story::Story};
use crate::view::{Decision, finding_in_words};
use anyhow::{Context, Result};
use assize_client::{
    Actor, AgreementId, Balance, Case, CaseId, DAY, Error, Incident, IncidentType, Interaction, Opinion,
    Pleading, Proposal, Severity, TOKEN, Tokens, VaultError, Vote,
    asa::Document,
    dev::{self, ADJUDICATOR, CLIENT, EVALUATOR, PROVIDER},
    percent_of,
    runtime::disputes::Pattern,
};
use assize_worker::latest_finding;
use serde_json::json;
use std::{sync::Arc, time::Duration};

const AGREEMENT: &[u8] = include_bytes!("../../../../examples/agreement.json");
/// What the evaluator makes of the work.
const SCORES: [(&str, &str); 3] = [("accuracy", "88"), ("completeness", "80"), ("clarity", "95")];
/// What the provider first offers to give back, in percent.
const OPENING_OFFER: u8 = 20;

impl Story<'_> {
    pub async fn paid(&self) -> Result<Outcome> {
        let id = self.scored().await?;
        self.pass_agreement_deadline(id).await?;
        self.tell("Outcome", "Nobody challenges in time. The chain pays by the score's tier.")?;
        Outcome::read(&self.client, Some(id), None).await
    }

    pub async fn tier1(&self) -> Result<Outcome> {
        let id = self.funded(200 * TOKEN).await?;
        self.pass_agreement_deadline(id).await?;
        let client = self.actor(CLIENT)?;
        let incident = Incident { kind: IncidentType::Timeout, severity: Severity::Medium };
        let case = client.complain(Interaction::Agreement(id), incident).await?;
        client.file(case, Pleading::default()).await?;
        self.actor(PROVIDER)?.contest(case, Some("The work was nearly done."), false).await?;
        let record = self.case(case).await?;
        self.tell("Claim", format!(
            "{PROVIDER} never delivers, and {CLIENT} is refunded. {CLIENT} claims the collateral of {}, and {PROVIDER} contests.\n\
             No logs are needed: {}.\nThe agreement's terms decide: {}",
            Tokens(record.claimed()), finding_in_words(record.finding), ruling(&record)?,
        ))?;
        self.all_waive(case, &[CLIENT, PROVIDER]).await?;
        self.tell("Outcome", "Both waive their appeal, and the chain pays.")?;
        Outcome::read(&self.client, Some(id), Some(case)).await
    }

    pub async fn panel(&self, silent: Option<usize>) -> Result<Outcome> {
        let (id, case) = self.filed().await?;
        self.arbitrate(case, silent).await?;
        if silent.is_some() {
            self.all_waive(case, &[CLIENT, PROVIDER]).await?;
            self.tell(
                "Outcome",
                "Two of three seats are a majority. Both parties waive their appeal, and the chain pays.",
            )?;
        } else {
            let record = self.case(case).await?;
            self.pass_until(record.deadline.context("the ruling has no appeal window")?).await?;
            let days = record.rules.claim.appeal / DAY;
            self.tell(
                "Outcome",
                format!("The clock moves on {days} days, and nobody has appealed. The chain pays by itself."),
            )?;
        }
        Outcome::read(&self.client, Some(id), Some(case)).await
    }

    pub async fn settlement(&self) -> Result<Outcome> {
        let (id, case) = self.filed().await?;
        let (client, provider) = (self.actor(CLIENT)?, self.actor(PROVIDER)?);
        let claimed = self.case(case).await?.claimed();
        let halfway = OPENING_OFFER.midpoint(await_confidence(&client, case).await?.max(OPENING_OFFER));
        let [offer, counter] = [OPENING_OFFER, halfway].map(|percent| Tokens(percent_of(claimed, percent)));
        let proposal = |award| Proposal {
            outcome: Opinion {
                award: Some(award),
                ..Opinion::new(Vote::Split, 0, "A refund, with no admission of fault.")
            },
            remaining: 0,
            pattern: Pattern::Other,
            is_confidential: true,
        };
        provider.offer(case, proposal(offer)).await?;
        client.offer(case, proposal(counter)).await?;
        provider
            .answer_offer(case, self.case(case).await?.offer.context("no offer is open")?.number, true)
            .await?;
        self.tell("Settlement", format!(
            "{CLIENT} files for {}. {PROVIDER} offers {offer}. {CLIENT} counters with {counter}, halfway to the\n\
             finding's confidence, and {PROVIDER} accepts. No fault is admitted, so reputation does not move.",
            Tokens(claimed),
        ))?;
        Outcome::read(&self.client, Some(id), Some(case)).await
    }

    pub async fn appeal(&self) -> Result<Outcome> {
        let (id, case) = self.filed().await?;
        self.arbitrate(case, None).await?;
        let record = self.case(case).await?;
        let loser = if ruling(&record)?.0.vote.upholds() { PROVIDER } else { CLIENT };
        self.actor(loser)?.appeal(case).await?;
        let (adjudicator, leaning) = (self.actor(ADJUDICATOR)?, policy::ADJUDICATOR_LEANING);
        let opinion = policy::judge(await_confidence(&adjudicator, case).await?, leaning, record.claimed());
        adjudicator.adjudicate(case, &opinion).await?;
        self.tell("Appeal", format!(
            "{loser} appeals, for a bond of {}. {ADJUDICATOR}, the adjudicator, takes {} points off the finding's\n\
             confidence, and decides for good: {}",
            Tokens(record.rules.prices.appeal_bond), -leaning, ruling(&self.case(case).await?)?,
        ))?;
        Outcome::read(&self.client, Some(id), Some(case)).await
    }

    async fn funded(&self, collateral: Balance) -> Result<AgreementId> {
        let (client, provider) = (self.actor(CLIENT)?, self.actor(PROVIDER)?);
        let document = Document::read(AGREEMENT)?.with([
            ("parties.provider.account", json!(provider.account())),
            ("parties.evaluator.account", json!(dev::signer(EVALUATOR)?.account())),
            ("escrow.collateral.amount", json!(Tokens(collateral).amount())),
        ])?;
        let id = client.propose(&document).await?;
        provider.sign(id).await?;
        client.fund(id).await?;
        let payment = Tokens(self.client.state().await?.agreement(id).await?.terms.payment);
        self.tell(
            "Agreement",
            format!(
                "{CLIENT} (client) and {PROVIDER} (provider) sign, and {CLIENT} puts {payment} in escrow."
            ),
        )?;
        Ok(id)
    }

    async fn scored(&self) -> Result<AgreementId> {
        let id = self.funded(0).await?;
        self.actor(PROVIDER)?.deliver(id, b"The report.").await?;
        let given = SCORES.map(|(name, score)| (name.into(), score.into())).into();
        assize_worker::evaluate(&self.actor(EVALUATOR)?, id, Arc::default(), given).await?;
        let agreement = self.client.state().await?.agreement(id).await?;
        let (score, share) = (
            agreement.grade().context("the work was not scored")?.score,
            Tokens(agreement.provider_share.amount),
        );
        self.tell("Delivery", format!("{PROVIDER} delivers. {EVALUATOR} scores the work {score}, which would earn {PROVIDER} {share}."))?;
        Ok(id)
    }

    async fn filed(&self) -> Result<(AgreementId, CaseId)> {
        let (id, client) = (self.scored().await?, self.actor(CLIENT)?);
        let case = client
            .challenge(id, Incident { kind: IncidentType::ServiceFailure, severity: Severity::High })
            .await?;
        let (names, logs): (Vec<_>, _) =
            self.logs.iter().map(|log| (log.name, (*log, Default::default()))).unzip();
        let submission = assize_worker::Submission { logs, ..Default::default() };
        let notes = assize_worker::submit(&self.actor(PROVIDER)?, case, &submission).await?;
        notes.iter().for_each(|note| eprintln!("{note}"));
        self.client.wait_for(async |state| Ok(state.case(case).await?.finding)).await?;
        let (_, finding) = latest_finding(&client, case).await?;
        self.tell("Investigation", format!(
            "{CLIENT} challenges. {PROVIDER} hands over {}, encrypted,\nand the worker anchors its finding on the chain.\n\n{finding}",
            names.join(", "),
        ))?;
        let statement = Some("The work rests on a run that failed.".into());
        client.file(case, Pleading { statement, ..Pleading::default() }).await?;
        Ok((id, case))
    }

    async fn arbitrate(&self, case: CaseId, silent: Option<usize>) -> Result<()> {
        self.actor(PROVIDER)?.contest(case, Some("The score should stand."), false).await?;
        let claimed = self.case(case).await?.claimed();
        let opinion = async |seat, judge: &Actor| {
            Ok(policy::of_seat(seat, await_confidence(judge, case).await?, claimed))
        };
        let votes = self.vote(case, silent, opinion).await?;
        self.tell("Panel", format!(
            "{CLIENT} files for {}, and {PROVIDER} contests. Three of {} arbitrators are drawn by ArbWeight\n\
             from the block's VRF. They commit, then reveal.\n\n{}\n\n{votes}",
            Tokens(claimed), dev::ARBITRATORS, policy::STATEMENT,
        ))
    }

    async fn pass_agreement_deadline(&self, id: AgreementId) -> Result<()> {
        self.pass_until(self.client.state().await?.agreement(id).await?.deadline.context("nothing is due")?)
            .await
    }

    async fn case(&self, id: CaseId) -> Result<Case> {
        Ok(self.client.state().await?.case(id).await?)
    }
}

fn ruling(case: &Case) -> Result<Decision> {
    Ok(Decision(case.ruling.context("there is no ruling")?.decision))
}

/// The worker hands the file to a judge once it has seen the draw.
async fn await_confidence(judge: &Actor, case: CaseId) -> Result<u8> {
    let mut tries = 0..1_000;
    loop {
        match latest_finding(judge, case).await {
            Err(Error::Vault(VaultError::NotGranted(_))) if tries.next().is_some() => {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
            read => return Ok(read?.1.confidence_percent()),
        }
    }
}
