//! The formats that the built-in checks can read, and which check needs which.

use super::{Check, Criteria, Unit};
use crate::json::keyword;
use std::fmt;

/// A format that the built-in checks know.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Format {
    /// One JSON value.
    Json,
    /// One on each line.
    JsonLines,
    /// A table with a header.
    Csv,
    /// Likewise, with tabs.
    Tsv,
    /// With one root element.
    Xml,
    /// One document.
    Toml,
    /// CommonMark, with tables.
    Markdown,
    /// Prose or code.
    Text,
}

impl Format {
    /// By its name, file extension or media type.
    pub fn named(name: &str) -> Option<Self> {
        Some(match keyword(name).rsplit('/').next()? {
            "json" => Self::Json,
            "jsonl" | "json_lines" | "ndjson" | "x_ndjson" => Self::JsonLines,
            "csv" => Self::Csv,
            "tsv" | "tab_separated_values" => Self::Tsv,
            "xml" => Self::Xml,
            "toml" => Self::Toml,
            "markdown" | "md" => Self::Markdown,
            "text" | "txt" | "plain" | "plain_text" | "code" => Self::Text,
            _ => return None,
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json => "JSON",
            Self::JsonLines => "JSON Lines",
            Self::Csv => "CSV",
            Self::Tsv => "TSV",
            Self::Xml => "XML",
            Self::Toml => "TOML",
            Self::Markdown => "Markdown",
            Self::Text => "text",
        })
    }
}

impl Check {
    /// Why it cannot read work in the agreed format. It would score even good work 0.
    pub fn misfit(&self, agreed: Option<&str>) -> Option<String> {
        use Format::*;
        let known = agreed.and_then(Format::named);
        let fitting: &[Format] = match self {
            Self::Format { format: Some(name) } => match (Format::named(name), known) {
                (None, _) => {
                    return Some(format!("no built-in check knows the format {name:?}, so use a checker"));
                }
                (Some(Text), _) | (_, None | Some(Text)) => return None,
                // The other checks would read the same file as something else.
                (Some(own), _) => &[own],
            },
            Self::Format { format: None } => &[Json, JsonLines, Csv, Tsv, Xml, Toml, Markdown, Text],
            Self::JsonSchema { .. } => &[Json, JsonLines],
            Self::RequiredFields { .. } => &[Json, JsonLines, Csv, Tsv],
            Self::Count { of: Unit::Items | Unit::Rows, .. } => &[Json, JsonLines, Csv, Tsv, Markdown],
            // These have one meaning, so the format need not be named.
            Self::RequiredSections { .. }
            | Self::Count { of: Unit::Links | Unit::Headings | Unit::CodeBlocks, .. }
                if agreed.is_some() =>
            {
                &[Markdown, Text]
            }
            _ => return None,
        };
        if known.is_some_and(|it| fitting.contains(&it)) {
            return None;
        }
        let names = fitting.iter().map(|it| keyword(&it.to_string())).collect::<Vec<_>>().join(" or ");
        let found = agreed.map_or("none is named".into(), |name| format!("it is {name:?}"));
        Some(format!("its check needs the format to be {names}, but {found}"))
    }
}

impl Criteria {
    /// The first dimension, shadow metric or gate whose stated check cannot read the agreed format, and why.
    pub fn misfit(&self, agreed: Option<&str>) -> Option<(&str, String)> {
        let dimensions = self.dimensions.iter().map(|it| (&it.name, &it.check));
        let shadows =
            self.dimensions.iter().filter_map(|it| Some((it.shadow_metric.as_ref()?, &it.shadow_check)));
        let gates = self.gates.iter().map(|it| (&it.condition, &it.check));
        let mut checked = dimensions.chain(shadows).chain(gates);
        checked.find_map(|(name, check)| Some((name.as_str(), check.as_ref()?.misfit(agreed)?)))
    }
}
