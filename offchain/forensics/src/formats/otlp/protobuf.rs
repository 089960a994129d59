//! OTLP as protobuf: one request, or several that each follow their length.

use super::{
    Reading,
    message::{Field, Message},
    record::{Origin, Signal},
    wire::{Payload, Wire, fields, take},
};
use crate::{
    MAX_RECORDS,
    error::{Fault, Refusal},
    formats::{Input, Need, Source, batch::Batch},
};

// Traces and logs number their envelopes alike.
const RESOURCES: Field = Field("resources", 1);
const SCOPES: Field = Field("scopes", 2);
const RECORDS: Field = Field("records", 2);
/// How many fields of each envelope are searched for a first record.
const SAMPLED: usize = 8;

#[derive(Clone, Copy)]
enum Framing {
    Bare,
    /// As the Collector's file exporter writes it: four bytes, the highest first.
    Fixed,
    /// As protobuf's own streams do.
    Varint,
}

impl Framing {
    fn of(bytes: &[u8]) -> Option<Self> {
        [Self::Bare, Self::Fixed, Self::Varint].into_iter().find(|framing| {
            let requests = framing.requests(bytes).take(SAMPLED).filter_map(body);
            let scopes = requests.flat_map(|it| sample(it, RESOURCES)).flat_map(|it| sample(it, SCOPES));
            let mut records = scopes.flat_map(|it| sample(it, RECORDS));
            records.any(|record| signal(&Wire::prefix(record)).is_some())
        })
    }

    fn requests(self, mut rest: &[u8]) -> impl Iterator<Item = Payload<'_>> {
        std::iter::from_fn(move || {
            let length = match self {
                _ if rest.is_empty() => return None,
                Self::Bare => Some(rest.len()),
                Self::Fixed => {
                    rest.split_off(..4).and_then(|it| Some(u32::from_be_bytes(it.try_into().ok()?) as usize))
                }
                Self::Varint => prost::decode_length_delimiter(&mut rest).ok(),
            };
            Some(take(&mut rest, length.unwrap_or(usize::MAX)))
        })
    }
}

/// Takes what there is, so that a log that was cut off is still known for what it is.
fn body(payload: Payload<'_>) -> Option<&[u8]> {
    if let Payload::Bytes(bytes) | Payload::Torn(bytes) = payload { Some(bytes) } else { None }
}

fn sample(envelope: &[u8], list: Field) -> impl Iterator<Item = &[u8]> {
    let fields = fields(envelope).take(SAMPLED).flatten();
    fields.filter(move |(number, _)| *number == list.1).filter_map(|(_, payload)| body(payload))
}

/// Nothing in a request names its signal, but spans and log records keep their times apart.
fn signal(record: &Wire) -> Option<Signal> {
    let has_time =
        |numbers: [u32; 2]| numbers.iter().any(|at| matches!(record.get(*at), Some(Payload::Fixed64(_))));
    let is_sized = |number, size| matches!(record.get(number), Some(Payload::Bytes(id)) if id.len() == size);
    if has_time([1, 11]) {
        Some(Signal::Log)
    } else if has_time([7, 8]) || is_sized(1, 16) && is_sized(2, 8) {
        Some(Signal::Span)
    } else {
        (record.get(1).is_none() && record.get(5).is_some()).then_some(Signal::Log)
    }
}

pub fn recognises(bytes: &[u8]) -> bool {
    Framing::of(bytes).is_some()
}

pub fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let framing = Framing::of(input.bytes).ok_or(Refusal::UnknownFormat)?;
    let (mut requests, mut torn) = (Vec::new(), None);
    for request in framing.requests(input.bytes) {
        match request {
            _ if requests.len() > MAX_RECORDS => break,
            Payload::Bytes(request) => requests.extend(Some(request).filter(|request| !request.is_empty())),
            _ => torn = body(request),
        }
    }
    let reading = Reading::new(need);
    let mut batch = Batch::default();
    batch.each(&requests, &|batch, request| {
        batch.each(&Wire::open(request)?.list(RESOURCES)?, &|batch, envelope| {
            resource(batch, envelope, &reading)
        });
        Ok(())
    });
    batch.each(torn.as_slice(), &|_, _| Err(Fault::CutOff));
    let mut source =
        batch.finish(input, if reading.has_only_logs() { "otlp-logs-protobuf" } else { "otlp-protobuf" })?;
    // It has no lines.
    source.damage.iter_mut().for_each(|damage| damage.line = 0);
    Ok(source)
}

fn resource<'a>(batch: &mut Batch<'a>, envelope: &'a [u8], reading: &Reading) -> Result<(), Fault> {
    let envelope = Wire::open(envelope)?;
    let origin = Origin::of_resource(&envelope)?;
    batch.each(&envelope.list(SCOPES)?, &|batch, scope| {
        let scope = Wire::open(scope)?;
        let origin = origin.in_scope(&scope)?;
        batch.each(&scope.list(RECORDS)?, &|batch, record| {
            let record = Wire::open(record)?;
            reading.record(batch, &record, signal(&record).ok_or(Fault::Foreign)?, &origin)
        });
        Ok(())
    });
    Ok(())
}
