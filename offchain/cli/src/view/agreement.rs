//! An agreement, and a receipt.

use super::{Name, Time, by, row};
use assize_client::{
    Agreement, AgreementId, Receipt, ReceiptId, Result, State, Tokens,
    runtime::agreements::{Ending, Stage},
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct AgreementView {
    id: AgreementId,
    #[serde(flatten)]
    record: Agreement,
}

impl AgreementView {
    pub async fn read(state: &State, id: AgreementId) -> Result<Self> {
        Ok(Self { id, record: state.agreement(id).await? })
    }

    fn status(&self) -> String {
        let Agreement { client, provider, evaluator, proposer, deadline, .. } = &self.record;
        let waits = |who, step| format!("waits for {} to {step}{}", Name(who), by(*deadline));
        match self.record.stage {
            Stage::Proposed => waits(if proposer == client { provider } else { client }, "sign"),
            Stage::Signed => waits(client, "fund"),
            Stage::Funded => waits(provider, "deliver"),
            Stage::Delivered => waits(evaluator, "score"),
            Stage::Verified => format!("open to challenge until {}", Time(deadline.unwrap_or_default())),
            Stage::Undelivered => format!("not delivered; {}", waits(client, "claim the collateral")),
            Stage::Disputed => "disputed".into(),
            Stage::Closed(Ending::Rejected) => "closed: rejected".into(),
            Stage::Closed(Ending::Expired) => "closed: not signed or funded in time".into(),
            Stage::Closed(Ending::NotDelivered) => "closed: not delivered in time".into(),
            Stage::Closed(Ending::Completed) => "closed: completed".into(),
        }
    }
}

impl Display for AgreementView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Agreement { client, provider, evaluator, terms, client_share, provider_share, .. } = &self.record;
        writeln!(f, "Agreement {}: {}", self.id, self.status())?;
        row(
            f,
            "Parties",
            format!("client {}, provider {}, evaluator {}", Name(client), Name(provider), Name(evaluator)),
        )?;
        row(
            f,
            "Payment",
            format!("{}, and {} for the evaluator", Tokens(terms.payment), Tokens(terms.evaluator_fee)),
        )?;
        let extras = [
            (terms.collateral > 0).then(|| ("Collateral", Tokens(terms.collateral).to_string())),
            self.record.forum.as_ref().map(|forum| ("Forum", Name(forum).to_string())),
            terms.seats.map(|seats| ("Panel", format!("{seats} seats"))),
        ];
        extras.into_iter().flatten().try_for_each(|(label, text)| row(f, label, text))?;
        let tiers: Vec<_> =
            terms.tiers.0.iter().map(|tier| format!("{}% from {}", tier.percent, tier.from)).collect();
        row(f, "Release", format!("{}; weights {:?}", tiers.join(", "), &terms.weights.0[..]))?;
        let [delivery, evaluation, challenge] =
            [terms.windows.delivery, terms.windows.evaluation, terms.windows.challenge]
                .map(|window| jiff::SignedDuration::from_millis(window as i64));
        row(f, "Windows", format!("deliver {delivery:#}, score {evaluation:#}, challenge {challenge:#}"))?;
        row(f, "Document", format!("{:?}", terms.document))?;
        if let Some(deliverable) = self.record.deliverable {
            row(f, "Deliverable", format!("{deliverable:?}"))?;
        }
        if self.record.deliverable.is_some() && (client_share.amount > 0 || provider_share.amount > 0) {
            let score = self.record.score.map_or("none in time".into(), |score| score.to_string());
            row(f, "Score", format!("{score}, which earns the provider {}", Tokens(provider_share.amount)))?;
        }
        for (party, share) in [(client, client_share), (provider, provider_share)] {
            if let Some(case) = share.case {
                let collateral = if party == provider { terms.collateral } else { 0 };
                row(
                    f,
                    "Contested",
                    format!(
                        "{}'s {}, in case {case}",
                        Name(party),
                        Tokens(share.amount.saturating_add(collateral))
                    ),
                )?;
            }
        }
        let (to_client, to_provider) = (self.record.paid_to_client, self.record.paid_to_provider);
        if to_client > 0 || to_provider > 0 {
            row(
                f,
                "Paid",
                format!("{} to the client, {} to the provider", Tokens(to_client), Tokens(to_provider)),
            )?;
        }
        if self.record.collateral_awarded > 0 {
            row(
                f,
                "Awarded",
                format!("{} of the collateral to the client", Tokens(self.record.collateral_awarded)),
            )?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
pub struct ReceiptView {
    id: ReceiptId,
    #[serde(flatten)]
    record: Receipt,
}

impl ReceiptView {
    pub async fn read(state: &State, id: ReceiptId) -> Result<Self> {
        Ok(Self { id, record: state.receipt(id).await? })
    }
}

impl Display for ReceiptView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Receipt { parties: [issuer, other], document, claims_close_at, deadline } = &self.record;
        match claims_close_at {
            Some(end) => writeln!(
                f,
                "Receipt {}: signed, and open to claims and ratings until {}",
                self.id,
                Time(*end)
            ),
            None => writeln!(f, "Receipt {}: waits for {} to sign{}", self.id, Name(other), by(*deadline)),
        }?;
        row(f, "Parties", format!("{} and {}", Name(issuer), Name(other)))?;
        row(f, "Document", format!("{document:?}"))
    }
}
