//! Claims, compared with their sources, with known sources and with earlier deliveries (ASA §5.1, §5.3).

mod sample;

pub(crate) use sample::{Sample, USUAL_CLAIMS};

use crate::{Error, Request, error::excerpt, reading::Reading};
use assize_asa::{Reference, criteria::Against};
use serde::Serialize;
use std::fmt;

/// The texts with which claims can be compared. Nothing else is ever consulted.
#[derive(Clone, Debug, Default)]
pub struct References {
    /// Those that the terms bring.
    pub known_sources: Vec<Reference>,
    /// Those that the provider brings, which bear on spot checks alone.
    pub delivered_sources: Vec<Reference>,
    /// Work with which this must be consistent.
    pub earlier_deliveries: Vec<Reference>,
}

impl References {
    pub(crate) fn refuse_blanks(&self) -> Result<(), Error> {
        let mut all =
            self.known_sources.iter().chain(&self.delivered_sources).chain(&self.earlier_deliveries);
        all.find(|it| it.is_blank()).map_or(Ok(()), |blank| {
            Err(Error::Input(format!("\"{}\" has no text to compare claims with", excerpt(&blank.name))))
        })
    }

    pub(crate) fn of(&self, against: Against) -> Vec<&Reference> {
        match against {
            Against::Sources => self.known_sources.iter().chain(&self.delivered_sources).collect(),
            Against::KnownSources => self.known_sources.iter().collect(),
            Against::EarlierDeliveries => self.earlier_deliveries.iter().collect(),
        }
    }
}

/// The comparisons that `spot_check_claims` asks for and that have texts, whether or not a score rests on them.
pub(crate) fn asked_for(request: &Request) -> impl Iterator<Item = Against> {
    let all = [Against::Sources, Against::KnownSources, Against::EarlierDeliveries];
    all.into_iter().filter(|&it| request.spot_checks > 0 && !request.references.of(it).is_empty())
}

pub(crate) fn name_of(against: Against) -> &'static str {
    match against {
        Against::Sources => "their sources",
        Against::KnownSources => "known sources",
        Against::EarlierDeliveries => "earlier deliveries",
    }
}

/// What the texts say of a claim.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Support {
    /// One bears it out, and none is against it.
    Supported,
    /// One is against it.
    Contradicted,
    /// None settles it.
    NotCovered,
}

/// One claim, and what was found of it.
#[derive(Clone, Debug, Serialize)]
pub struct CheckedClaim {
    /// The deliverable's sentence.
    pub claim: String,
    /// The judge's finding.
    pub verdict: Support,
    /// The name of the text that settles it.
    pub source: Option<String>,
    /// The words there that do.
    pub quote: Option<String>,
}

/// One comparison of the sample.
#[derive(Clone, Debug, Serialize)]
pub struct ClaimCheck {
    /// With what.
    pub against: Against,
    /// In the order in which they were drawn.
    pub claims: Vec<CheckedClaim>,
}

impl ClaimCheck {
    /// The share that is supported, if at least half of the claims could be tested.
    /// With fewer, a contradiction still gives a share, of the whole sample, so that padding cannot void it.
    ///
    /// A claim that none of its sources covers is unsupported. Other texts need not cover it, so there it does not count.
    pub(crate) fn reading(&self) -> Option<Reading> {
        let (supported, contradicted) = (self.count(Support::Supported), self.count(Support::Contradicted));
        let tested = match self.against {
            Against::Sources => self.claims.len(),
            Against::KnownSources | Against::EarlierDeliveries => supported + contradicted,
        };
        let is_covered = tested > 0 && 2 * tested >= self.claims.len();
        let whole = if is_covered { tested } else { self.claims.len() };
        (is_covered || contradicted > 0).then(|| Reading::share(supported, whole, self.to_string()))
    }

    fn count(&self, verdict: Support) -> usize {
        self.claims.iter().filter(|it| it.verdict == verdict).count()
    }
}

impl fmt::Display for ClaimCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = name_of(self.against);
        let [supported, contradicted, others] =
            [Support::Supported, Support::Contradicted, Support::NotCovered].map(|it| self.count(it));
        write!(
            f,
            "Claims against {texts}: {supported} supported, {contradicted} contradicted, {others} not covered."
        )
    }
}
