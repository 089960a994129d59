//! Final rulings.

use crate::{
    Context, parse,
    view::{PrecedentList, PrecedentView},
};
use anyhow::{Result, anyhow};
use assize_client::{PrecedentId, Query, Severity, Subject, Tag};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show a precedent
    Show { precedent: PrecedentId },
    /// List the nearest precedents, best first
    Search {
        /// A type of incident, such as data_loss, or of conflict, such as resource_conflict
        #[arg(value_name = "TYPE", value_parser = parse::subject)]
        subject: Subject,
        /// critical, high, medium or low
        #[arg(long, value_parser = parse::variant::<Severity>)]
        severity: Option<Severity>,
        /// Up to four keywords
        #[arg(long, value_delimiter = ',')]
        tags: Vec<Tag>,
    },
    /// Say, once, where a precedent that you wrote does not apply
    Narrow {
        precedent: PrecedentId,
        /// Up to four keywords
        #[arg(required = true, value_name = "TAG", value_delimiter = ',')]
        exceptions: Vec<Tag>,
    },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let id = match self {
            Self::Show { precedent } => precedent,
            Self::Narrow { precedent, exceptions } => {
                context.actor().await?.narrow(precedent, exceptions).await.map(|()| precedent)?
            }
            Self::Search { subject, severity, tags } => {
                let tags = tags.try_into().map_err(|_| anyhow!("there can be at most 4 tags"))?;
                let found = context.state().await?.search(&Query { subject, severity, tags }).await?;
                return context.print(&PrecedentList::from(found));
            }
        };
        context.print(&PrecedentView::read(&context.state().await?, id).await?)
    }
}
