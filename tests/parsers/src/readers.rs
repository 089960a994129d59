//! Each kind of input, taken as far through the product as it goes with no chain.

use assize_client::{
    Hash, Reach, Score, Tag, Tokens,
    asa::{self, Amount, Document, Payout, criteria},
    dev, identity, terms_of, words,
};
use assize_documents::PublicKey;
use assize_forensics::{
    self as forensics, Basis, Disclosed, Log, Question, Rule, Scope, Summary, Window, Zone,
};
use assize_risk::{Options, Papers};
use assize_vault::{Identity, Vault};
use assize_verifier::{Report, Request, Verifier};
use serde_json::{Map, json};
use std::{collections::BTreeMap, error::Error, fs, io, sync::LazyLock};

/// A few words on what was read, which tell one way through a reader from another.
type Answer = Result<String, Box<dyn Error>>;
type Read = Box<dyn Fn(&[u8]) -> Answer>;

const EXAMPLE_RULES: &[u8] = include_bytes!("../../../examples/rules.toml");
const SMALL_LOG: &[u8] = include_bytes!("../samples/logs/events.jsonl");
const WORDS: &str = "12.5 ASZ|0.000000000001|1h 30m|14d|P2W|87.5%|rate_limit|Europe/Paris|+02:00|pass@5|p99.9|did:web:example.com|\
    erc8004:1:42|mcp:https://example.com:search|urn:a2a:https://example.com|ed25519:6RVNOS0NK4Qy8vDDX7uiuZSoqkQxsX2hYlYT7Aohq14=";

pub struct Reader {
    pub name: &'static str,
    /// Where its code is.
    pub source: &'static str,
    /// Its share of a long run.
    pub share: u32,
    /// Inputs that it accepts.
    pub samples: Vec<Vec<u8>>,
    pub read: Read,
}

impl Reader {
    fn new(
        name: &'static str,
        source: &'static str,
        share: u32,
        read: impl Fn(&[u8]) -> Answer + 'static,
    ) -> Self {
        Self { name, source, share, samples: vec![], read: Box::new(read) }
    }

    /// With the samples in the folder of its name.
    fn sampled(self) -> Self {
        let folder = format!("tests/parsers/samples/{}", self.name);
        self.with_files(&folder)
    }

    fn with_files(self, place: &str) -> Self {
        self.with(crate::contents(&crate::repository().join(place)))
    }

    fn with(mut self, samples: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Self {
        self.samples.extend(samples.into_iter().map(Into::into));
        self
    }
}

pub fn all() -> Vec<Reader> {
    const FORENSICS: &str = "offchain/forensics/src";
    const ASA: &str = "offchain/asa/src";
    const VERIFIER: &str = "offchain/verifier/src";
    let finding =
        written(&Basis::default().investigate(&[small_log()], &Default::default(), &|_| ()).unwrap());
    vec![
        Reader::new("logs", "offchain/forensics/src/formats", 12, log)
            .sampled()
            .with_files("examples/failed-run.otlp.json")
            .with(excerpts()),
        Reader::new("findings", FORENSICS, 1, self::finding).with([finding.clone()]),
        Reader::new("rules", FORENSICS, 1, rules).with([EXAMPLE_RULES]),
        Reader::new("timestamps", "offchain/forensics/src/rfc3161", 1, timestamp)
            .with_files("offchain/forensics/tests/timestamps/whole.tsr")
            .with_files("offchain/forensics/tests/timestamps/entry.tsr"),
        Reader::new("agreements", ASA, 3, agreement)
            .sampled()
            .with_files("examples/agreement.json")
            .with_files("examples/structural-agreement.json"),
        Reader::new("documents", "offchain/documents/src/check", 3, document)
            .sampled()
            .with([finding])
            .with_files("tests/parsers/samples/logs/coc.jsonl"),
        Reader::new("requests", VERIFIER, 3, request)
            .sampled()
            .with_files("examples/structural-agreement.json"),
        Reader::new("deliverables", VERIFIER, 2, deliverable)
            .sampled()
            .with_files("examples/suppliers.json")
            .with([EXAMPLE_RULES]),
        Reader::new("reports", VERIFIER, 1, |bytes| Ok(format!("{:?}", Report::read(bytes)?))).sampled(),
        Reader::new("tools", VERIFIER, 1, tools).with_files("examples/verifier.toml"),
        Reader::new("risk", "offchain/risk/src/papers", 2, risk).sampled(),
        Reader::new("words", ASA, 1, word).with(WORDS.split('|')).with([identity::did_key(&[7; 32])]),
        vault(),
    ]
}

fn small_log() -> Log<'static> {
    Log::new("log", SMALL_LOG)
}

