//! Walking a log's envelopes down to its records, in parallel, with every one accounted for.

use super::{Input, Source, recent_names::RecentNames};
use crate::{
    MAX_RECORDS,
    error::{Fault, Refusal},
    event::Event,
    json::{Json, Object, records},
    time,
};
use rayon::prelude::*;
use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

/// How much of a log one thread takes at a time.
pub const SHARE_BYTES: usize = 256 << 10;

/// What was read so far, in written order. A record that could not be read keeps its position.
pub struct Batch<'a, T = Event<'a>> {
    /// Each part's position, and its records with theirs from there.
    parts: Vec<(usize, Vec<(u32, T)>)>,
    count: usize,
    first_fault: Option<(usize, &'a [u8], Fault)>,
    /// The record or envelope in hand.
    current: &'a [u8],
    /// Records read by all threads, so that they stop at the limit.
    total: Arc<AtomicUsize>,
    /// How many of `count` are in `total`.
    counted: usize,
    names: RecentNames<'a>,
}

impl<T> Default for Batch<'_, T> {
    fn default() -> Self {
        Self::sharing(Arc::default())
    }
}

impl<T> Batch<'_, T> {
    fn sharing(total: Arc<AtomicUsize>) -> Self {
        let names = RecentNames::default();
        Self { parts: Vec::new(), count: 0, first_fault: None, current: &[], total, counted: 0, names }
    }
}

/// Sets a flag that threads share. Writing it for every record would have them fight over it.
pub fn raise(flag: &AtomicBool) {
    if !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

impl<'a> Batch<'a> {
    pub fn finish(self, input: &Input<'a>, format: &'static str) -> Result<Source<'a>, Refusal> {
        self.finish_with(input, format, |_, event| event)
    }
}

impl<'a> AsMut<Event<'a>> for Event<'a> {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl<'a, T: AsMut<Event<'a>> + Send> Batch<'a, T> {
    pub fn push(&mut self, mut record: T) {
        self.names.share(record.as_mut());
        match self.parts.last_mut() {
            Some((first, part)) => part.push(((self.count - *first) as u32, record)),
            None => self.parts.push((self.count, vec![(0, record)])),
        }
        self.count += 1;
    }

    /// Keeps a record although one of its fields could not be read.
    pub fn push_flawed(&mut self, record: T, fault: Option<Fault>) {
        fault.into_iter().for_each(|fault| self.report(fault));
        self.push(record);
    }

    fn report(&mut self, fault: Fault) {
        self.first_fault.get_or_insert((self.count, self.current, fault));
    }

    /// A fault in `read` stands for the piece that it was given.
    pub fn each<P: Into<&'a [u8]> + Copy + Sync>(
        &mut self,
        pieces: &[P],
        read: &(impl Fn(&mut Self, P) -> Result<(), Fault> + Sync),
    ) {
        if pieces.len() > MAX_RECORDS {
            self.total.fetch_add(pieces.len(), Relaxed);
            return;
        }
        let shares = pieces.iter().map(|piece| (*piece).into().len()).sum::<usize>() / SHARE_BYTES;
        if shares < 2 {
            return self.in_turn(pieces, read);
        }
        let read_share = |share| {
            let mut batch = Self::sharing(self.total.clone());
            batch.in_turn(share, read);
            batch.total.fetch_add(batch.count - batch.counted, Relaxed);
            batch
        };
        let batches: Vec<_> = pieces.par_chunks(pieces.len().div_ceil(shares)).map(read_share).collect();
        for batch in batches {
            let fault = batch.first_fault.map(|(step, text, fault)| (self.count + step, text, fault));
            self.first_fault = self.first_fault.or(fault);
            self.parts.extend(batch.parts.into_iter().map(|(first, part)| (self.count + first, part)));
            self.count += batch.count;
            self.counted += batch.count;
        }
    }

    fn in_turn<P: Into<&'a [u8]> + Copy>(
        &mut self,
        pieces: &[P],
        read: &impl Fn(&mut Self, P) -> Result<(), Fault>,
    ) {
        if self.total.load(Relaxed) > MAX_RECORDS {
            return;
        }
        pieces.iter().for_each(|piece| self.attempt((*piece).into(), |batch| read(batch, *piece)));
    }

    /// Reads what is written as `text`, a slice of the log.
    pub fn attempt(&mut self, text: &'a [u8], read: impl FnOnce(&mut Self) -> Result<(), Fault>) {
        self.current = text;
        if let Err(fault) = read(self) {
            self.current = text;
            self.report(fault);
            self.count += 1;
        }
    }

    /// Reads each item of a list of objects.
    pub fn objects(
        &mut self,
        items: &[Json<'a>],
        read: impl Fn(&mut Self, Object<'a>) -> Result<(), Fault> + Sync,
    ) {
        self.each(items, &|batch, item| read(batch, item.object()?));
    }

    /// Reads each top-level object of a log.
    pub fn documents(
        &mut self,
        input: &Input<'a>,
        read: impl Fn(&mut Self, Object<'a>) -> Result<(), Fault> + Sync,
    ) {
        let open = Object::from_bytes;
        self.each(&input.records, &|batch, line| match open(line) {
            Ok(object) => read(batch, object),
            Err(Fault::WrongShape) if line.starts_with(b"[") => {
                let list: Json = serde_json::from_str(str::from_utf8(line)?)?;
                list.items().map(|items| batch.objects(&items, &read))
            }
            // A line may hold several, and what follows the last whole one is a record too.
            Err(Fault::NotJson) if line.starts_with(b"{") => {
                batch.in_turn(&records::values(line), &|batch, record| read(batch, open(record)?));
                Ok(())
            }
            Err(fault) => Err(fault),
        });
    }

    /// The record or envelope in hand, as a slice of the log.
    pub fn current(&self) -> &'a [u8] {
        self.current
    }

    pub fn records(&self) -> impl Iterator<Item = &T> {
        self.parts.iter().flat_map(|(_, part)| part).map(|(_, record)| record)
    }

    /// `link` sees the records in order, each with its position.
    pub fn finish_with(
        self,
        input: &Input<'a>,
        format: &'static str,
        mut link: impl FnMut(u32, T) -> Event<'a>,
    ) -> Result<Source<'a>, Refusal> {
        if self.count.max(self.total.load(Relaxed)) > MAX_RECORDS {
            return Err(Refusal::TooManyRecords);
        }
        if self.count == 0 {
            return Err(Refusal::Empty);
        }
        let mut events = Vec::with_capacity(self.parts.iter().map(|(_, part)| part.len()).sum());
        for (first, part) in self.parts {
            let placed = part.into_iter().map(|(offset, record)| (first as u32 + offset, record));
            events.extend(placed.map(|(step, record)| Event { step, ..link(step, record) }));
        }
        Ok(Source {
            format,
            records: events.len(),
            unreadable: self.count - events.len(),
            period: time::extent(events.iter().filter_map(Event::period)),
            damage: self.first_fault.map(|(step, text, fault)| input.damage(step, text, fault)),
            events,
            ..Source::default()
        })
    }
}
