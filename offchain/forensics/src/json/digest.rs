//! A hash of what JSON says. Spacing, escapes, the order of keys, the spelling of a number and
//! members that are `null` make no difference. Anchors cover these hashes, so they cannot change.

use super::{Json, Object, cursor::Cursor};
use crate::{MAX_NESTING, error::Fault, event::Id};
use sha2::{Digest as _, Sha256};
use std::{borrow::Cow, ops::Range};

/// Ends a text, since no UTF-8 has it.
const END: u8 = 0xff;

/// The parts of a record, in an encoding that no other parts share.
pub struct Digest<'a> {
    bytes: Vec<u8>,
    /// The members written so far of each object that is open.
    members: Vec<(Cow<'a, str>, Range<usize>)>,
}

impl<'a> Digest<'a> {
    /// Records of different kinds never have the same id.
    pub fn new(kind: &str) -> Self {
        let mut digest = Self { bytes: Vec::with_capacity(1000), members: Vec::new() };
        digest.text(kind);
        digest
    }

    pub fn of(kind: &str, object: &Object<'a>) -> Result<Id, Fault> {
        Ok(Self::new(kind).object(object, |_| true)?.finish())
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes.push(b's');
        self.bytes.extend_from_slice(text.as_bytes());
        self.bytes.push(END);
        self
    }

    /// An id or a number, whose width its place decides.
    pub fn fixed<const N: usize>(&mut self, bytes: [u8; N]) -> &mut Self {
        self.bytes.push(b'x');
        self.bytes.extend(bytes);
        self
    }

    pub fn json(&mut self, json: Option<Json<'a>>) -> Result<&mut Self, Fault> {
        self.value(&mut Cursor::new(json.unwrap_or(Json("null"))), 0)?;
        Ok(self)
    }

    /// Only the members whose keys are `kept`.
    pub fn object(&mut self, object: &Object<'a>, kept: impl Fn(&str) -> bool) -> Result<&mut Self, Fault> {
        self.members.reserve(object.0.len() + 8);
        self.bytes.push(b'{');
        for (key, value) in object.0.iter().filter(|(key, _)| kept(key)) {
            self.member(key.clone(), &mut Cursor::new(*value), 0)?;
        }
        self.close_object(0);
        Ok(self)
    }

    pub fn finish(&self) -> Id {
        Sha256::digest(&self.bytes).into()
    }

    fn value(&mut self, cursor: &mut Cursor<'a>, depth: usize) -> Result<(), Fault> {
        match cursor.peek() {
            b'{' | b'[' if depth > MAX_NESTING => return Err(Fault::TooDeep),
            bracket @ (b'{' | b'[') => {
                cursor.take(bracket);
                self.bytes.push(bracket);
                if bracket == b'{' {
                    self.members(cursor, depth + 1)?
                } else {
                    self.items(cursor, depth + 1)?
                }
            }
            b'"' => _ = self.text(&cursor.value().text()),
            b't' | b'f' | b'n' => self.bytes.push(cursor.value().0.as_bytes()[0]),
            _ => self.number(cursor.value().0),
        }
        Ok(())
    }

    fn items(&mut self, cursor: &mut Cursor<'a>, depth: usize) -> Result<(), Fault> {
        while !cursor.take(b']') {
            self.value(cursor, depth)?;
        }
        self.bytes.push(b']');
        Ok(())
    }

    fn members(&mut self, cursor: &mut Cursor<'a>, depth: usize) -> Result<(), Fault> {
        let first = self.members.len();
        while !cursor.take(b'}') {
            self.member(cursor.value().text(), cursor, depth)?;
        }
        self.close_object(first);
        Ok(())
    }

    fn member(&mut self, key: Cow<'a, str>, cursor: &mut Cursor<'a>, depth: usize) -> Result<(), Fault> {
        if cursor.peek() == b'n' {
            cursor.value();
            return Ok(());
        }
        let start = self.bytes.len();
        self.text(&key).value(cursor, depth)?;
        self.members.push((key, start..self.bytes.len()));
        Ok(())
    }

    fn close_object(&mut self, first: usize) {
        let members = &mut self.members[first..];
        if !members.is_sorted_by(|a, b| a.0 <= b.0) {
            let written = members[0].1.start..self.bytes.len();
            members.sort_by(|a, b| a.0.cmp(&b.0));
            members.iter().for_each(|(_, range)| self.bytes.extend_from_within(range.clone()));
            self.bytes.drain(written);
        }
        self.members.truncate(first);
        self.bytes.push(b'}');
    }

    /// Its significant digits and its power of ten, so that nothing is rounded.
    fn number(&mut self, text: &str) {
        let number = super::Decimal::parse(text);
        self.bytes.push(b'#');
        match number {
            Some(number) => {
                self.bytes.extend(number.is_negative.then_some(b'-'));
                self.bytes.extend(number.digits.as_bytes());
                self.bytes.push(b'e');
                self.bytes.extend(itoa::Buffer::new().format(number.power).as_bytes());
            }
            None => self.bytes.extend(text.as_bytes()),
        }
        self.bytes.push(END);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digest(text: &str) -> Id {
        Digest::of("test", &Object::parse(text).unwrap()).unwrap()
    }

    #[test]
    fn spelling_makes_no_difference() {
        assert_eq!(
            digest(r#"{"a":[150,{"x":"é","y":0}],"b":true}"#),
            digest(r#"{ "b": true, "c": null, "a": [1.50e+2, {"y": -0.0, "x": "\u00e9"}] }"#)
        );
    }

    #[test]
    fn every_difference_in_meaning_does() {
        let values = [
            "1",
            "-1",
            "10",
            "0.1",
            "\"1\"",
            "[1]",
            "[1,2]",
            "[2,1]",
            "[[1],2]",
            "[null]",
            "[]",
            "{}",
            "true",
            "false",
            "18446744073709551616",
            "18446744073709551617",
            r#"["a","b"]"#,
            r#"["ab"]"#,
            r#"{"a":"b"}"#,
        ];
        let digests: crate::Set<_> =
            values.iter().map(|value| digest(&format!(r#"{{"k":{value}}}"#))).collect();
        assert_eq!(digests.len(), values.len());
    }
}
