//! OTLP's messages, whether they are encoded as JSON or as protobuf.

use crate::{MAX_NESTING, error::Fault, formats::spans::Attributes, json::Json};
use std::borrow::Cow;

/// A field's name in JSON and its number in protobuf.
#[derive(Clone, Copy)]
pub struct Field(pub &'static str, pub u32);

const VALUES: Field = Field("values", 1);

/// An absent field has its default. `None` is one that cannot be read.
pub trait Message<'a>: Default {
    /// A message that has not been opened.
    type Raw: Copy;

    fn open(raw: Self::Raw) -> Result<Self, Fault>;
    fn raw(&self, field: Field) -> Option<Self::Raw>;
    fn list(&self, field: Field) -> Result<Vec<Self::Raw>, Fault>;
    fn text(&self, field: Field) -> Option<Cow<'a, str>>;
    /// `by_name` gives the number of an enum's value.
    fn number(&self, field: Field, by_name: fn(&str) -> Option<u64>) -> Option<u64>;
    fn id(&self, field: Field, width: usize) -> Option<u128>;
    /// Opens a `KeyValue`.
    fn pair(raw: Self::Raw) -> Result<(Cow<'a, str>, Option<Self::Raw>), Fault>;
    /// Opens an `AnyValue`.
    fn value(raw: Self::Raw) -> Result<Value<'a, Self::Raw>, Fault>;

    fn child(&self, field: Field) -> Result<Self, Fault> {
        self.raw(field).map_or(Ok(Self::default()), Self::open)
    }

    fn attributes(&self, field: Field) -> Result<Attributes<'a>, Fault> {
        attributes::<Self>(self.list(field)?, 0)
    }
}

pub enum Value<'a, Raw> {
    Scalar(Cow<'a, str>),
    List(Raw),
    Map(Raw),
}

/// Sorted by key, since exporters list them in any order.
fn attributes<'a, M: Message<'a>>(list: Vec<M::Raw>, depth: usize) -> Result<Attributes<'a>, Fault> {
    let mut pairs = Vec::with_capacity(list.len());
    for pair in list {
        let (key, value) = M::pair(pair)?;
        pairs.push((key, value.map(|value| flatten::<M>(value, depth)).transpose()?.unwrap_or_default()));
    }
    pairs.sort();
    Ok(Attributes(pairs))
}

/// An `AnyValue` as text: a scalar's content, or plain JSON for a list or map.
pub fn flatten<'a, M: Message<'a>>(value: M::Raw, depth: usize) -> Result<Cow<'a, str>, Fault> {
    if depth > MAX_NESTING {
        return Err(Fault::TooDeep);
    }
    Ok(match M::value(value)? {
        Value::Scalar(text) => text,
        Value::List(list) => {
            let items = M::open(list)?.list(VALUES)?.into_iter();
            let items = items.map(|item| Ok(embed(&flatten::<M>(item, depth + 1)?)));
            format!("[{}]", items.collect::<Result<Vec<_>, Fault>>()?.join(",")).into()
        }
        Value::Map(map) => {
            let members = attributes::<M>(M::open(map)?.list(VALUES)?, depth + 1)?;
            let members: Vec<_> =
                members.0.iter().map(|(key, text)| quote(key) + ":" + &embed(text)).collect();
            format!("{{{}}}", members.join(",")).into()
        }
    })
}

/// Quoting JSON again at every level would double its size each time.
fn embed(text: &str) -> String {
    if serde_json::from_str::<Json>(text).is_ok() { text.to_owned() } else { quote(text) }
}

fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
