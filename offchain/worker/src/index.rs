//! The population's risk, followed from finalized events. It holds nothing that the chain does not show,
//! so a file that is lost, damaged or of another chain is simply built again. One of a later release is left alone.

use crate::outage::outlast;
use assize_client::{
    AccountId, Client, Error, Hash, Interaction, Result, RuntimeEvent, Service, State,
    risk::{Day, day_of},
    runtime::{agents, risk::Event},
};
use assize_risk::{Activity, Member, Overview, Pair, Population};
use assize_vault::{Format, files};
use codec::{Decode, DecodeAll, Encode};
use futures::{StreamExt, TryStreamExt, future::try_join_all, stream};
use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// How many blocks, or agents, are read at once.
const WIDTH: usize = 64;
/// The most work that a stop can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(60);
/// Changes whenever what is saved does.
const FORMAT: Format = Format(1);
/// How the first line starts. The version ends it.
const TITLE: &str = "assize risk index ";

/// Every agent's class, operator and published score, and a year of their dealings.
pub struct Index {
    file: PathBuf,
    saved: (u32, Instant),
    content: Content,
}

#[derive(Default, Encode, Decode)]
struct Content {
    /// The last block that is in it.
    head: (u32, Hash),
    members: BTreeMap<AccountId, Member>,
    activity: Activity,
}

/// What one block means for risk.
struct Block {
    state: State,
    day: Day,
    events: Vec<RuntimeEvent>,
}

impl Index {
    /// One with nothing in it, which will replace `file`.
    pub fn empty(file: &Path) -> Self {
        Self { file: file.into(), saved: (0, Instant::now()), content: Content::default() }
    }

    /// The one in `file`, if that is whole and ends in a block of this chain. Otherwise an empty one.
    pub async fn open(client: &Client, file: &Path) -> Result<Self> {
        let mut index = Self::empty(file);
        // Every dev chain has the same genesis, so only a later block tells them apart.
        if let Some(content) = Content::load(file)?
            && content.head.0 <= client.state().await?.number().await?
            && content.head.1 == client.state_after(content.head.0).await?.hash()
        {
            (index.saved.0, index.content) = (content.head.0, content);
        }
        Ok(index)
    }

    /// The number of the last block that is in it.
    pub fn head(&self) -> u32 {
        self.content.head.0
    }

    /// Takes in every block up to `state`, which must be finalized.
    pub async fn catch_up(&mut self, client: &Client, state: &State) -> Result<()> {
        let numbers = stream::iter(self.head() + 1..=state.number().await?);
        let mut blocks =
            numbers.map(async |number| Ok::<_, Error>((number, read(client, number).await?))).buffered(WIDTH);
        while let Some((number, block)) = blocks.try_next().await? {
            self.content.take_in(client, &block).await?;
            self.content.head = (number, block.state.hash());
            if self.saved.1.elapsed() >= SAVE_INTERVAL {
                self.save()?;
            }
        }
        Ok(())
    }

    /// Keeps up with the chain. A node that goes away is waited for, and once it has caught up so is a disk that fills.
    pub async fn follow(&mut self, client: &Client) -> Result<Infallible> {
        let first = async || match async { self.catch_up(client, &client.state().await?).await }.await {
            Err(Error::Disconnected) => Err(Error::Disconnected),
            // Any other failure, such as a pruned state, would last.
            outcome => Ok(outcome),
        };
        outlast(first, |_| ()).await??;
        self.save()?;
        loop {
            outlast(async || self.take_in_next(client).await, |_| ()).await?;
        }
    }

    async fn take_in_next(&mut self, client: &Client) -> Result<()> {
        let head = self.head();
        let next = client.wait_for(async |state| Ok((state.number().await? > head).then_some(state)));
        self.catch_up(client, &next.await?).await?;
        if self.file.exists() { Ok(()) } else { self.save() }
    }

    /// Replaces the file in one step, so that neither a stop nor another writer can tear it.
    pub fn save(&mut self) -> Result<()> {
        if self.saved.0 != self.head() {
            ensure_not_later(&self.file)?;
            let (line, body) = (first_line(), self.content.encode());
            let parts = [line.as_bytes(), &checksum(&body), &body];
            files::replace(&self.file, |out| parts.iter().try_for_each(|part| out.write_all(part)))
                .map_err(|cause| Error::Invalid(format!("cannot write {}: {cause}", self.file.display())))?;
        }
        self.saved = (self.head(), Instant::now());
        Ok(())
    }

    /// The population, and the year that ends `today`.
    pub fn overview(&self, today: Day) -> Overview {
        let mut population = Population::default();
        self.content.members.values().for_each(|member| population.add(member));
        Overview::of(today, &population, &self.content.activity)
    }
}

fn first_line() -> String {
    format!("{TITLE}{}\n", FORMAT.0)
}

fn ensure_not_later(file: &Path) -> Result<()> {
    let version = || {
        let mut start = [0; 64];
        let length = File::open(file).and_then(|mut file| file.read(&mut start)).ok()?;
        String::from_utf8_lossy(&start[..length]).strip_prefix(TITLE)?.lines().next()?.parse().ok()
    };
    let is_known = version().filter(|&it| it > FORMAT.0).map_or(Ok(()), |later| FORMAT.admit(later));
    is_known.map_err(|cause| Error::Invalid(format!("cannot use {}: {cause}", file.display())))
}

fn checksum(body: &[u8]) -> [u8; 32] {
    <sha2::Sha256 as sha2::Digest>::digest(body).into()
}