fn written(finding: &forensics::Finding) -> Vec<u8> {
    let mut json = Vec::new();
    finding.write_json(&mut json).unwrap();
    json
}

fn read_rules(bytes: &[u8]) -> Result<Vec<Rule>, Box<dyn Error>> {
    Ok(toml::from_str::<BTreeMap<String, _>>(str::from_utf8(bytes)?)?.remove("rule").ok_or("no rule")?)
}

/// Around the time of the samples.
fn window() -> Window {
    Window { incident: "2026-03-01T00:00:00Z".parse().unwrap(), reach: Reach::USUAL }
}

/// A format that only the product writes.
fn excerpts() -> impl Iterator<Item = Vec<u8>> {
    [SMALL_LOG, include_bytes!("../samples/logs/coc.jsonl")].into_iter().map(|bytes| {
        match forensics::ParsedLog::read(Log::new("log", bytes)).unwrap().disclose(
            window(),
            &[(1, "private".into())].into(),
            &[],
        ) {
            Ok(Disclosed::Excerpt(excerpt)) => excerpt,
            _ => panic!("a redacted log is an excerpt"),
        }
    })
}

fn timestamp(bytes: &[u8]) -> Answer {
    let mut authorities = forensics::TimestampAuthorities::default();
    authorities.trust(include_bytes!("../../../offchain/forensics/tests/timestamps/root.pem"))?;
    let ledger = include_bytes!("../../../offchain/forensics/tests/timestamps/ledger.jsonl");
    Ok(authorities.seal(bytes, &[Log::new("log", ledger)])?.by)
}

fn log(bytes: &[u8]) -> Answer {
    static ZONE: LazyLock<Zone> = LazyLock::new(|| "America/New_York".parse().unwrap());
    static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| read_rules(EXAMPLE_RULES).unwrap());
    // The length picks the settings, so that the input alone repeats a run.
    let log = Log::new("log", bytes);
    let logs = [if bytes.len().is_multiple_of(3) { log.in_zone(&ZONE) } else { log }];
    let scope = if bytes.len().is_multiple_of(2) { Scope::Everything } else { Scope::Relevant };
    let basis = Basis { scope, rules: RULES.clone(), ..Basis::default() };

    let inspection = forensics::inspect(logs[0])?;
    let finding = basis.investigate(&logs, &Default::default(), &|_| ())?;
    let json = written(&finding);
    assert_eq!(&Summary::from_json(&json).expect("a finding reads back"), finding.summary());
    std::hint::black_box(format!("{inspection}{finding}"));
    match bytes.len() % 5 {
        0 => assize_report::write(&json, &[], io::sink()).expect("a finding makes a page"),
        1 => _ = Question::new(&basis, &logs, finding.summary(), 3_000),
        2 => _ = forensics::availability(logs[0], window().ends()[0]..window().ends()[1]),
        _ => {
            if let Ok(Some(excerpt)) = forensics::originals(logs[0], window()) {
                let found = forensics::inspect(Log::new("excerpt", &excerpt)).expect("an excerpt reads back");
                assert_eq!(found.problem(), None, "an excerpt of an intact log is intact");
            }
        }
    }
    let outcome = finding.summary().outcome;
    Ok(format!(
        "{} {outcome:?} {:?} {}",
        inspection.format,
        inspection.problem(),
        inspection.warnings.concat()
    ))
}

