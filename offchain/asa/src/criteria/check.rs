//! How criteria say that something is measured. None can hold a command or an address.

use super::Place;
use crate::{Result, json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The most sections or fields that one check can require.
const MAX_REQUIRED: usize = 256;

/// What can be counted.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// Of the file.
    Bytes,
    /// Unicode scalar values.
    Characters,
    /// Runs of anything but white space.
    Words,
    /// Of text.
    Lines,
    /// Different web addresses that Markdown links to.
    Links,
    /// In Markdown.
    Headings,
    /// In Markdown.
    CodeBlocks,
    /// Of a JSON list, of JSON Lines, or of Markdown's lists.
    Items,
    /// Of CSV or of Markdown's tables, less headers.
    Rows,
}

/// What a deliverable's claims are compared with (ASA §5.1, §5.3).
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Against {
    /// All sources, those that come with the delivery too: a spot check.
    Sources,
    /// Only those that the terms bring: a cross-reference.
    KnownSources,
    /// What was delivered before: a check of consistency.
    EarlierDeliveries,
}

/// A way to measure. It is written as an object with a `type`, or as that word alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Check {
    /// Whether there is anything but white space.
    NonEmpty,
    /// Whether it is well formed.
    Format {
        /// In this format, or else in the agreed one.
        format: Option<String>,
    },
    /// Whether it is valid JSON, or JSON Lines, under a schema.
    JsonSchema {
        /// The schema itself.
        schema: Value,
    },
    /// The percentage of these Markdown headings that have something under them.
    RequiredSections {
        /// Their titles.
        sections: Vec<String>,
    },
    /// The percentage of these JSON fields, or columns of a table, that are there.
    RequiredFields {
        /// Their paths, such as `author.name`.
        fields: Vec<String>,
    },
    /// How many there are, or with a bound, whether that is within it.
    Count {
        /// Of what.
        of: Unit,
        /// The fewest.
        min: Option<u64>,
        /// The most.
        max: Option<u64>,
    },
    /// What a program says that the evaluator's operator has configured.
    Checker {
        /// The operator's name for it.
        name: String,
    },
    /// The percentage of tests that pass in the evaluator's JUnit reports.
    Tests,
    /// The critical findings in the evaluator's SARIF reports.
    CriticalFindings,
    /// Whether it was delivered in time, or how long that took.
    Timeliness,
    /// The percentage of a random sample of its claims that the judge finds borne out.
    Claims {
        /// By what.
        against: Against,
    },
    /// What the judge says.
    Judge,
}

impl Check {
    pub(super) fn read(place: &Place) -> Result<Self> {
        let kind = if place.value().is_some_and(Value::is_string) { place.clone() } else { place.at("type") };
        let names = |field| {
            let list = place.at(field);
            let names = list.items(MAX_REQUIRED)?.iter().map(Place::name).collect::<Result<Vec<_>>>()?;
            if names.is_empty() { Err(list.error("list at least one")) } else { Ok(names) }
        };
        let count = |of| {
            let bound = |field| {
                let place = place.at(field);
                place.value().map_or(Ok(None), |it| json::whole(it).map_err(|cause| place.error(cause)))
            };
            match (bound("min")?, bound("max")?) {
                (Some(low), Some(high)) if low > high => Err(place.at("min").error("it is over max")),
                (min, max) => Ok(Self::Count { of, min, max }),
            }
        };
        Ok(match json::keyword(&kind.get::<String>()?).as_str() {
            "non_empty" => Self::NonEmpty,
            "format" => Self::Format { format: place.at("format").optional(Place::name)? },
            "json_schema" => match place.at("schema").value() {
                Some(schema @ Value::Object(_)) => Self::JsonSchema { schema: schema.clone() },
                _ => return Err(place.at("schema").error("write the schema itself here, as an object")),
            },
            "required_sections" => Self::RequiredSections { sections: names("sections")? },
            "required_fields" => Self::RequiredFields { fields: names("fields")? },
            "count" => {
                let unit = place.at("of").word()?;
                count(unit.ok_or_else(|| place.at("of").error("say what is counted"))?)?
            }
            "size" => count(Unit::Bytes)?,
            "word_count" => count(Unit::Words)?,
            "checker" => Self::Checker { name: place.at("name").name()? },
            "tests" => Self::Tests,
            "critical_findings" => Self::CriticalFindings,
            "timeliness" => Self::Timeliness,
            "claims" => Self::Claims { against: place.at("against").word()?.unwrap_or(Against::Sources) },
            "judge" => Self::Judge,
            other => {
                return Err(kind.error(format!(
                    "{other:?} is not one of non_empty, format, json_schema, required_sections, \
                     required_fields, count, size, word_count, checker, tests, critical_findings, \
                     timeliness, claims and judge"
                )));
            }
        })
    }

    /// The check that a dimension, shadow metric or gate has by its name alone.
    pub fn implied_by(name: &str) -> Option<Self> {
        let count = |of| Self::Count { of, min: None, max: None };
        Some(match json::keyword(name).as_str() {
            "timeliness" => Self::Timeliness,
            "format_compliance" => Self::Format { format: None },
            "non_empty" => Self::NonEmpty,
            "word_count" => count(Unit::Words),
            "size_bytes" => count(Unit::Bytes),
            "all_tests_pass" => Self::Tests,
            "no_critical_security_vulnerabilities" => Self::CriticalFindings,
            _ => return None,
        })
    }

    /// Whether it can give a count, or seconds.
    pub fn gives_number(&self) -> bool {
        self.gives_only_number()
            || matches!(self, Self::Checker { .. } | Self::CriticalFindings | Self::Timeliness | Self::Judge)
    }

    /// Whether it gives a count, and neither a percentage nor yes or no.
    pub fn gives_only_number(&self) -> bool {
        matches!(self, Self::Count { min: None, max: None, .. })
    }
}
