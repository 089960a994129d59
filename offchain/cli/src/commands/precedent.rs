//! Final rulings.

use crate::{
    Context, parse,
    view::{PrecedentList, PrecedentView},
};
use anyhow::{Result, anyhow};
use assize_client::{PrecedentId, Query, Severity, Subject, Tag};
use assize_documents::{History, publish_precedent};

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
        /// List every one that applies, however old; this reads the whole register
        #[arg(long)]
        all: bool,
    },
    /// Let anyone read its reasons, for good: a judge's own, or as a party all but confidential terms
    Publish { precedent: PrecedentId },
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
            Self::Publish { precedent } => {
                let case = context.state().await?.precedent(precedent).await?.case;
                let history = History::read(&context.client().await?, case).await?;
                publish_precedent(&history, &context.actor().await?).await.map(|()| precedent)?
            }
            Self::Narrow { precedent, exceptions } => {
                context.actor().await?.narrow(precedent, exceptions).await.map(|()| precedent)?
            }
            Self::Search { subject, severity, tags, all } => {
                let tags = tags.try_into().map_err(|_| anyhow!("there can be at most 4 tags"))?;
                let (state, query) = (context.state().await?, Query { subject, severity, tags });
                let found = if all { state.search_all(&query).await? } else { state.search(&query).await? };
                return context.print(&PrecedentList::from(found));
            }
        };
        context.print(&PrecedentView::read(&context.state().await?, id).await?.with_texts(&context.vault()?)?)
    }
}
