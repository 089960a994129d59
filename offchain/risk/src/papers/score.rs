//! Each agent's entries, and from them its profile.

use super::{
    Papers,
    link::{Dispute, Links, standing},
    records::{Agent, Role},
};
use crate::{
    Assessment, Error, Member, Population, Result, Summary, assessment::Item, table::Rows, units::words,
};
use assize_primitives::{
    Balance, Moment, Severity,
    risk::{Class, Entry, Lapses, Losses, Mark, Outcome, Peers, Profile, age, day_of, percentile},
};
use foldhash::{HashMap, HashSet};
use serde::Serialize;
use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fmt::{self, Display, Formatter},
};

const COLUMNS: &[&str] = &[
    "subject.agent_id",
    "risk_score.overall",
    "risk_score.level",
    "risk_score.confidence",
    "risk_score.trend",
    "risk_score.percentile",
    "data_window.interactions_count",
    "data_window.findings_count",
    "data_window.disputes_count",
    "actuarial_outputs.currency",
    "actuarial_outputs.expected_loss_rate",
    "actuarial_outputs.loss_severity_distribution.p50",
    "actuarial_outputs.loss_severity_distribution.p90",
    "actuarial_outputs.loss_severity_distribution.p99",
    "actuarial_outputs.recommended_premium_basis",
];

/// What the documents do not say.
#[derive(Clone, Debug)]
pub struct Options {
    /// The time for which to score.
    pub at: Moment,
    /// Agents' interactions in the window. These replace any that a file gives.
    pub interactions: BTreeMap<String, u32>,
    /// Those of any other agent.
    pub usual_interactions: Option<u32>,
    /// Whom a decision is against, if its claim is not given.
    pub respondent: Option<String>,
    /// How grave an incident was, if its finding is not given.
    pub severity: Severity,
}

impl Options {
    /// Nothing but the time.
    pub fn at(at: Moment) -> Self {
        let (interactions, severity) = (BTreeMap::new(), Severity::Medium);
        Self { at, interactions, usual_interactions: None, respondent: None, severity }
    }
}

/// Every agent that the documents name, the riskiest first.
#[derive(Debug, Serialize)]
pub struct Scored {
    /// Their profiles.
    pub profiles: Vec<Assessment>,
    /// The spread of their scores.
    pub summary: Summary,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

/// How often each thing was assumed or left out.
#[derive(Default)]
struct Notes(BTreeMap<String, usize>);

impl Notes {
    fn add(&mut self, what: impl Into<String>) {
        *self.0.entry(what.into()).or_default() += 1;
    }
}

/// Agents by id, while their entries are gathered.
#[derive(Default)]
struct Subjects(BTreeMap<String, Assessment>);

impl Subjects {
    fn named(&mut self, id: &str) -> &mut Assessment {
        self.0.entry(id.into()).or_insert_with(|| Assessment { agent: id.into(), ..Assessment::default() })
    }

