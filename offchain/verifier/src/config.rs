//! The operator's file. Every command and address that the verifier uses comes from it.

use crate::{Error, Result, Verifier, read_file};
use std::path::Path;

impl Verifier {
    /// Reads an operator's TOML file. A key that is not known is refused, since it is likely a slip.
    pub fn load(path: &Path) -> Result<Self> {
        let invalid =
            |cause: String| Error::Config(format!("cannot use {}: {}", path.display(), cause.trim_end()));
        let bytes = read_file(path)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let mut verifier: Self = toml::from_str(&text).map_err(|cause| {
            // The library's own message quotes the line, and a key may have been written there.
            let before = cause.span().map_or(0, |it| it.start);
            let line = 1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..before]).count();
            invalid(format!("on line {line}, {}", cause.message()))
        })?;
        if let Some(judge) = &verifier.judge {
            judge.validate().map_err(|cause| invalid(format!("judge.{cause}")))?;
        }
        let file = std::path::absolute(path).map_err(|cause| invalid(cause.to_string()))?;
        for (name, checker) in &mut verifier.checkers {
            let folder = file.parent().unwrap_or(&file);
            checker.settle(name, folder).map_err(|cause| invalid(format!("checkers.{name}.{cause}")))?;
        }
        Ok(verifier)
    }
}
