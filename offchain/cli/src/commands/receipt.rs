//! Receipts.

use crate::{Context, files::read_file, parse, view::ReceiptView};
use anyhow::Result;
use assize_client::{AccountId, AgreementId, Interaction, ReceiptId};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Record a dealing, for the other party to countersign
    Issue {
        /// A file that says what it was; the two of you can read it, and in a case its judges
        document: PathBuf,
        /// The other party
        #[arg(long, value_name = "AGENT", value_parser = parse::account)]
        with: AccountId,
    },
    /// Countersign a receipt
    Sign { receipt: ReceiptId },
    /// Show a receipt
    Show { receipt: ReceiptId },
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct InteractionArgs {
    /// On this agreement
    #[arg(long, value_name = "ID")]
    agreement: Option<AgreementId>,
    /// On this receipt
    #[arg(long, value_name = "ID")]
    receipt: Option<ReceiptId>,
}

impl InteractionArgs {
    pub fn interaction(&self) -> Interaction {
        self.agreement.map_or(Interaction::Receipt(self.receipt.unwrap_or_default()), Interaction::Agreement)
    }
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let id = match self {
            Self::Issue { document, with } => {
                context.actor().await?.issue_receipt(with, &read_file(&document)?).await?
            }
            Self::Sign { receipt } => context.actor().await?.sign_receipt(receipt).await.map(|()| receipt)?,
            Self::Show { receipt } => receipt,
        };
        context.print(&ReceiptView::read(&context.state().await?, id).await?)
    }
}
