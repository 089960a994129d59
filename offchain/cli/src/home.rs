//! Where the home is. It holds the config file and the keystore, which parsing the command line already needs.

use anyhow::{Context, Result};
use std::{env, ffi::OsString, os::unix::ffi::OsStrExt, path::PathBuf};

pub const VARIABLE: &str = "ASSIZE_HOME";

pub fn find() -> Result<PathBuf> {
    let named = in_arguments(env::args_os()).or_else(|| env::var_os(VARIABLE)).map(PathBuf::from);
    let home = named.or_else(|| Some(env::home_dir()?.join(".assize")));
    home.context("there is no home folder; name one with --home")
}

/// The last `--home`, as for any global option that is given before and after a command.
fn in_arguments(arguments: impl Iterator<Item = OsString>) -> Option<OsString> {
    let (mut arguments, mut home) = (arguments.take_while(|it| it != "--"), None);
    while let Some(argument) = arguments.next() {
        if argument == "--home" {
            home = arguments.next();
        } else if let Some(value) = argument.as_bytes().strip_prefix(b"--home=") {
            home = Some(std::ffi::OsStr::from_bytes(value).into());
        }
    }
    home
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_home_is_found_where_the_parser_finds_it() {
        for (line, home) in [
            ("assize --home a due", Some("a")),
            ("assize --home a due --home=b", Some("b")),
            ("assize case file 1 --statement=--home a", None),
            ("assize investigate -- --home a", None),
        ] {
            assert_eq!(super::in_arguments(line.split(' ').map(Into::into)), home.map(Into::into), "{line}");
        }
    }
}
