//! How much an agent may commit in a day. It is counted in a file, so a restart does not reset it.

use crate::stored;
use assize_client::{Allowance, Balance, DAY, Error, Moment, Result, Tokens, words::moment};
use assize_vault::{Format, files};
use serde::{Deserialize, Serialize};
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

const FORMAT: Format = Format(1);

#[derive(Serialize, Deserialize)]
struct Count {
    version: u64,
    spent: Vec<(Moment, Balance)>,
}

/// A limit on what is committed in any 24 hours. Processes that share its file share it.
pub struct DailyLimit {
    /// The limit.
    pub most: Tokens,
    /// Where it is counted.
    pub file: PathBuf,
}

impl DailyLimit {
    fn spend_at(&self, now: Moment, amount: Balance) -> Result<()> {
        // Revealing a vote costs nothing, and must never be held up.
        if amount == 0 {
            return Ok(());
        }
        let failure =
            |cause| Error::Invalid(format!("cannot count spending in {}: {cause}", self.file.display()));
        let folder = self.file.parent().unwrap_or(Path::new("."));
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(self.file.with_extension("lock")));
        let _lock = lock.and_then(|lock| lock.lock().map(|()| lock)).map_err(failure)?;

        let mut spent = self.read().map_err(failure)?;
        spent.retain(|&(at, _)| now.saturating_sub(at) < DAY);
        let left = spent.iter().fold(self.most.0, |left, &(_, amount)| left.saturating_sub(amount));
        if amount > left {
            return Err(Error::OverLimit { asked: Tokens(amount), left: Tokens(left) });
        }
        spent.push((now, amount));
        let count = Count { version: FORMAT.0, spent };
        files::replace(&self.file, |out| Ok(serde_json::to_writer(out, &count)?)).map_err(failure)
    }

    fn read(&self) -> io::Result<Vec<(Moment, Balance)>> {
        match stored::read::<Count>(&self.file, FORMAT) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            count => Ok(count?.spent),
        }
    }
}

impl Allowance for DailyLimit {
    fn spend(&self, amount: Balance) -> Result<()> {
        self.spend_at(moment(jiff::Timestamp::now()), amount)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_client::TOKEN;

    #[test]
    fn what_was_spent_counts_for_a_day_and_in_every_process() {
        let folder = tempfile::tempdir().unwrap();
        let limit = || DailyLimit { most: Tokens(100), file: folder.path().join("spent.json") };
        limit().spend_at(0, 60).unwrap();
        limit().spend_at(DAY - 1, 40).unwrap();
        assert!(matches!(limit().spend_at(DAY - 1, 1), Err(Error::OverLimit { left: Tokens(0), .. })));
        assert!(matches!(limit().spend_at(DAY, 61), Err(Error::OverLimit { left: Tokens(60), .. })));
        limit().spend_at(DAY, 60).unwrap();
    }

    #[test]
    fn a_damaged_count_stops_spending_but_not_what_is_free() {
        let folder = tempfile::tempdir().unwrap();
        let limit = DailyLimit { most: Tokens(100), file: folder.path().join("spent.json") };
        fs::write(&limit.file, "[[1,").unwrap();
        assert!(limit.spend_at(0, 1).unwrap_err().to_string().contains("spent.json"));
        limit.spend_at(0, 0).unwrap();
    }

    #[test]
    fn the_sample_counts_against_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let limit = DailyLimit { most: Tokens(100 * TOKEN), file: folder.path().join("spent.json") };
        fs::copy(stored::sample("spending/v1.json"), &limit.file).unwrap();
        let then = 1_799_384_464_035;
        assert_eq!(limit.read().unwrap(), [(then, 41 * TOKEN)]);
        let refusal = limit.spend_at(then + 1, 60 * TOKEN);
        assert!(matches!(refusal, Err(Error::OverLimit { left, .. }) if left.0 == 59 * TOKEN));
    }

    #[test]
    fn a_count_of_a_later_release_stops_spending_and_is_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let limit = DailyLimit { most: Tokens(100), file: folder.path().join("spent.json") };
        let later = r#"{"version": 2, "spent": {"today": 5}}"#;
        fs::write(&limit.file, later).unwrap();
        assert!(limit.spend_at(0, 1).unwrap_err().to_string().contains("from a later release"));
        assert_eq!(fs::read_to_string(&limit.file).unwrap(), later);
    }
}
