//! Completions for shells.

use crate::{Cli, Context};
use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "assize", &mut script);
        let script = String::from_utf8(script)?;
        context.print_either(&script, serde_json::json!({"script": script}))
    }
}
