//! The scenario of a conflict (DCP-07).

use super::{outcome::Outcome, story::Story};
use anyhow::{Context, Result};
use assize_client::{
    Actor, Conflict, ConflictType, Opinion, Proposal, Severity, Vote,
    dev::{self, CLIENT, PROVIDER},
    runtime::disputes::Pattern,
};

const THIRD: &str = "dave";

impl Story<'_> {
    pub async fn conflict(&self) -> Result<Outcome> {
        let [complainant, first, second] = [self.actor(CLIENT)?, self.actor(PROVIDER)?, self.actor(THIRD)?];
        let conflict = Conflict {
            kind: ConflictType::ResourceConflict,
            severity: Severity::Medium,
            respondents: vec![first.account(), second.account()],
            statement: "Two batch jobs hold the shared GPU all night, and my nightly run starves.".into(),
            evidence: vec![b"night,waited_minutes\n1,410\n2,455\n".to_vec().into()],
            tags: vec!["gpu".parse().map_err(anyhow::Error::msg)?],
            seats: None,
            starts_with_principals: false,
        };
        let case = complainant.open_conflict(conflict).await?;
        first.acknowledge(case, Some("My job came first.")).await?;
        second.acknowledge(case, Some("Mine cannot be interrupted.")).await?;
        let outcome = Opinion::new(Vote::Split, 0, "Each of us gets a third of the night.");
        complainant
            .offer(
                case,
                Proposal { outcome, remaining: 0, pattern: Pattern::TimeSharing, is_confidential: false },
            )
            .await?;
        let offer = self.client.state().await?.case(case).await?.offer.context("no offer is open")?.number;
        first.answer_offer(case, offer, true).await?;
        second.answer_offer(case, offer, false).await?;
        self.tell("Negotiation", format!(
            "{CLIENT} opens a resource conflict with {PROVIDER} and {THIRD} over a shared GPU, and proposes taking turns.\n\
             {PROVIDER} accepts and {THIRD} does not. Terms need everyone.",
        ))?;

        for (party, nominee) in [
            (&complainant, Some("arbitrator1")),
            (&first, Some("arbitrator2")),
            (&second, Some("arbitrator2")),
        ] {
            party.nominate(case, nominee.map(dev::signer).transpose()?.map(|it| it.account())).await?;
        }
        let opinion = async |seat, _: &Actor| {
            Ok(match seat {
                1 => Opinion::new(Vote::ForRespondent, 0, "First come, first served."),
                _ => Opinion::new(
                    Vote::ForClaimant,
                    100,
                    "The respondents leave the GPU free from 02:00 to 04:00.",
                ),
            })
        };
        let votes = self.vote(case, None, opinion).await?;
        self.tell("Panel", format!(
            "Each side seats its nominee, and the third seat is drawn. In this script each nominee votes for\n\
             its own side, and the drawn seat for the complainant.\n\n{votes}",
        ))?;

        self.all_waive(case, &[CLIENT, PROVIDER, THIRD]).await?;
        for respondent in [&first, &second] {
            respondent.report_compliance(case, "The job now pauses at 02:00.").await?;
            complainant.check_compliance(case, respondent.account(), true).await?;
        }
        self.tell("Outcome", format!("All accept the ruling. Both respondents report that they have complied, and {CLIENT} confirms it."))?;
        Outcome::read(&self.client, None, Some(case)).await
    }
}
