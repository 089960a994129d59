//! Scores added up: for everyone, and by type, model, domain and operator.

use crate::{
    text::row,
    units::{money, rate, rounded, tag, words},
};
use assize_primitives::{
    Balance, Hash, Tag,
    risk::{Class, Level, Peers, Profile, WORST},
};
use codec::{Decode, Encode};
use foldhash::HashMap;
use serde::Serialize;
use serde_json::{Value, json};
use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fmt::{self, Display, Formatter},
};

pub const COLUMNS: &[&str] = &[
    "name",
    "agents",
    "average_score",
    "interactions",
    "incidents",
    "incidents_per_1000",
    "expected_loss_rate",
];
pub const CONCENTRATION_COLUMNS: &[&str] = &["by", "name", "share_of_interactions", "share_of_incidents"];

/// What a population needs of a profile.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Figures {
    score: u16,
    interactions: u32,
    incidents: u32,
    loss: Balance,
}

impl From<&Profile> for Figures {
    fn from(Profile { overall, interactions, counts, .. }: &Profile) -> Self {
        Self {
            score: *overall,
            interactions: *interactions,
            incidents: counts.incidents(),
            loss: counts.loss,
        }
    }
}

/// One agent.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Member {
    /// What it says that it is.
    pub class: Class,
    /// Who runs it, as attested.
    pub operator: Option<Hash>,
    /// None if it is unrated, and then it is not counted.
    pub figures: Option<Figures>,
}

#[derive(Copy, Clone, Default)]
struct Group {
    peers: Peers,
    interactions: u64,
    incidents: u64,
    loss: Balance,
}

impl Group {
    fn add(&mut self, figures: &Figures) {
        self.peers.add(figures.score);
        self.interactions += u64::from(figures.interactions);
        self.incidents += u64::from(figures.incidents);
        self.loss = self.loss.saturating_add(figures.loss);
    }
}

/// Running totals. Its size grows with the number of groups, and not of agents.
pub struct Population {
    census: Vec<u32>,
    all: Group,
    by_tag: [HashMap<Option<Tag>, Group>; 3],
    by_operator: HashMap<Option<Hash>, Group>,
}

impl Default for Population {
    fn default() -> Self {
        let census = vec![0; usize::from(WORST) + 1];
        Self { census, all: Group::default(), by_tag: Default::default(), by_operator: Default::default() }
    }
}

/// The spread of the rated agents' scores.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// How many are rated.
    pub agents: u32,
    /// Their mean.
    pub average_score: Option<u16>,
    /// The lower one, of an even number.
    pub median_score: Option<u16>,
    /// The lowest.
    pub min_score: Option<u16>,
    /// The highest.
    pub max_score: Option<u16>,
    /// How many are at each level.
    pub levels: BTreeMap<Level, u32>,
}

impl Population {
    /// Counts an agent.
    pub fn add(&mut self, Member { class, operator, figures }: &Member) {
        let Some(figures) = figures else { return };
        self.census[usize::from(figures.score.min(WORST))] += 1;
        self.all.add(figures);
        for (groups, tag) in self.by_tag.iter_mut().zip(class.tags()) {
            groups.entry(tag).or_default().add(figures);
        }
        self.by_operator.entry(*operator).or_default().add(figures);
    }

    /// Each score that any agent has, lowest first, and how many have it.
    pub fn census(&self) -> impl Iterator<Item = (u16, u32)> {
        (0..).zip(self.census.iter().copied()).filter(|(_, count)| *count > 0)
    }

    /// The spread of its scores.
    pub fn summary(&self) -> Summary {
        let agents = self.all.peers.size;
        let nth = |nth: u32| {
            let mut passed = 0;
            let mut reaches = |count| {
                passed += count;
                passed >= nth
            };
            self.census().find(|(_, count)| reaches(*count)).map(|(score, _)| score)
        };
        let mut levels = BTreeMap::new();
        (0..)
            .zip(&self.census)
            .for_each(|(score, count)| *levels.entry(Level::of(score)).or_default() += count);
        let [min_score, median_score, max_score] = [1, agents.div_ceil(2), agents].map(nth);
        Summary {
            agents,
            average_score: self.all.peers.average(),
            median_score,
            min_score,
            max_score,
            levels,
        }
    }

    /// By type, model, domain and operator, each with its busiest group first.
    fn named(&self) -> [Vec<(Option<String>, Group)>; 4] {
        let [kinds, models, domains] = self
            .by_tag
            .each_ref()
            .map(|groups| Vec::from_iter(groups.iter().map(|(it, group)| (tag(it), *group))));
        let operators =
            self.by_operator.iter().map(|(it, group)| (it.map(const_hex::encode_prefixed), *group));
        [kinds, models, domains, operators.collect()].map(|mut groups| {
            groups.sort_unstable_by(|(a, x), (b, y)| {
                (Reverse(x.interactions), a).cmp(&(Reverse(y.interactions), b))
            });
            groups
        })
    }

    pub(super) fn groups(&self) -> [Vec<Value>; 4] {
        let row = |(name, it): (Option<String>, Group)| {
            json!({
                "name": name,
                "agents": it.peers.size,
                "average_score": it.peers.average(),
                "interactions": it.interactions,
                "incidents": it.incidents,
                "incidents_per_1000": rate(1000 * u128::from(it.incidents), it.interactions),
                "expected_loss_rate": rounded(money(it.loss / u128::from(it.interactions.max(1)))),
            })
        };
        self.named().map(|groups| groups.into_iter().map(row).collect())
    }

    pub(super) fn concentration(&self) -> Vec<Value> {
        let [_, models, _, operators] = self.named();
        let largest = |(by, groups): (&str, Vec<(Option<String>, Group)>)| {
            let (name, group) = groups.into_iter().find(|(name, _)| name.is_some())?;
            Some(json!({
                "by": by,
                "name": name,
                "share_of_interactions": rate(group.interactions, self.all.interactions),
                "share_of_incidents": rate(group.incidents, self.all.incidents),
            }))
        };
        [("model", models), ("operator", operators)].into_iter().filter_map(largest).collect()
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "Rated agents: {}", self.agents)?;
        let [Some(mean), Some(median), Some(min), Some(max)] =
            [self.average_score, self.median_score, self.min_score, self.max_score]
        else {
            return Ok(());
        };
        row(f, "Scores", format!("mean {mean}, median {median}, from {min} to {max}"))?;
        let levels = self.levels.iter().map(|(level, count)| format!("{count} {}", words(level)));
        row(f, "Levels", Vec::from_iter(levels).join(", "))
    }
}
