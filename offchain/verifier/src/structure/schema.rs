//! JSON Schema, confined: it comes from an agreement, so it may fetch nothing and must finish.

use super::{format::has_finite_numbers, unique::UniqueItems};
use crate::{Error, Result, deliverable::Parsed, error::excerpt};
use jsonschema::{PatternOptions, Retrieve, Uri, Validator};
use serde_json::Value;

/// The most subschemas, once every `$ref` is written out.
const MAX_PARTS: usize = 10_000;
const MAX_DEPTH: usize = 64;
/// The same for one that is recursive. The library compiles it again for each level of the record.
const MAX_RECURSIVE_PARTS: usize = 500;
const MAX_RECURSIVE_DEPTH: usize = 16;

/// Keywords whose subschemas apply to the same value.
const IN_PLACE: [&str; 9] =
    ["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies"];
/// Keywords whose subschemas apply to what is inside it.
const INWARD: [&str; 8] = [
    "properties",
    "patternProperties",
    "additionalProperties",
    "propertyNames",
    "items",
    "prefixItems",
    "additionalItems",
    "contains",
];
/// Those of either kind that hold subschemas by name.
const MAPS: [&str; 4] = ["properties", "patternProperties", "dependentSchemas", "dependencies"];

/// Holds even if another crate turns the library's own fetching on.
struct Offline;

impl Retrieve for Offline {
    fn retrieve(
        &self,
        _: &Uri<String>,
    ) -> std::result::Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        Err("nothing is fetched".into())
    }
}

pub(super) struct Schema {
    validator: Validator,
    has_alternatives: bool,
}

#[expect(clippy::result_large_err, reason = "the library sets the type of a keyword's error")]
pub(super) fn compile(schema: &Value) -> Result<Schema> {
    let build = || {
        if !has_finite_numbers(schema) {
            return Err("a number in it is out of range".into());
        }
        let mut expansion = Expansion {
            root: schema,
            path: Vec::new(),
            parts: 0,
            depth: 0,
            loops: 0,
            has_alternatives: false,
        };
        expansion.visit(schema, 0)?;
        let Expansion { parts, depth, loops, has_alternatives, .. } = expansion;
        if loops > 0 && (parts > MAX_RECURSIVE_PARTS || depth > MAX_RECURSIVE_DEPTH) {
            return Err(format!(
                "it is recursive, and has over {MAX_RECURSIVE_PARTS} parts or {MAX_RECURSIVE_DEPTH} levels"
            ));
        }
        let options = jsonschema::options()
            .with_retriever(Offline)
            .should_validate_formats(true)
            .with_pattern_options(PatternOptions::regex())
            .with_keyword("uniqueItems", |_, value, place| {
                Ok(Box::new(UniqueItems { is_asked: *value == true, place }))
            });
        Ok(Schema { validator: options.build(schema).map_err(excerpt)?, has_alternatives })
    };
    build()
        .map_err(|cause: String| Error::Input(format!("the criteria's JSON Schema cannot be used: {cause}")))
}

impl Schema {
    /// The evidence names the place and the rule, and leaves the deliverable's content out.
    pub fn validate(&self, record: &Value) -> Parsed<()> {
        // To explain a failed anyOf or oneOf, the library keeps every error of every alternative.
        if self.has_alternatives {
            return self
                .validator
                .is_valid(record)
                .then_some(())
                .ok_or_else(|| "it does not match the schema".into());
        }
        self.validator
            .validate(record)
            .map_err(|error| excerpt(format!("at #{}, {}", error.instance_path, error.masked())))
    }
}

/// Follows every reference, to refuse a schema that would take for ever or overflow the stack.
struct Expansion<'a> {
    root: &'a Value,
    /// The schemas that lead here, each with how far inside the record it applies.
    path: Vec<(&'a Value, usize)>,
    parts: usize,
    depth: usize,
    loops: usize,
    has_alternatives: bool,
}

impl<'a> Expansion<'a> {
    fn visit(&mut self, schema: &'a Value, inside: usize) -> Parsed<()> {
        let Value::Object(keywords) = schema else { return Ok(()) };
        if let Some(&(_, before)) = self.path.iter().find(|it| std::ptr::eq(it.0, schema)) {
            self.loops += 1;
            return match (before == inside, self.loops) {
                (true, _) => Err("a $ref leads back to itself".into()),
                (false, 1) => Ok(()),
                // Two can double the work at each level of the record.
                (false, _) => Err("it can refer back to itself in one place only".into()),
            };
        }
        self.parts += 1;
        if self.parts > MAX_PARTS || self.path.len() >= MAX_DEPTH {
            return Err(format!("written out, it has over {MAX_PARTS} parts or {MAX_DEPTH} levels"));
        }
        self.path.push((schema, inside));
        self.depth = self.depth.max(self.path.len());
        for (keyword, value) in keywords {
            self.has_alternatives |= keyword == "anyOf" || keyword == "oneOf";
            let is_inward = INWARD.contains(&keyword.as_str());
            match keyword.as_str() {
                "$ref" => {
                    let pointer =
                        value.as_str().filter(|it| !it.contains('%')).and_then(|it| it.strip_prefix('#'));
                    let target = pointer.and_then(|it| self.root.pointer(it));
                    self.visit(target.ok_or("a $ref must point within it, as #/$defs/name does")?, inside)?;
                }
                // The library takes exponential time and memory over these.
                "unevaluatedProperties" | "unevaluatedItems" => {
                    return Err(format!(
                        "{keyword} is not supported; use additionalProperties for an object, or items for a list"
                    ));
                }
                // These would change what a reference means.
                "$dynamicRef" | "$recursiveRef" => return Err(format!("{keyword} is not supported")),
                "$id" | "id"
                    if self.path.len() > 1 && value.as_str().is_some_and(|it| !it.starts_with('#')) =>
                {
                    return Err(format!("only its root can have an {keyword}"));
                }
                _ if is_inward || IN_PLACE.contains(&keyword.as_str()) => {
                    let mut visit = |part| self.visit(part, inside + usize::from(is_inward));
                    match value {
                        Value::Array(parts) => parts.iter().try_for_each(visit)?,
                        Value::Object(parts) if MAPS.contains(&keyword.as_str()) => {
                            parts.values().try_for_each(visit)?
                        }
                        part => visit(part)?,
                    }
                }
                _ => {}
            }
        }
        self.path.pop();
        Ok(())
    }
}
