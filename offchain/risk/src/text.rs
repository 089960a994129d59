//! An assessment in a few lines.

use crate::{
    Assessment,
    assessment::Item,
    units::{date, money, rounded, time, words},
};
use assize_primitives::risk::{Day, Losses, Profile, TREND_SPAN, WINDOW, WORST, day_of};
use std::fmt::{self, Display, Formatter};

/// How many of the latest entries are printed. The JSON has them all.
const SHOWN: usize = 20;

pub(crate) fn row(f: &mut Formatter, label: &str, value: impl Display) -> fmt::Result {
    writeln!(f, "  {label:<13}{value}")
}

impl Display for Assessment {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let name = self.name.as_ref().unwrap_or(&self.agent).escape_debug();
        let Some(profile) = &self.profile else {
            return writeln!(f, "Risk of {name}: unrated; no interaction is on record in {WINDOW} days");
        };
        let Profile { overall, incident_frequency, severity_profile, fault_history, .. } = profile;
        let Profile { earlier, cooperation_score, recovery_capability, interactions, counts, .. } = profile;
        writeln!(f, "Risk of {name}: {overall} of {WORST}, {}", words(profile.level()))?;
        let bad =
            format!("frequency {incident_frequency}, severity {severity_profile}, fault {fault_history}");
        row(f, "High is bad", bad)?;
        row(f, "High is good", format!("cooperation {cooperation_score}, recovery {recovery_capability}"))?;
        let (percent, cases) = ((profile.confidence() + 50) / 100, counts.cases);
        let warning = if profile.is_uncertain() { ", which is low" } else { "" };
        row(f, "Confidence", format!("{percent}%{warning}; interactions: {interactions}, cases: {cases}"))?;
        row(f, "Trend", format!("{}; {TREND_SPAN} days ago it was {earlier}", words(profile.trend())))?;
        let peers = self.peers.average().map_or(String::new(), |average| {
            format!("; class {} has {} with a mean of {average}", self.class_name(), self.peers.size)
        });
        row(f, "Among others", format!("riskier than {}%{peers}", self.percentile))?;
        for (currency, losses) in self.losses.iter().filter(|(_, it)| *it != Losses::default()) {
            let Losses { expected, p50, p90, p99, premium } = *losses;
            let [expected, p50, p90, p99, premium] =
                [expected, p50, p90, p99, premium].map(|it| rounded(money(it)));
            let currency = currency.escape_debug();
            row(
                f,
                "Loss",
                format!("{expected} {currency} expected an interaction; premium basis {premium}"),
            )?;
            row(f, "", format!("each loss: median {p50}, 90th percentile {p90}, 99th {p99}"))?;
        }
        let hidden = self.items.len().saturating_sub(SHOWN);
        for (at, item) in self.items[hidden..].iter().rev().enumerate() {
            row(f, if at == 0 { "Made by" } else { "" }, describe(item, day_of(self.at)))?;
        }
        let older = hidden + self.unlisted() as usize;
        if older > 0 {
            row(f, "", format!("and {older} earlier"))?;
        }
        for (at, step) in self.moves.iter().enumerate() {
            row(f, if at == 0 { "Published" } else { "" }, format!("{}  {}", date(step.day), step.score))?;
        }
        row(f, "As of", time(self.at))
    }
}

fn describe(Item { reference, entry, currency, score_without }: &Item, today: Day) -> String {
    let facts = entry.outcome().map_or("not met in time".into(), |it| {
        let facts = [
            it.kind.map(words),
            Some(format!("{} severity", words(it.severity))),
            Some(format!("{}% at fault", it.fault)),
            it.lapses.no_response.then(|| "no answer".into()),
            it.lapses.lacks_evidence().then(|| "evidence withheld".into()),
            (it.loss > 0).then(|| format!("award {} {}", money(it.loss), currency.escape_debug())),
        ];
        Vec::from_iter(facts.into_iter().flatten()).join(", ")
    });
    let weight = (entry.weight(today).unwrap_or(0) + 5) / 10;
    let without = score_without.map_or(String::new(), |score| format!("; {score} without it"));
    format!("{}  {}: {facts}; weighs {weight}%{without}", date(entry.day), reference.escape_debug())
}