async fn read(client: &Client, number: u32) -> Result<Block> {
    let state = client.state_after(number).await?;
    let mut events = state.events().await?;
    events.retain(|it| {
        matches!(it, RuntimeEvent::Risk(_) | RuntimeEvent::Agents(agents::Event::Updated { .. }))
    });
    let day = if events.is_empty() { 0 } else { day_of(state.timestamp().await?) };
    Ok(Block { state, day, events })
}

impl Content {
    /// What `file` holds, if it is whole.
    fn load(file: &Path) -> Result<Option<Self>> {
        ensure_not_later(file)?;
        let bytes = std::fs::read(file).unwrap_or_default();
        let body = bytes.strip_prefix(first_line().as_bytes()).and_then(|rest| rest.split_first_chunk());
        let body = body.filter(|(sum, body)| **sum == checksum(body));
        Ok(body.and_then(|(_, mut body)| Self::decode_all(&mut body).ok()))
    }

    /// Reads all that it needs first, so that a lost connection leaves no block half counted.
    async fn take_in(&mut self, client: &Client, Block { state, day, events }: &Block) -> Result<()> {
        // An operator from genesis is in no event.
        let newcomers = BTreeSet::from_iter(events.iter().filter_map(|event| match event {
            RuntimeEvent::Risk(Event::Published { agent, .. } | Event::Classified { agent, .. }) => {
                Some(agent).filter(|agent| !self.members.contains_key(agent))
            }
            _ => None,
        }));
        let (mut members, mut works) = (Vec::new(), Vec::new());
        for agents in Vec::from_iter(newcomers).chunks(WIDTH) {
            let records = try_join_all(agents.iter().map(|agent| state.agent(agent))).await?;
            let operators = records.into_iter().map(|it| it.and_then(|it| it.standing.operator));
            members.extend(
                agents
                    .iter()
                    .zip(operators)
                    .map(|(&it, operator)| (it.clone(), Member { operator, ..Member::default() })),
            );
        }
        for events in events.chunks(WIDTH) {
            works.extend(try_join_all(events.iter().map(|event| disputed_work(client, state, event))).await?);
        }
        self.members.extend(members);
        events.iter().zip(works).for_each(|(event, work)| self.apply(*day, event, work));
        Ok(())
    }

    fn apply(&mut self, day: Day, event: &RuntimeEvent, work: Option<(Service, [AccountId; 2])>) {
        let mut change =
            |agent, change: &dyn Fn(&mut Member)| self.members.get_mut(agent).into_iter().for_each(change);
        match event {
            RuntimeEvent::Agents(agents::Event::Updated { agent, standing }) => {
                change(agent, &|member| member.operator = standing.operator);
            }
            RuntimeEvent::Risk(Event::Published { agent, profile }) => {
                change(agent, &|member| member.figures = profile.as_ref().map(Into::into));
            }
            RuntimeEvent::Risk(Event::Classified { agent, class }) => {
                change(agent, &|member| member.class = *class)
            }
            RuntimeEvent::Risk(Event::Interacted { parties, service }) => {
                self.activity.add_interaction(day, self.pair(*service, parties));
            }
            RuntimeEvent::Risk(Event::RulingRecorded { parties, outcomes, .. }) => {
                let pair = work
                    .map_or(self.pair(None, parties), |(service, roles)| self.pair(Some(service), &roles));
                self.activity.add_ruling(day, pair, outcomes);
            }
            RuntimeEvent::Risk(Event::NoncomplianceRecorded { .. }) => self.activity.add_noncompliance(day),
            _ => {}
        }
    }

    fn pair(&self, service: Option<Service>, parties: &[AccountId; 2]) -> Pair {
        Pair::new(service, parties.each_ref().map(|party| self.members.get(party)?.class.kind))
    }
}

/// For a ruling on an agreement: its service, client and provider.
async fn disputed_work(
    client: &Client,
    state: &State,
    event: &RuntimeEvent,
) -> Result<Option<(Service, [AccountId; 2])>> {
    let RuntimeEvent::Risk(Event::RulingRecorded {
        interaction: Some(Interaction::Agreement(id)),
        outcomes,
        ..
    }) = event
    else {
        return Ok(None);
    };
    // A case can outlast its agreement's record, which was there when it opened.
    let opened_in = state.case(outcomes[0].case).await?.opened_in;
    let agreement = client.state_after(opened_in).await?.agreement(*id).await?;
    Ok(Some((agreement.terms.service, [agreement.client, agreement.provider])))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};
    use std::fs;

    const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/risk-index");

    fn sample(file: &Path) -> Index {
        let content = Content::load(&Path::new(SAMPLES).join("v1.index")).unwrap().unwrap();
        Index { content, ..Index::empty(file) }
    }

    #[test]
    fn the_sample_gives_the_figures_that_it_gave_when_it_was_made() {
        let then: Value = serde_json::from_slice(&fs::read(format!("{SAMPLES}/v1.json")).unwrap()).unwrap();
        let day = day_of(assize_client::words::moment("2027-01-22T12:00Z".parse().unwrap()));
        assert_eq!(json!(sample(Path::new("unused")).overview(day)), then);
    }

    #[test]
    fn an_index_of_a_later_release_is_neither_read_nor_replaced() {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let later = b"assize risk index 10\n\xff\x00";
        fs::write(&file, later).unwrap();
        for refusal in [Content::load(&file).map(drop), sample(&file).save()] {
            assert!(refusal.unwrap_err().to_string().contains("from a later release"));
        }
        assert_eq!(fs::read(&file).unwrap(), later);
    }
}
