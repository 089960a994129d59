//! Python writes `NaN` and `Infinity` into JSON unless it is told not to.

const WORDS: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];

/// The same text with each of those as a string, on the same line. `None` if it has none.
pub fn quoted(text: &[u8]) -> Option<Vec<u8>> {
    WORDS.iter().find_map(|word| memchr::memmem::find(text, word))?;
    let (mut mended, mut copied) = (Vec::new(), 0);
    let (mut at, mut is_in_string) = (0, false);
    while let Some(byte) = text.get(at) {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => at += 1,
            // A string that was cut off ends with its line.
            b'\n' => is_in_string = false,
            b'N' | b'I' | b'-' if !is_in_string => {
                if let Some(word) = WORDS.iter().find(|word| text[at..].starts_with(word)) {
                    [&text[copied..at], b"\"", word, b"\""].iter().for_each(|part| mended.extend(*part));
                    copied = at + word.len();
                    at = copied - 1;
                }
            }
            _ => {}
        }
        at += 1;
    }
    (copied > 0).then(|| {
        mended.extend(&text[copied..]);
        mended
    })
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn only_words_outside_strings_are_quoted() {
        assert_eq!(quoted(br#"[NaN,"\" NaN",-Infinity,-1]"#).unwrap(), br#"["NaN","\" NaN","-Infinity",-1]"#);
        assert_eq!(quoted(br#"["NaN"]"#), None);
    }
}
