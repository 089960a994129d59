//! An input's schema, and reading it by that schema, so that what is documented is what is accepted.

use crate::problem::{Problem, Result};
use jsonschema::Validator;
use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::sync::OnceLock;

/// The largest whole number that every JSON library holds exactly.
const LARGEST_EXACT: u64 = (1 << 53) - 1;

pub type Fields = Map<String, Value>;

/// The schema of an object that a caller sends.
pub struct Shape {
    pub schema: Value,
    validator: OnceLock<Validator>,
}

/// JSON Schema knows no widths.
fn bound_integer(schema: &mut Schema) {
    let largest = match schema.get("format").and_then(Value::as_str) {
        Some("uint32") => u32::MAX.into(),
        Some("uint" | "uint64") => LARGEST_EXACT,
        _ => return,
    };
    schema.ensure_object().entry("maximum").or_insert(largest.into());
}

/// To JSON Schema, and to many clients, 60.0 is the integer 60. No record can hold an integer of over 64 bits.
fn settle_numbers(value: &mut Value) -> Result<()> {
    match value {
        Value::Array(items) => items.iter_mut().try_for_each(settle_numbers)?,
        Value::Object(fields) => fields.values_mut().try_for_each(settle_numbers)?,
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() <= LARGEST_EXACT as f64);
            whole.into_iter().for_each(|whole| *value = (whole as i64).into());
        }
        Value::Number(number) if !number.is_i64() && !number.is_u64() => {
            return Err(Problem::unusable(format!("the number {:.40} is too large", number.to_string())));
        }
        _ => {}
    }
    Ok(())
}

impl Shape {
    pub fn of<T: JsonSchema>() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|it| (it.inline_subschemas, it.meta_schema) = (true, None))
            .with_transform(RecursiveTransform(bound_integer));
        let mut schema = settings.into_generator().into_root_schema_for::<T>();
        schema.remove("title");
        Self { schema: schema.to_value(), validator: OnceLock::new() }
    }

    pub fn properties(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.schema["properties"].as_object().into_iter().flatten()
    }

    pub fn requires(&self, name: &str) -> bool {
        self.schema["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name))
    }

    /// A value from an address, where everything is text, as the type that its field has.
    pub fn typed(&self, name: &str, text: &str) -> Value {
        let kind = &self.schema["properties"][name]["type"];
        let is = |wanted: &str| {
            kind == wanted || kind.as_array().is_some_and(|all| all.iter().any(|it| it == wanted))
        };
        if is("array") {
            return text.split(',').filter(|item| !item.is_empty()).collect();
        }
        let scalar = serde_json::from_str(text).ok().filter(|it: &Value| it.is_number() || it.is_boolean());
        scalar.filter(|_| !is("string")).unwrap_or_else(|| text.into())
    }

    pub fn read<T: DeserializeOwned>(&self, fields: Fields) -> Result<T> {
        let build = || jsonschema::validator_for(&self.schema).expect("a derived schema is valid");
        let (validator, mut input) = (self.validator.get_or_init(build), Value::Object(fields));
        settle_numbers(&mut input)?;
        if let Err(error) = validator.validate(&input) {
            let field = error.instance_path.as_str().trim_start_matches('/').replace('/', ".");
            let field = if field.is_empty() { "the input" } else { &field };
            let choices = self
                .schema
                .pointer(error.schema_path.as_str())
                .filter(|_| error.schema_path.as_str().ends_with("/enum"));
            // The value itself is left out, since it can be a whole log.
            return Err(Problem::off_schema(match choices {
                Some(choices) => format!("{field} must be one of {choices}"),
                None => format!("{field}: {}", error.masked_with("it")),
            }));
        }
        serde_path_to_error::deserialize(input).map_err(Problem::off_schema)
    }
}