/// Anyone can give a changed finding its right hash.
fn rehashed(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut members: Map<_, _> = serde_json::from_slice(bytes).ok()?;
    members.remove("finding_hash")?;
    let hash = Hash::from(assize_vault::address(&serde_json_canonicalizer::to_vec(&members).ok()?));
    members.insert("finding_hash".into(), format!("{hash:x}").into());
    serde_json_canonicalizer::to_vec(&members).ok()
}

fn finding(bytes: &[u8]) -> Answer {
    let bytes = &rehashed(bytes).unwrap_or(bytes.into());
    let (basis, summary) = (Basis::of_finding(bytes), Summary::from_json(bytes));
    assize_report::write(bytes, &[], io::sink())?;
    Ok(format!("{:?} {}", basis?.scope, summary?))
}

fn rules(bytes: &[u8]) -> Answer {
    let basis = Basis { rules: read_rules(bytes)?, ..Basis::default() };
    let finding = basis.investigate(&[small_log()], &Default::default(), &|_| ())?;
    assert_eq!(Basis::of_finding(&written(&finding)).expect("a finding reads back").rules, basis.rules);
    Ok(format!("{:?}", finding.summary().outcome))
}

fn agreement(bytes: &[u8]) -> Answer {
    static USUAL: LazyLock<Document> =
        LazyLock::new(|| Document::read(include_bytes!("../samples/agreements/every-field.json")).unwrap());
    let document = Document::read(bytes)?;
    let signed = document.canonical();
    assert_eq!(Document::read(&signed).expect("what is signed reads back").canonical(), signed);
    let payout = Payout::of(document.json(), Score::points(87)).err();
    std::hint::black_box((asa::changes(&USUAL, &document), asa::check_round(&USUAL, &document).is_ok()));
    Ok(format!("{:?} {payout:?}", terms_of(&document, Hash::zero()).err().map(|it| it.to_string())))
}

fn document(bytes: &[u8]) -> Answer {
    // A record in the shape of DCP's schemas carries no key.
    static KEYS: LazyLock<[PublicKey; 2]> =
        LazyLock::new(|| PublicKey::both_of(&dev::signer("alice").unwrap()));
    let checked = assize_documents::check(bytes, &[]).or_else(|cause| match cause {
        assize_documents::Error::NoKey { .. } => assize_documents::check(bytes, &*KEYS),
        _ => Err(cause),
    })?;
    std::hint::black_box(checked.to_string());
    Ok(checked.record_type.to_string())
}

/// The default verifier has no judge and no checker, so no input can make it send or run anything.
fn verify(request: &Request, work: &[u8]) -> Answer {
    let verification = Verifier::default().verify(request, work)?;
    std::hint::black_box((verification.to_string(), verification.assessment()));
    Ok(format!("{}", verification.composite.score > Score(0)))
}

fn request(bytes: &[u8]) -> Answer {
    let mut request = Request::read(bytes, "research")?;
    request.delivery_seconds = Some(30);
    if request.format.as_deref() != Some("markdown") {
        request.format.get_or_insert("json".into());
        return verify(&request, include_bytes!("../../../examples/suppliers.json"));
    }
    request.reports = vec![Report::read(include_bytes!("../samples/reports/junit.xml"))?];
    request.given = vec![("solved".into(), "2/3".into())];
    verify(&request, include_bytes!("../samples/deliverables/report.md"))
}

