//! Makes a new input from old ones.

use fastrand::Rng;
use flate2::{Compression, write::GzEncoder};
use serde_json::{Deserializer, Value, json};
use std::{collections::BTreeSet, io::Write, ops::Range, path::Path};

pub const LARGEST_INPUT: usize = 128 << 10;

const NUMBERS: &str = "0 -0 1 -1 0.5 100 101 255 256 65535 65536 2147483647 2147483648 4294967295 4294967296 \
    9007199254740993 9223372036 9223372036854 9223372036854775 9223372036854775807 -9223372036854775808 \
    9223372036854775808 18446744073709551615 18446744073709551616 340282366920938463463374607 \
    340282366920938463463374607431768211455 0.000000000000000000000001 1e-320 1e19 1.7e308 -1.7e308 1e999 \
    1e2147483647 1e-2147483648 0e9223372036854775807";
const TEXTS: [&str; 24] = [
    "",
    " ",
    "\0",
    "\n",
    "é",
    "İẞ",
    "😀",
    "\u{202e}",
    "NaN",
    "inf",
    "#",
    "{\"a\":[",
    "\\ud800",
    "0x",
    "1677-09-21T00:12:44Z",
    "2262-04-11T23:47:16.854775807Z",
    "1969-12-31T23:59:59.999999999Z",
    "9999-12-30T22:00:00Z",
    "-009999-01-02T01:59:59Z",
    "2262-04-11 23:47:16",
    "1677-09-21 00:12:44",
    "2026-03-29 02:30:00",
    "2016-12-31T23:59:60-25:59",
    "31/12/9999 12:00 AM",
];

pub struct Mutator {
    rng: Rng,
    /// The keys and keywords that a reader knows, which no sample need have.
    words: Vec<String>,
}

impl Mutator {
    /// Takes its words from the short string literals in the folder `source`.
    pub fn new(seed: u64, source: &Path) -> Self {
        let code = String::from_utf8_lossy(&crate::contents(source).concat()).into_owned();
        let is_word = |it: &&str| (1..40).contains(&it.len()) && !it.contains([' ', '\n', '{', '(', ')']);
        let words = BTreeSet::from_iter(code.split('"').filter(is_word).map(String::from));
        Self { rng: Rng::with_seed(seed), words: words.into_iter().collect() }
    }

    pub fn mutate(&mut self, corpus: &[Vec<u8>]) -> Vec<u8> {
        let mut input = self.pick(corpus).clone();
        let changes = self.pick([1, 1, 2, 3, 6]);
        match records(&input).filter(|_| self.rng.u8(..5) > 0) {
            Some(mut records) => {
                (0..changes).for_each(|_| self.change_json(&mut records));
                let lines = records.as_array().into_iter().flatten();
                input = lines.flat_map(|record| format!("{record}\n").into_bytes()).collect();
            }
            None => (0..changes).for_each(|_| self.change_bytes(&mut input, corpus)),
        }
        input.truncate(LARGEST_INPUT);
        self.pack(input)
    }

    fn change_json(&mut self, records: &mut Value) {
        let mut places = Vec::new();
        pointers(records, String::new(), &mut places);
        let [Some(place), Some(other)] = [(); 2].map(|()| self.rng.choice(&places[1..])) else { return };
        let other = records.pointer(other).unwrap().clone();
        let value = records.pointer_mut(place).unwrap();
        match (self.rng.u8(..12), &mut *value) {
            (0, _) => *value = other,
            (1, _) => *value = self.value(),
            (2..6, Value::Object(members)) => _ = members.insert(self.word(), self.value()),
            (6..8, Value::Object(members)) => _ = members.insert(self.word(), other),
            (_, Value::Object(members)) => {
                let taken = self.rng.choice(members.keys()).cloned().and_then(|key| members.remove(&key));
                members.extend(taken.filter(|_| self.rng.bool()).map(|member| (self.word(), member)));
            }
            (2..5, Value::Array(items)) => items.truncate(self.rng.usize(..=items.len())),
            (5, Value::Array(items)) => self.rng.shuffle(items),
            (_, Value::Array(items)) => {
                let item = self.rng.choice(&*items).cloned().unwrap_or(other);
                let room = LARGEST_INPUT / 4 / item.to_string().len();
                items.extend(vec![item; self.pick([1, 1, 1, 2, 5, 17, 300]).min(room)]);
            }
            (2..6, Value::String(text)) => {
                let mut bytes = std::mem::take(text).into_bytes();
                self.change_bytes(&mut bytes, &[other.to_string().into()]);
                *text = String::from_utf8_lossy(&bytes).into();
            }
            (_, Value::String(text)) => *text = self.token(),
            _ => *value = self.number().parse().unwrap(),
        }
    }