    fn of(&mut self, agent: &Agent) -> &mut Assessment {
        let subject = self.named(&agent.id);
        subject.identity_system = subject.identity_system.take().or_else(|| agent.system.clone());
        subject.identity_proof = subject.identity_proof.take().or_else(|| agent.proof.clone());
        subject
    }
}

impl Papers {
    /// Scores every agent that a decided claim, a finding or a count of interactions names.
    pub fn score(&self, options: &Options) -> Result<Scored> {
        if self.findings.is_empty()
            && self.claims.is_empty()
            && self.decisions.is_empty()
            && self.agents.is_empty()
        {
            return Err(Error::Nothing);
        }
        let mut notes = Notes::default();
        let mut subjects = self.gather(options, &mut notes)?;
        for id in options
            .interactions
            .keys()
            .filter(|id| !subjects.0.contains_key(*id) && !self.agents.contains_key(*id))
        {
            notes.add(format!("Agents named {id:?} that no document names, and so have a clean record"));
        }
        self.agents.keys().chain(options.interactions.keys()).for_each(|id| _ = subjects.named(id));

        let (mut population, mut classes) = (Population::default(), HashMap::<Class, Peers>::default());
        let mut profiles = Vec::from_iter(subjects.0.into_values());
        for subject in &mut profiles {
            let stated = self.agents.get(&subject.agent);
            let given = options.interactions.get(&subject.agent).copied();
            let interactions = given.or(stated.map(|it| it.0)).or(options.usual_interactions);
            if interactions.is_none() && !subject.items.is_empty() {
                notes.add("Agents taken to have had one interaction, for lack of --interactions");
            }
            if interactions == Some(0) && !subject.items.is_empty() {
                notes.add(
                    "Agents that have decisions, but are unrated as they are said to have had no interaction",
                );
            }
            (subject.at, subject.class) = (options.at, stated.map(|it| it.1).unwrap_or_default());
            assess(subject, interactions);
            population
                .add(&Member { figures: subject.profile.as_ref().map(Into::into), ..Member::default() });
            subject.profile.iter().for_each(|it| classes.entry(subject.class).or_default().add(it.overall));
        }
        let ranks: HashMap<_, _> =
            population.census().map(|(score, _)| (score, percentile(score, population.census()))).collect();
        for subject in &mut profiles {
            subject.percentile = subject.profile.map_or(0, |it| ranks[&it.overall]);
            subject.peers = classes.get(&subject.class).copied().unwrap_or_default();
        }
        profiles.sort_by_cached_key(|subject| Reverse(subject.profile.map(|it| it.overall)));
        let ignored = self
            .ignored
            .iter()
            .map(|(file, count)| format!("Documents of other kinds in {file}, ignored: {count}"));
        let notes = notes.0.iter().map(|(what, count)| format!("{what}: {count}")).chain(ignored).collect();
        Ok(Scored { profiles, summary: population.summary(), notes })
    }

    fn gather(&self, options: &Options, notes: &mut Notes) -> Result<Subjects> {
        let respondent = options.respondent.clone().map(|id| Agent { id, system: None, proof: None });
        let (links, today) = (Links::new(self, respondent.as_ref()), day_of(options.at));
        let (mut subjects, mut decided) = (Subjects::default(), HashSet::default());
        for decisions in self.decisions.values() {
            let Some(decision) = standing(decisions, options.at)? else {
                notes.add("Decisions later than the time scored for, left out");
                continue;
            };
            if !decision.is_final {
                notes.add("Decisions that can still be appealed, left out");
                continue;
            }
            let dispute = links.dispute(decision)?;
            let is_current = age(day_of(decision.at), today).is_some();
            if !is_current {
                notes.add("Decisions over a year old, which weigh nothing");
            }
            if [Role::Claimant, Role::Respondent]
                .iter()
                .any(|it| self.disobeyed.contains(&(decision.dispute.clone(), *it)))
            {
                notes.add(
                    "Failures to comply, dated as their decisions since the protocol's event has no time",
                );
            }
            if decision.order.lacks_amount {
                notes.add("Decisions that order compensation of no stated amount, which add no loss");
            }
            if dispute.claim.is_none() && respondent.is_none() {
                notes.add("Decisions with no claim, taken to be against a finding's subject");
            }
            if dispute.finding.is_none() && is_current {
                notes.add(format!(
                    "Decisions tied to no finding, taken to be of {} severity",
                    words(options.severity)
                ));
            }
            if dispute.finding.is_some_and(|(id, _)| decided.insert(id)) {
                subjects.of(dispute.respondent).findings += u32::from(is_current);
            }
            for (role, agent) in
                [(Role::Claimant, dispute.claimant), (Role::Respondent, Some(dispute.respondent))]
            {
                agent
                    .into_iter()
                    .for_each(|it| subjects.of(it).items.extend(self.items(&dispute, role, options)));
            }
        }
        for (_, finding) in self.findings.iter().filter(|(id, _)| !decided.contains(id.as_str())) {
            notes.add("Findings tied to no final decision, which raise no score");
            let is_current = age(day_of(finding.at), today).is_some();
            finding.subjects.iter().for_each(|agent| subjects.of(agent).findings += u32::from(is_current));
        }
        for claim in self.claims.values() {
            subjects.of(&claim.respondent);
        }
        Ok(subjects)
    }

