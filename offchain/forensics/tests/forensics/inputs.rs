//! Logs in gzip, in UTF-16 and in folders.

use crate::support::*;
use assize_forensics::{Incident, LogFiles, SourceZone, inspect, investigate};
use flate2::{Compression, write::GzEncoder};
use std::{fs, io::Write, os::unix::fs::symlink, path::Path};

const TABLE: &str = "time,agent\n2026-03-01 12:00,buyer\n";

fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(content.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn refusal(paths: &[&Path], zones: &[SourceZone]) -> String {
    LogFiles::read(paths, zones).err().unwrap().to_string()
}

#[test]
fn packing_changes_nothing_that_is_read() {
    let timeline = |bytes: &[u8]| {
        document(&investigate(&Incident::default(), &[log(bytes)]).unwrap())["timeline"].take()
    };
    for text in [FAILED_RUN, TABLE, &chain("é", &[("error", "{}")])] {
        let marked = format!("\u{feff}{text}");
        let wide: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let (start, rest) = text.as_bytes().split_at(9);
        for packed in [gzip(&marked), [gzip(start), gzip(rest)].concat(), gzip(&wide), wide] {
            assert_eq!(timeline(&packed), timeline(text.as_bytes()));
        }
    }
    assert_eq!(inspect(log(&gzip(TABLE))).unwrap().format, "csv-gzip");
}

#[test]
fn a_damaged_gzip_gives_what_it_can_and_is_not_intact() {
    let whole = gzip(chain("a", &[("note", "b")]));
    let mut altered = whole.clone();
    altered[whole.len() - 5] ^= 1;
    for (bytes, problem) in [(&whole[..whole.len() - 4], "is cut off"), (&altered, "is in a damaged gzip")] {
        let found = inspect(log(bytes)).unwrap();
        assert_eq!((found.records, found.problem()), (2, Some(&*format!("record 2 {problem}"))));
    }
    assert!(inspect(log(&whole[..12])).unwrap_err().to_string().ends_with("record 0 is cut off"));
}

#[test]
fn a_gzip_bomb_is_refused() {
    let bomb = gzip(vec![b' '; 1 << 20]).repeat(20);
    assert!(inspect(log(&bomb)).unwrap_err().to_string().contains("expands to over 500 times its size"));
}

#[test]
fn a_folder_gives_its_logs_in_order_and_lists_the_rest() {
    let folder = folder(&[
        ("b.csv", TABLE),
        ("a/z/run", CLEAN_RUN),
        ("a/notes.txt", "Hello"),
        ("empty", ""),
        (".git/x", TABLE),
    ]);
    symlink(folder.path(), folder.path().join("a/loop")).unwrap();
    let files = LogFiles::read(&[folder.path()], &[]).unwrap();
    let inside = |text: &str| text[folder.path().as_os_str().len() + 1..].to_owned();
    assert_eq!(files.logs().iter().map(|log| inside(log.name)).collect::<Vec<_>>(), ["a/z/run", "b.csv"]);
    assert_eq!(
        files.skipped().iter().map(|skipped| inside(&skipped.to_string())).collect::<Vec<_>>(),
        [
            ".git: not entered",
            "a/loop: not entered",
            "a/notes.txt: unknown format",
            "empty: the log holds no records"
        ]
    );
}

#[test]
fn a_folder_with_no_log_or_a_doubtful_one_is_an_error() {
    assert!(refusal(&[folder(&[("notes.txt", "Hello")]).path()], &[]).contains("the folder holds no log"));
    let doubtful = folder(&[("a.csv", TABLE), ("b.csv", "time,agent\n1/2/2026,buyer\n")]);
    assert!(refusal(&[doubtful.path()], &[]).contains("b.csv: the date on line 2"));
    assert!(refusal(&[Path::new("-"); 2], &[]).ends_with("can be read only once"));
}

#[test]
fn each_log_gets_the_zone_of_the_closest_path() {
    let folder = folder(&[("a.csv", TABLE), ("asia/a.csv", TABLE), ("asia/b.csv", TABLE)]);
    let root = folder.path().display();
    let zones =
        [format!("{root}/asia/b.csv=Asia/Dubai"), format!("{root}/asia/=Asia/Tokyo"), "-01:00".into()];
    let files = LogFiles::read(&[folder.path()], &zones.map(|zone| zone.parse().unwrap())).unwrap();
    let hours =
        files.logs().into_iter().map(|log| inspect(log).unwrap().earliest.unwrap()[11..13].to_owned());
    assert_eq!(hours.collect::<Vec<_>>(), ["13", "03", "08"]);
    assert!(
        refusal(&[folder.path()], &["other=UTC".parse().unwrap()]).starts_with("other: a zone is stated")
    );
}