    fn change_bytes(&mut self, input: &mut Vec<u8>, corpus: &[Vec<u8>]) {
        let place = self.stretch(input);
        let (start, part) = (place.start, input[place.clone()].to_vec());
        let (place, new) = match self.rng.u8(..10) {
            0 => (place, vec![]),
            1 => (start..input.len(), vec![]),
            2 => (start..input.len().min(start + 1), vec![self.rng.u8(..)]),
            // As a varint, the largest number.
            3 => (
                start..input.len().min(start + 1),
                [&[0xff; 9][self.rng.usize(..9)..], &[self.pick([1, 0x7f])]].concat(),
            ),
            4 => (place, part.repeat(self.pick([2, 2, 20, 200, 4000]))),
            5 => {
                let other = self.pick(corpus);
                (place, other[self.stretch(other)].into())
            }
            6 => (start..start, self.token().into()),
            7 => (run_at(input, start, u8::is_ascii_alphanumeric), self.token().into()),
            _ => (run_at(input, start, u8::is_ascii_digit), self.number().into()),
        };
        input.splice(place, new);
    }

    /// As files are really saved, now and then.
    fn pack(&mut self, input: Vec<u8>) -> Vec<u8> {
        match self.rng.u8(..100) {
            0 => format!("\u{feff}{}", String::from_utf8_lossy(&input))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            1 => [b"\xef\xbb\xbf", &input[..]].concat(),
            2 => {
                let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
                gzip.write_all(&input).unwrap();
                gzip.finish().unwrap()
            }
            _ => input,
        }
    }

    fn value(&mut self) -> Value {
        match self.rng.u8(..8) {
            0 => self.pick([json!(null), json!(true), json!(false), json!([]), json!({})]),
            1 => json!([self.value(), self.value()]),
            2 => json!({ self.word(): self.value() }),
            3..6 => self.number().parse().unwrap(),
            _ => self.token().into(),
        }
    }

    fn token(&mut self) -> String {
        match self.rng.u8(..7) {
            0 | 1 => self.number().into(),
            2 | 3 => self.word(),
            // Where a reader cuts a long text, the cut may fall inside a character.
            4 => "a".repeat(self.rng.usize(..4)) + &"😀".repeat(self.pick([2, 8, 30, 300, 2000])),
            _ => self.pick(TEXTS).into(),
        }
    }

    fn number(&mut self) -> &'static str {
        self.pick(Vec::from_iter(NUMBERS.split(' ')))
    }

    fn word(&mut self) -> String {
        self.rng.choice(&self.words).unwrap().clone()
    }

    fn stretch(&mut self, bytes: &[u8]) -> Range<usize> {
        let start = self.rng.usize(..=bytes.len());
        start..bytes.len().min(start + self.pick([1, 2, 4, 9, 30, 120]))
    }

    fn pick<T>(&mut self, among: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> T {
        self.rng.choice(among).unwrap()
    }
}

/// A JSON document or the lines of JSON Lines, as a list.
fn records(input: &[u8]) -> Option<Value> {
    Deserializer::from_slice(input).into_iter::<Value>().collect::<Result<_, _>>().ok()
}

fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    found.push(at.clone());
    for (key, member) in value.as_object().into_iter().flatten() {
        pointers(member, format!("{at}/{}", key.replace('~', "~0").replace('/', "~1")), found);
    }
    for (nth, item) in value.as_array().into_iter().flatten().enumerate() {
        pointers(item, format!("{at}/{nth}"), found);
    }
}

/// The first run of such bytes from `start` on.
fn run_at(input: &[u8], start: usize, is_such: fn(&u8) -> bool) -> Range<usize> {
    let start = start + input[start..].iter().position(is_such).unwrap_or(0);
    start..start + input[start..].iter().take_while(|byte| is_such(byte)).count()
}
