//! Values as callers write them: amounts in tokens, times as dates, and words for enums.

mod directions;
mod file;

pub use directions::Directions;
pub use file::{File, Logs};

use crate::problem::{Problem, Result};
use assize_client::{
    AccountId, Balance, ConflictType, IncidentType, Moment, Score, Tag, Tokens, asa::json, dev,
    runtime::Extrinsic, words,
};
use codec::DecodeAll;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Serialize, Serializer,
    de::{self, DeserializeOwned, value::StrDeserializer},
};
use serde_json::{Value, value::RawValue};
use std::{borrow::Cow, fmt};

/// Gives a type a schema that stands in place wherever the type is used.
macro_rules! schema {
    ($name:ident $(<$generic:ident>)?, $($schema:tt)+) => {
        impl$(<$generic: DeserializeOwned>)? JsonSchema for $name$(<$generic>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($($schema)+)
            }
        }
    };
}

/// An input with no fields.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(description = "")]
pub struct Nothing {}

/// One of an enum's variants.
#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub struct Word<T>(pub T);
schema!(Word<T>, {"type": "string", "enum": variants::<T>()});

/// Serde lists an enum's variants only in its error for an unknown one.
fn variants<T: DeserializeOwned>() -> &'static [&'static str] {
    #[derive(Debug)]
    struct Expected(&'static [&'static str]);
    impl fmt::Display for Expected {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            self.0.join(", ").fmt(f)
        }
    }
    impl std::error::Error for Expected {}
    impl de::Error for Expected {
        fn custom<Message: fmt::Display>(_: Message) -> Self {
            Self(&[])
        }

        fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
            Self(expected)
        }
    }
    T::deserialize(StrDeserializer::<Expected>::new("")).err().map_or(&[], |expected| expected.0)
}

/// A type of incident or of conflict.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Subject {
    Incident(IncidentType),
    Conflict(ConflictType),
}
schema!(Subject, {"type": "string", "enum": ([variants::<IncidentType>(), variants::<ConflictType>()].concat())});

impl From<Subject> for assize_client::Subject {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Incident(kind) => Self::Incident(kind),
            Subject::Conflict(kind) => Self::Conflict(kind),
        }
    }
}

/// A variant's name, without what it holds.
pub fn name_of(variant: impl Serialize) -> String {
    match serde_json::json!(variant) {
        Value::Object(tagged) => tagged.into_iter().map(|(name, _)| name).collect(),
        name => json::text_of(&name),
    }
}

/// An address, or a dev account's name.
#[derive(Serialize, Deserialize)]
pub struct Account(String);
schema!(Account, {"type": "string", "x-widget": "account"});

impl Account {
    pub fn id(&self) -> Result<AccountId> {
        dev::account(&self.0).ok_or_else(|| {
            Problem::not_found(format!(
                "account {:.60}: it is neither an SS58 address nor a dev account's name",
                self.0
            ))
        })
    }
}

impl From<&AccountId> for Account {
    fn from(account: &AccountId) -> Self {
        Self(account.to_string())
    }
}

/// A number of tokens. A fraction must be a string, which no JSON library rounds.
#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub struct Amount(pub Tokens);
schema!(Amount, {
    "type": ["string", "integer"],
    "pattern": r"^[0-9]{1,24}(\.[0-9]{1,12})?$",
    "minimum": 0,
    "maximum": 1e15,
    "x-widget": "tokens",
});

impl From<Balance> for Amount {
    fn from(units: Balance) -> Self {
        Self(Tokens(units))
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0.amount())
    }
}

/// An instant.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Time(pub jiff::Timestamp);
schema!(Time, {"type": "string", "format": "date-time"});

impl From<Moment> for Time {
    fn from(moment: Moment) -> Self {
        Self(words::timestamp(moment))
    }
}

/// A score or a percentage.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Points(#[serde(with = "json::points")] pub Score);
schema!(Points, {"type": "number", "minimum": 0, "maximum": 100});

/// A whole percentage.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Percent(pub u8);
schema!(Percent, {"type": "integer", "minimum": 0, "maximum": 100});

/// Values that were measured by hand, by name.
#[derive(Default, Deserialize)]
pub struct Measures(serde_json::Map<String, Value>);
schema!(Measures, {"type": "object", "additionalProperties": {"type": ["number", "boolean", "string"]}});

impl Measures {
    pub fn into_texts(self) -> Vec<(String, String)> {
        self.0.into_iter().map(|(name, value)| (name, json::text_of(&value))).collect()
    }
}

/// Prose.
#[derive(Deserialize)]
pub struct Text(pub String);
schema!(Text, {"type": "string", "minLength": 1, "x-widget": "text"});

impl Text {
    pub fn of(text: &Option<Self>) -> Option<&str> {
        text.as_ref().map(|text| &*text.0)
    }
}

/// Public keywords, by which precedent is found.
#[derive(Default, Deserialize)]
pub struct Tags(Vec<String>);
schema!(Tags, {"type": "array", "maxItems": 4, "items": {"type": "string", "pattern": "^[A-Za-z0-9_-]{1,24}$"}});

impl Tags {
    pub fn read(&self) -> Result<Vec<Tag>> {
        self.0.iter().map(|tag| tag.parse().map_err(Problem::unusable)).collect()
    }
}

/// A document in its protocol's JSON, byte for byte.
#[derive(Serialize)]
pub struct Document(Box<RawValue>);
schema!(Document, {"type": "object"});

impl Document {
    pub fn of(content: &impl Serialize) -> Result<Self> {
        serde_json::value::to_raw_value(content).map(Self).map_err(Problem::unusable)
    }

    pub fn from_bytes(json: &[u8]) -> Result<Self> {
        serde_json::from_slice(json)
            .map(Self)
            .map_err(|cause| Problem::conflict(format!("it is not JSON: {cause}")))
    }
}

/// Text that can be as long as a log. This crate is too lightly optimised to escape it quickly.
#[derive(Serialize)]
pub struct LongText(Box<RawValue>);
schema!(LongText, {"type": "string"});

impl LongText {
    pub fn of(text: &str) -> Result<Self> {
        let mut json = Vec::with_capacity(text.len() + text.len() / 4);
        assize_forensics::push_json_string(text, &mut json);
        let json = String::from_utf8(json).map_err(Problem::unusable)?;
        RawValue::from_string(json).map(Self).map_err(Problem::unusable)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Transaction {
    /// A signed extrinsic, in hex.
    #[schemars(pattern("^0x([0-9a-fA-F]{2})+$"))]
    transaction: String,
}

impl Transaction {
    pub fn decode(&self) -> Result<Extrinsic> {
        let bytes = const_hex::decode(&self.transaction).map_err(Problem::unusable)?;
        Extrinsic::decode_all(&mut &bytes[..])
            .map_err(|_| Problem::unusable("it is not a transaction of this chain"))
    }
}
