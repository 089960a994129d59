//! How much an agent may commit in a day. It is counted in a file, so a restart does not reset it.

use assize_client::{Allowance, Balance, DAY, Error, Moment, Result, Tokens, words::moment};
use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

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
        let write = || {
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            draft.write_all(&serde_json::to_vec(&spent)?)?;
            draft.as_file().sync_all()?;
            io::Result::Ok(draft.persist(&self.file)?)
        };
        write().map(drop).map_err(failure)
    }

    fn read(&self) -> io::Result<Vec<(Moment, Balance)>> {
        match fs::read(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            json => Ok(serde_json::from_slice(&json?)?),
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
}
