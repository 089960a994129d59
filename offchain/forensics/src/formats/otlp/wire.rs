//! Protobuf's wire format, borrowed from the log and opened one level at a time.

use super::message::{Field, Message, Value};
use crate::{MAX_RECORDS, error::Fault};
use base64::{Engine, engine::general_purpose::STANDARD};
use prost::encoding::{WireType, decode_key, decode_varint};
use std::borrow::Cow;

const USUAL_FIELDS: usize = 24;

#[derive(Clone, Copy)]
pub enum Payload<'a> {
    Varint(u64),
    Fixed64(u64),
    Fixed32(u32),
    Bytes(&'a [u8]),
    /// As much as there is of a longer field.
    Torn(&'a [u8]),
}

/// A message's fields by number, up to the first fault.
pub fn fields(mut rest: &[u8]) -> impl Iterator<Item = Result<(u32, Payload<'_>), Fault>> {
    std::iter::from_fn(move || {
        let field = (!rest.is_empty()).then(|| next_field(&mut rest).ok_or(Fault::NotProtobuf))?;
        rest = if field.is_ok() { rest } else { &[] };
        Some(field)
    })
}

fn next_field<'a>(rest: &mut &'a [u8]) -> Option<(u32, Payload<'a>)> {
    let (number, wire_type) = decode_key(rest).ok()?;
    let payload = match wire_type {
        WireType::Varint => Payload::Varint(decode_varint(rest).ok()?),
        WireType::SixtyFourBit => Payload::Fixed64(u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?)),
        WireType::ThirtyTwoBit => Payload::Fixed32(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?)),
        WireType::LengthDelimited => {
            let length = decode_varint(rest).ok()?.try_into().ok()?;
            take(rest, length)
        }
        WireType::StartGroup | WireType::EndGroup => return None,
    };
    Some((number, payload))
}

pub fn take<'a>(rest: &mut &'a [u8], length: usize) -> Payload<'a> {
    match rest.split_off(..length) {
        Some(bytes) => Payload::Bytes(bytes),
        None => Payload::Torn(rest.split_off(..rest.len()).unwrap_or_default()),
    }
}

/// A message's fields.
#[derive(Default)]
pub struct Wire<'a>(Vec<(u32, Payload<'a>)>);

impl<'a> Wire<'a> {
    /// Its first fields, whole or not.
    pub fn prefix(raw: &'a [u8]) -> Self {
        Self(fields(raw).flatten().take(USUAL_FIELDS).collect())
    }

    pub fn get(&self, number: u32) -> Option<Payload<'a>> {
        self.0.iter().rfind(|(written, _)| *written == number).map(|(_, payload)| *payload)
    }

    fn bytes(&self, field: Field) -> Option<&'a [u8]> {
        self.get(field.1).map_or(Some(&[]), |payload| payload.bytes().ok())
    }
}

impl<'a> Payload<'a> {
    pub fn bytes(self) -> Result<&'a [u8], Fault> {
        match self {
            Self::Bytes(bytes) => Ok(bytes),
            Self::Torn(_) => Err(Fault::CutOff),
            _ => Err(Fault::WrongShape),
        }
    }
}

impl<'a> Message<'a> for Wire<'a> {
    type Raw = &'a [u8];

    fn open(raw: &'a [u8]) -> Result<Self, Fault> {
        let mut message = Vec::with_capacity((raw.len() / 2).min(USUAL_FIELDS));
        for field in fields(raw) {
            match field? {
                (_, Payload::Torn(_)) => return Err(Fault::CutOff),
                _ if message.len() > MAX_RECORDS + 8 => break,
                field => message.push(field),
            }
        }
        Ok(Self(message))
    }

    fn raw(&self, field: Field) -> Option<&'a [u8]> {
        self.get(field.1)?.bytes().ok()
    }

    fn list(&self, field: Field) -> Result<Vec<&'a [u8]>, Fault> {
        self.0.iter().filter(|(number, _)| *number == field.1).map(|(_, payload)| payload.bytes()).collect()
    }

    fn text(&self, field: Field) -> Option<Cow<'a, str>> {
        str::from_utf8(self.bytes(field)?).ok().map(Cow::Borrowed)
    }

    fn number(&self, field: Field, _: fn(&str) -> Option<u64>) -> Option<u64> {
        match self.get(field.1) {
            None => Some(0),
            Some(Payload::Varint(number) | Payload::Fixed64(number)) => Some(number),
            Some(Payload::Fixed32(number)) => Some(number.into()),
            Some(Payload::Bytes(_) | Payload::Torn(_)) => None,
        }
    }

    fn id(&self, field: Field, width: usize) -> Option<u128> {
        let bytes = self.bytes(field).filter(|bytes| bytes.len() <= width)?;
        Some(crate::formats::spans::scalars::big_endian(bytes))
    }

    fn pair(raw: &'a [u8]) -> Result<(Cow<'a, str>, Option<&'a [u8]>), Fault> {
        fields(raw).try_fold((Cow::default(), None), |(key, value), field| match field? {
            (1, key) => Ok((str::from_utf8(key.bytes()?)?.into(), value)),
            (2, value) => Ok((key, Some(value.bytes()?))),
            _ => Ok((key, value)),
        })
    }

    fn value(raw: &'a [u8]) -> Result<Value<'a, &'a [u8]>, Fault> {
        fields(raw).try_fold(Value::Scalar(Cow::default()), |earlier, field| {
            Ok(match field? {
                // Exporters that shorten strings may cut a character in two.
                (1, text) => Value::Scalar(String::from_utf8_lossy(text.bytes()?)),
                (2, Payload::Varint(flag)) => Value::Scalar(if flag == 0 { "false" } else { "true" }.into()),
                (3, Payload::Varint(number)) => Value::Scalar(number.cast_signed().to_string().into()),
                (4, Payload::Fixed64(bits)) => Value::Scalar(f64::from_bits(bits).to_string().into()),
                (5, list) => Value::List(list.bytes()?),
                (6, map) => Value::Map(map.bytes()?),
                (7, bytes) => Value::Scalar(STANDARD.encode(bytes.bytes()?).into()),
                _ => earlier,
            })
        })
    }
}