fn deliverable(bytes: &[u8]) -> Answer {
    static REQUESTS: LazyLock<[Request; 7]> = LazyLock::new(|| {
        let schema = json!({"type": "json_schema", "schema": {"uniqueItems": true, "items": {"properties": {
            "name": {"maxLength": 9}, "capacity_kwh": {"type": "integer", "minimum": 1, "multipleOf": 0.5, "enum": [5]},
        }}}});
        let fields = json!({"type": "required_fields", "fields": ["name"]});
        let (sections, count) = (
            json!({"type": "required_sections", "sections": ["Aim"]}),
            json!({"type": "word_count", "min": 1}),
        );
        [
            ("json", &schema),
            ("jsonl", &fields),
            ("csv", &fields),
            ("tsv", &fields),
            ("xml", &count),
            ("toml", &count),
            ("markdown", &sections),
        ]
        .map(|(format, check)| {
            let criteria = json!({"dimensions": [{"name": "shape", "weight": 1, "check": check}]});
            let request = Request::new(asa::Criteria::read(&criteria, "").unwrap());
            Request { format: Some(format.into()), ..request }
        })
    });
    REQUESTS.iter().map(|request| verify(request, bytes)).collect()
}

/// Loading runs nothing that the file names.
fn tools(bytes: &[u8]) -> Answer {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Verifier::load(file.path())
        .map_err(|cause| cause.to_string().replace(file.path().to_str().unwrap(), ""))?;
    Ok(String::new())
}

fn risk(bytes: &[u8]) -> Answer {
    let mut papers = Papers::default();
    papers.read("file", bytes)?;
    // 2027-03-01, when the samples' case was decided.
    let scored = papers.score(&Options { usual_interactions: Some(3), ..Options::at(1_803_902_400_000) })?;
    std::hint::black_box((scored.to_csv(), Vec::from_iter(scored.profiles.iter().map(|it| it.document()))));
    Ok(scored.to_string())
}

/// What people type: each reader of it, and whether what it writes reads back the same.
fn word(bytes: &[u8]) -> Answer {
    let text = str::from_utf8(bytes)?;
    let accepted = [
        text.parse::<Tokens>().map(|it| assert_eq!(it.to_string().parse().ok(), Some(it))).is_ok(),
        text.parse::<Amount>().map(|it| assert_eq!(it.to_string().parse(), Ok(it))).is_ok(),
        text.parse::<Tag>().map(|it| assert_eq!(it.text().unwrap().parse(), Ok(it))).is_ok(),
        text.parse::<criteria::Guarantee>().map(|it| assert_eq!(it.to_string().parse(), Ok(it))).is_ok(),
        asa::json::score(text).map(|it| assert_eq!(asa::json::score(&it.to_string()).ok(), Some(it))).is_ok(),
        identity::key_of(bytes).map(|key| assert_eq!(identity::did_key(&key), text)).is_some(),
        identity::Scheme::of(bytes).is_some(),
        words::duration(text).is_ok(),
        text.parse::<Zone>().map(|it| it.to_string()).is_ok(),
        text.parse::<criteria::Quantity>().is_ok(),
        text.parse::<PublicKey>().is_ok(),
        assize_verifier::parse_hash(text).is_ok(),
    ];
    if accepted.contains(&true) { Ok(format!("{accepted:?}")) } else { Err("nothing reads it".into()) }
}

/// The input takes the place of each of an item's files in turn. Nothing but the item may ever come out.
fn vault() -> Reader {
    const CONTENT: &[u8] = b"evidence";
    let (folder, reader) = (tempfile::tempdir().unwrap(), Identity::anyone());
    let vault = Vault::at(&folder);
    let address = vault.put(CONTENT, [0; 16], &[reader.public()]).unwrap();
    let entries = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries
        .filter(|it| it.file_type().is_file())
        .map(|it| (fs::read(it.path()).unwrap(), it.into_path()));
    let files = Vec::from_iter(files);
    let samples = Vec::from_iter(files.iter().map(|(bytes, _)| bytes.clone()));
    let read = move |bytes: &[u8]| {
        let answers = files.iter().map(|(own, file)| {
            fs::write(folder.path().join(file), bytes).unwrap();
            let answer = vault.get(&address, None, &reader).map(|content| assert_eq!(content, CONTENT));
            fs::write(file, own).unwrap();
            answer
        });
        answers.reduce(Result::or).expect("an item has files")?;
        Ok(String::new())
    };
    Reader::new("vault", "offchain/vault/src", 1, read).with(samples)
}
