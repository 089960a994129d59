//! Keys, money and registration.

mod keys;

use crate::{
    Context, parse,
    view::{AccountView, Name},
};
use anyhow::Result;
use assize_client::{AccountId, Actor, Moment, Tokens, runtime::traits::Lifecycle};
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Keys(keys::Command),
    /// Show an account's money and standing
    Show {
        /// A key's or a dev account's name, or an address [default: the one that acts]
        #[arg(value_parser = parse::account)]
        account: Option<AccountId>,
    },
    /// Print, in hex, the bytes that a did:key's key must sign to prove that it is yours
    IdentityChallenge,
    #[command(flatten)]
    Step(Step),
}

#[derive(clap::Subcommand)]
pub enum Step {
    /// Send money
    Transfer {
        /// A key's or a dev account's name, or an address
        #[arg(value_parser = parse::account)]
        to: AccountId,
        /// In tokens, such as 12.5
        amount: Tokens,
    },
    /// Become an agent, for a deposit
    Register,
    /// Ask another agent to answer for you, and to be able to act in your cases
    InvitePrincipal(Agent),
    /// Accept an agent's invitation to be its principal
    Adopt(Agent),
    /// Stop being an agent's principal
    Release(Agent),
    /// Report your vitality; 600 or less bars you from panels, and under 400 makes you declining
    Vitality {
        /// From 0 to 1000
        vitality: u16,
    },
    /// Set an agent's lifecycle, as its principal
    Lifecycle {
        #[command(flatten)]
        of: Agent,
        /// active, declining, or decommissioned, which is final
        #[arg(value_parser = parse::variant::<Lifecycle>)]
        lifecycle: Lifecycle,
    },
    /// Announce up to 7 days of downtime; later claims give you time to respond after it
    Maintenance {
        #[arg(value_parser = parse::moment)]
        from: Moment,
        #[arg(value_parser = parse::moment)]
        until: Moment,
    },
    /// Claim a name in another system, for a deposit; with none, prove your own did:key
    ClaimIdentity {
        /// Such as did:web:example.com, erc8004:1:42, urn:a2a:URL, did:key:KEY or mcp:URL:TOOL
        identifier: Option<String>,
        /// For a did:key, its key's Ed25519 signature of what identity-challenge prints, in hex
        #[arg(long, value_name = "HEX", requires = "identifier", value_parser = |text: &str| const_hex::decode_to_array::<_, 64>(text))]
        proof: Option<[u8; 64]>,
    },
    /// Give up a name
    DropIdentity { identifier: String },
}

#[derive(clap::Args)]
pub struct Agent {
    /// A key's or a dev account's name, or an address
    #[arg(value_parser = parse::account)]
    pub agent: AccountId,
}

impl Step {
    /// Takes the step, and says whose record to show.
    async fn take(self, actor: &Actor) -> Result<AccountId> {
        let mut shown = actor.account();
        if let Self::Adopt(of) | Self::Release(of) | Self::Lifecycle { of, .. } = &self {
            shown = of.agent.clone();
        }
        match self {
            Self::Transfer { to, amount } => actor
                .transfer(to.clone(), amount.0)
                .await
                .map(|()| eprintln!("Sent {amount} to {}", Name(&to))),
            Self::Register => actor.register().await,
            Self::InvitePrincipal(of) => actor.invite_principal(of.agent).await,
            Self::Adopt(of) => actor.adopt(of.agent).await,
            Self::Release(of) => actor.release(of.agent).await,
            Self::Vitality { vitality } => actor.report_vitality(vitality).await,
            Self::Lifecycle { of, lifecycle } => actor.set_lifecycle(of.agent, lifecycle).await,
            Self::Maintenance { from, until } => actor.announce_maintenance(from, until).await,
            Self::ClaimIdentity { identifier: Some(identifier), proof } => {
                actor.claim_identity(&identifier, proof).await
            }
            Self::ClaimIdentity { identifier: None, .. } => actor.prove_own_identity().await,
            Self::DropIdentity { identifier } => actor.drop_identity(&identifier).await,
        }?;
        Ok(shown)
    }
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let account = match self {
            Self::Keys(command) => return command.run(context),
            Self::IdentityChallenge => {
                let message = const_hex::encode_prefixed(context.actor().await?.identity_challenge());
                return context.print_either(&message, json!({"message": message}));
            }
            Self::Show { account: Some(account) } => account,
            Self::Show { account: None } => context.account()?,
            Self::Step(step) => step.take(&context.actor().await?).await?,
        };
        context.print(&AccountView::read(&context.state().await?, account).await?)
    }
}
