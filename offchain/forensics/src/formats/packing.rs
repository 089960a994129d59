//! What may wrap a log's text: gzip, and a byte-order mark.

use crate::{
    MAX_EXPANSION, MAX_LOG_BYTES,
    error::{Fault, Refusal},
};
use encoding_rs::{Encoding, UTF_8};
use flate2::bufread::MultiGzDecoder;
use std::{
    borrow::Cow,
    io::{self, Read},
};

/// Any gzip may expand to this much, however small it is.
const ALWAYS_ALLOWED: usize = 16 << 20;

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

/// The content, and what is wrong with the gzip if that ends early.
pub fn unpack(bytes: &[u8]) -> Result<(Cow<'_, [u8]>, Option<Fault>), Refusal> {
    let (content, fault) = if is_gzip(bytes) { inflate(bytes)? } else { (bytes.into(), None) };
    let content = match (Encoding::for_bom(&content), content) {
        (None, content) => content,
        // Left as bytes, so that one that is not UTF-8 costs only its record.
        (Some((encoding, mark)), Cow::Borrowed(bytes)) if encoding == UTF_8 => bytes[mark..].into(),
        (Some((encoding, mark)), content) if encoding == UTF_8 => content[mark..].to_vec().into(),
        (Some((encoding, _)), content) => encoding.decode(&content).0.into_owned().into_bytes().into(),
    };
    if content.len() > MAX_LOG_BYTES { Err(Refusal::TooLarge) } else { Ok((content, fault)) }
}

/// Measures the content before holding any of it, so that a bomb costs no memory.
fn inflate(bytes: &[u8]) -> Result<(Cow<'static, [u8]>, Option<Fault>), Refusal> {
    let limit = bytes.len().saturating_mul(MAX_EXPANSION).clamp(ALWAYS_ALLOWED, MAX_LOG_BYTES);
    let mut measured = MultiGzDecoder::new(bytes).take(limit as u64 + 1);
    let fault = io::copy(&mut measured, &mut io::sink()).err().map(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Fault::CutOff,
        _ => Fault::BadGzip,
    });
    let size =
        match limit.checked_sub(measured.limit().checked_sub(1).map_or(usize::MAX, |left| left as usize)) {
            Some(size) => size,
            None if limit == MAX_LOG_BYTES => return Err(Refusal::TooLarge),
            None => return Err(Refusal::ExpandsTooFar),
        };
    let mut content = Vec::new();
    content.try_reserve_exact(size).map_err(|_| Refusal::OutOfMemory)?;
    // Any fault lies at the end, and is known already.
    let _ = MultiGzDecoder::new(bytes).take(size as u64).read_to_end(&mut content);
    Ok((content.into(), fault))
}
