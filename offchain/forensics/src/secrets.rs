//! Where a name starts to hold what only its writer may see: a key, an address or a password.

/// How issuers mark their keys. A short rest will do, if it is more than lower-case words.
const KEY_PREFIXES: [&str; 18] = [
    "sk-",
    "sk_",
    "pk_live_",
    "rk_live_",
    "whsec_",
    "ghp_",
    "gho_",
    "ghs_",
    "ghu_",
    "github_pat_",
    "glpat-",
    "xoxb-",
    "xoxp-",
    "xoxa-",
    "xapp-",
    "lsv2_",
    "ya29.",
    "Bearer ",
];
/// Marks that also begin ordinary names, and so need a long run after them.
const LOOSE_PREFIXES: [&str; 7] = ["AKIA", "ASIA", "AIza", "eyJ", "hf_", "npm_", "gsk_"];
/// No secret that is known by its form is shorter.
const SHORTEST: usize = 9;
const LONG_RUN: usize = 16;
/// A card's number has this many digits, and the last part of a UUID has fewer.
const LONG_NUMBER: usize = 13;

/// The start of a marked key, an e-mail address or a URL's credentials.
pub fn marked(name: &str) -> Option<usize> {
    [address(name), prefixed(name)].into_iter().flatten().min()
}

/// The same, or of anything that looks random. That includes many ids, but no DID or UUID.
pub fn likely(name: &str) -> Option<usize> {
    [marked(name), random(name)].into_iter().flatten().min()
}

/// The longest stretches of `name` whose bytes are all `within`, each with where it starts.
fn runs(name: &str, within: impl Fn(u8) -> bool) -> impl Iterator<Item = (usize, &[u8])> {
    let runs = name.as_bytes().split(move |byte| !within(*byte));
    runs.map(move |run| (run.as_ptr().addr() - name.as_ptr().addr(), run))
}

fn address(name: &str) -> Option<usize> {
    memchr::memchr2(b'@', b'%', name.as_bytes())?;
    runs(name, |byte| !byte.is_ascii_whitespace()).find_map(|(start, word)| {
        let word = &name[start..start + word.len()];
        let (before, after) = word.rsplit_once('@').or_else(|| word.split_once("%40"))?;
        let host = after.split(['/', ':', '>', ')', ',']).next().unwrap_or_default();
        // `model@20240620` and `@scope/tool` are names.
        let is_domain = host
            .rsplit_once('.')
            .is_some_and(|(_, top)| top.len() > 1 && top.bytes().all(|it| it.is_ascii_alphabetic()));
        let is_secret = !before.is_empty() && is_domain || before.contains(':') && !before.ends_with('/');
        is_secret.then(|| start + before.find("://").map_or(0, |scheme| scheme + 3))
    })
}

fn prefixed(name: &str) -> Option<usize> {
    let bytes = name.as_bytes();
    let starts = (0..(bytes.len() + 1).saturating_sub(SHORTEST))
        .filter(|at| *at == 0 || !bytes[at - 1].is_ascii_alphanumeric());
    starts.into_iter().find(|at| {
        let rest = |prefix: &&str| {
            let rest = bytes[*at..].strip_prefix(prefix.as_bytes())?;
            rest.split(|byte| !is_in_token(*byte)).next()
        };
        let has_long_run =
            |rest: &[u8]| rest.split(|it| !it.is_ascii_alphanumeric()).any(|run| run.len() >= LONG_RUN);
        let is_odd = |rest: &[u8]| {
            rest.len() >= 6 && rest.iter().any(|it| it.is_ascii_digit() || it.is_ascii_uppercase())
        };
        KEY_PREFIXES.iter().filter_map(rest).any(|rest| is_odd(rest) || has_long_run(rest))
            || LOOSE_PREFIXES.iter().filter_map(rest).any(has_long_run)
    })
}

fn is_in_token(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

fn random(name: &str) -> Option<usize> {
    if name.len() < LONG_NUMBER {
        return None;
    }
    let is_random = |run: &[u8]| {
        run.len() >= LONG_RUN && looks_random(run)
            || run.len() >= LONG_NUMBER && run.iter().all(u8::is_ascii_digit)
    };
    let plain = runs(name, |byte| byte.is_ascii_alphanumeric()).filter(|(_, run)| is_random(run));
    // Base64 has two more characters, which would cut a key into short runs.
    let encoded = runs(name, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/'));
    let encoded = encoded.filter(|(_, run)| run.len() >= 2 * LONG_RUN && run[0] != b'/' && is_unspoken(run));
    let is_in_did =
        |start: &usize| name[..*start].rsplit(' ').next().is_some_and(|word| word.starts_with("did:"));
    let start = plain.chain(encoded).map(|(start, _)| start).filter(|start| !is_in_did(start)).min()?;
    Some(name[..start].trim_end_matches(|it| u8::try_from(it).is_ok_and(is_in_token)).len())
}

fn looks_random(run: &[u8]) -> bool {
    let numbers = run.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    numbers >= 3 || is_unspoken(run)
}

/// Words in camel case are mostly stretches of small letters, and words in capitals have no other.
fn is_unspoken(run: &[u8]) -> bool {
    let stretches = run.split(|byte| !byte.is_ascii_lowercase()).map(<[u8]>::len);
    3 * stretches.filter(|length| *length >= 3).sum::<usize>() < run.len()
        && !run.iter().all(u8::is_ascii_uppercase)
}