    /// What a dispute puts on one party's record.
    fn items(&self, dispute: &Dispute, role: Role, options: &Options) -> impl Iterator<Item = Item> {
        let Dispute { decision, claim, finding, .. } = *dispute;
        let (order, is_respondent) = (&decision.order, role == Role::Respondent);
        let stated = decision.lapses[role as usize];
        let no_response = stated.no_response
            || is_respondent && (decision.is_default || self.unanswered.contains(&decision.dispute));
        let ruling = Mark::Ruling(Outcome {
            case: 0,
            kind: finding.and_then(|(_, it)| it.kind),
            severity: finding.map_or(options.severity, |(_, it)| it.severity),
            fault: order.fault[role as usize],
            lapses: Lapses { count: stated.count.max(no_response.into()), no_response },
            is_ordered: is_respondent && (order.award > 0 || order.is_an_act),
            duration: claim.map_or(0, |claim| decision.at.saturating_sub(claim.at)),
            loss: if is_respondent { order.award } else { 0 },
        });
        let disobedience =
            self.disobeyed.contains(&(decision.dispute.clone(), role)).then_some(Mark::Noncompliance);
        [ruling].into_iter().chain(disobedience).map(move |mark| Item {
            reference: format!("dispute {}", decision.dispute),
            entry: Entry { day: day_of(decision.at), mark },
            currency: order.currency.clone(),
            score_without: None,
        })
    }
}

/// Gives the subject its profile, and keeps the items that are in the window.
fn assess(subject: &mut Assessment, interactions: Option<u32>) {
    let today = day_of(subject.at);
    // Each currency's losses are worked out apart, so the profile gets none.
    let without_loss = |&Item { mut entry, .. }: &Item| {
        if let Mark::Ruling(outcome) = &mut entry.mark {
            outcome.loss = 0;
        }
        entry
    };
    let entries = Vec::from_iter(subject.items.iter().map(without_loss));
    subject.items.retain(|item| age(item.entry.day, today).is_some());
    subject.items.sort_by_key(|item| item.entry.day);
    let interactions = interactions.unwrap_or((!subject.items.is_empty()).into());
    subject.profile = Profile::of(today, interactions, &entries);

    let mut samples = BTreeMap::<&str, Vec<Balance>>::new();
    for item in &subject.items {
        let loss = item.entry.outcome().map(|it| it.loss).filter(|&loss| loss > 0);
        loss.into_iter().for_each(|loss| samples.entry(&item.currency).or_default().push(loss));
    }
    let losses = |(currency, mut sample): (&str, Vec<Balance>)| {
        let total = sample.iter().copied().fold(0, Balance::saturating_add);
        (currency.into(), Losses::of(&mut sample, total, interactions))
    };
    subject.losses = samples.into_iter().map(losses).collect();
}

impl Scored {
    /// A row for each agent, or for each currency in which it has losses.
    pub fn to_csv(&self) -> String {
        let rows = self.profiles.iter().flat_map(|subject| {
            let mut document = subject.document();
            let outputs = document["actuarial_outputs"].take();
            let each = outputs["by_currency"].as_array().filter(|it| !it.is_empty()).cloned();
            each.unwrap_or(vec![outputs]).into_iter().map(move |outputs| {
                let [subject, score, window] = ["subject", "risk_score", "data_window"].map(|it| &document[it]);
                serde_json::json!({"subject": subject, "risk_score": score, "data_window": window, "actuarial_outputs": outputs})
            })
        });
        Rows { columns: COLUMNS, rows: rows.collect() }.to_csv()
    }
}

impl Display for Scored {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.profiles.iter().try_for_each(|subject| writeln!(f, "{subject}"))?;
        self.summary.fmt(f)
    }
}
