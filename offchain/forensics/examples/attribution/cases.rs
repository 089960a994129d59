//! The labelled logs of Who&When.

use assize_forensics::{
    Log,
    transcript::{self, Agent},
};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
};

pub const SUBSETS: [&str; 2] = ["algorithm-generated", "hand-crafted"];

pub struct Case {
    pub path: PathBuf,
    pub subset: &'static str,
    pub question: String,
    pub agents: Vec<Agent>,
    /// The labels.
    pub agent: String,
    pub step: usize,
}

#[derive(Deserialize)]
struct Labels {
    #[serde(rename = "question_ID")]
    question: String,
    mistake_agent: String,
    mistake_step: String,
}

/// In the order of their paths.
pub fn read(folder: &Path) -> Result<Vec<Case>, Box<dyn Error>> {
    let mut cases = Vec::new();
    for subset in SUBSETS {
        let folder = folder.join(subset);
        let absent = |cause| format!("{}: {cause}; set ASSIZE_SHARED", folder.display());
        for entry in fs::read_dir(&folder).map_err(absent)? {
            let path = entry?.path();
            cases.push(Case::read(&path, subset).map_err(|cause| format!("{}: {cause}", path.display()))?);
        }
    }
    cases.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(cases)
}

impl Case {
    fn read(path: &Path, subset: &'static str) -> Result<Self, Box<dyn Error>> {
        let bytes = fs::read(path)?;
        let Labels { question, mistake_agent: agent, mistake_step } = serde_json::from_slice(&bytes)?;
        let agents = transcript::measure(Log::new("log", &bytes))?.pop().ok_or("it holds no transcript")?;
        Ok(Self { path: path.into(), subset, question, agents, agent, step: mistake_step.parse()? })
    }

    /// These questions were out of sight while the signals were chosen.
    pub fn is_set_aside(&self) -> bool {
        Sha256::digest(&self.question)[1] % 4 == 0
    }
}
