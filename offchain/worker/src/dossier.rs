//! What the chain and the vault hold of one investigation, and the basis of its finding.

use crate::seals::{self, TimestampTerms};
use assize_client::words::{moment, timestamp};
use assize_client::{
    Actor, Agreement, Case, CaseId, Error, Hash, Interaction, Investigation, Moment, State, Subject,
    VaultError, asa::Document,
};
use assize_documents::{Gist, agent_id, inquiry_ids, root_cause_group};
use assize_forensics::{
    Basis, Custody, Handling, Incident, Log, RecordHashes, Rule, Scope, Seal, Summary, Window, is_timestamp,
};

/// No attestation is longer, so a log is not parsed as one.
const ATTESTATION_BYTES: usize = 4096;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A case under investigation, as one account sees it.
pub(crate) struct Dossier<'a> {
    pub actor: &'a Actor,
    pub id: CaseId,
    pub state: State,
    pub case: Case,
    pub investigation: Investigation,
    agreement: Option<Agreement>,
}

/// The evidence, decrypted.
pub(crate) struct Holdings {
    logs: Vec<Vec<u8>>,
    theirs: RecordHashes,
    /// The item that lists those, if it could be read.
    corroboration: Option<Hash>,
    pub attestations: Vec<Vec<u8>>,
    timestamps: Vec<Vec<u8>>,
}

pub(crate) fn as_logs(items: &[Vec<u8>]) -> Vec<Log<'_>> {
    items.iter().map(|bytes| Log::new("evidence", bytes)).collect()
}

impl Holdings {
    pub fn has_timestamps(&self) -> bool {
        !self.timestamps.is_empty()
    }

    /// The seals of those timestamps that count. This reads the logs, so it is no part of [`Dossier::basis`].
    pub fn timestamped(&self, terms: &TimestampTerms) -> Vec<Seal> {
        let logs = as_logs(&self.logs);
        self.timestamps.iter().filter_map(|token| terms.seal(token, &logs).ok()).collect()
    }

    pub fn investigate(&self, basis: &Basis) -> Result<assize_forensics::Finding, assize_forensics::Error> {
        basis.investigate(&as_logs(&self.logs), &self.theirs, &|_| ())
    }
}

/// The limits of an agreement that a log can show to be broken.
pub fn rules_of(agreement: &Document) -> Vec<Rule> {
    let limits = &agreement.service.constraints;
    let most = |limit: Option<u64>| limit.map(|most| most.try_into().unwrap_or(u32::MAX));
    let rule = Rule {
        name: "the agreement's constraints".into(),
        max_calls: most(limits.max_api_calls),
        max_tokens: most(limits.max_tokens),
        max_seconds: most(limits.max_duration_seconds),
        ..Rule::default()
    };
    Vec::from_iter(rule.max_calls.or(rule.max_tokens).or(rule.max_seconds).map(|_| rule))
}

impl<'a> Dossier<'a> {
    pub async fn read(actor: &'a Actor, id: CaseId) -> Result<Self, Error> {
        let state = actor.client().state().await?;
        let (case, investigation) = futures::try_join!(state.case(id), state.investigation(id))?;
        let investigation = investigation.ok_or(Error::NotFound(format!("investigation in case {id}")))?;
        let agreement = match case.grounds.as_ref().map(|grounds| grounds.interaction) {
            Some(Interaction::Agreement(id)) => Some(match state.agreement(id).await {
                // A closed case can outlive the agreement's record.
                Err(Error::NotFound(_)) => {
                    actor.client().state_after(case.opened_in).await?.agreement(id).await?
                }
                kept => kept?,
            }),
            _ => None,
        };
        Ok(Self { actor, id, state, case, investigation, agreement })
    }

    pub fn window(&self, occurred_at: Moment) -> Window {
        Window { incident: timestamp(occurred_at), reach: self.investigation.request.reach }
    }

    /// When the work was paid for, or else when the case opened.
    pub fn beginning(&self) -> Moment {
        self.funded_at().unwrap_or(self.case.opened_at)
    }

    fn funded_at(&self) -> Option<Moment> {
        self.agreement.as_ref()?.funded_at
    }

    /// The target's anchors, from the window or the work's beginning. One made after the case opened proves nothing.
    pub async fn anchors(&self, window: Window) -> Result<Vec<Seal>, Error> {
        let since = window.ends()[0].min(self.window(self.beginning()).ends()[0]);
        seals::anchors(&self.state, &self.investigation.target, moment(since)..self.case.opened_at).await
    }

    pub fn items(&self, items: &[Hash]) -> Result<Vec<Vec<u8>>, Error> {
        items.iter().map(|&item| self.actor.read_in(&self.case, item)).collect()
    }

    pub fn holdings(&self, corroboration: Option<Hash>) -> Result<Holdings, Error> {
        let is_attestation =
            |item: &Vec<u8>| item.len() <= ATTESTATION_BYTES && seals::open_attestation(item).is_ok();
        let (attestations, rest): (Vec<_>, Vec<_>) =
            self.items(&self.investigation.evidence)?.into_iter().partition(is_attestation);
        let (timestamps, logs) = rest.into_iter().partition(|item: &Vec<u8>| is_timestamp(item));
        let listed = corroboration
            .map(|item| unless_absent(self.actor.read_in(&self.case, item)))
            .transpose()?
            .flatten();
        let theirs = listed.iter().flat_map(|list| list.as_chunks().0).copied().collect();
        Ok(Holdings { logs, theirs, corroboration: listed.and(corroboration), attestations, timestamps })
    }

    /// Both parties signed the agreement, so neither chose its authorities alone. None if this account cannot read one.
    pub fn timestamp_terms(&self) -> Result<Option<TimestampTerms>, Error> {
        let Some(agreement) = &self.agreement else { return Ok(None) };
        let document = unless_absent(self.actor.document(agreement))?;
        Ok(document.map(|it| TimestampTerms::new(&it.dispute.timestamp_authorities, self.case.opened_at)))
    }

    /// The seal of an attestation, if its witness is admitted and has no part in the case.
    pub async fn trusted(&self, attestation: &[u8]) -> Result<Option<Seal>, Error> {
        let (witness, seal) = seals::open_attestation(attestation)?;
        Ok((self.case.party_of(&witness).is_none() && self.state.is_witness(&witness).await?).then_some(seal))
    }

    pub async fn basis(&self, holdings: &Holdings, scope: Scope) -> Result<Basis, Error> {
        let Self { id, case, investigation, .. } = self;
        let occurred_at = investigation.request.occurred_at.unwrap_or(case.opened_at);
        let mut seals = self.anchors(self.window(occurred_at)).await?;
        for attestation in &holdings.attestations {
            seals.extend(self.trusted(attestation).await?);
        }
        let received = timestamp(investigation.submitted_at.unwrap_or(case.opened_at));
        let hands = [
            (Some(&investigation.target), Custody::Stored),
            (investigation.investigator.as_ref(), Custody::Transmitted),
        ];
        let custody = hands
            .into_iter()
            .filter_map(|(who, action)| Some(Handling { custodian: agent_id(who?), received, action }));
        let chain = self.actor.client().genesis();
        let [incident_id, investigation_id] = inquiry_ids(chain, *id);
        let funded_at = self.funded_at().map(timestamp);
        let (predates_work, usual) =
            (Some(self.window(occurred_at).ends()[1]) < funded_at, Incident::default());
        let incident = Incident {
            id: Some(incident_id),
            investigation_id: Some(investigation_id),
            kind: if let Subject::Incident(kind) = case.subject { kind } else { usual.kind },
            severity: case.severity,
            root_cause_group: root_cause_group(chain, *id, case),
            reporter: agent_id(case.claimant()),
            subjects: vec![agent_id(&investigation.target)],
            description: format!(
                "Case {id}{}",
                if predates_work { ", dated before the agreement was funded" } else { "" }
            ),
            occurred_at: Some(timestamp(occurred_at)),
            is_dated_by_provider: investigation.request.is_dated_by_target,
            reach: investigation.request.reach,
            reported_at: Some(timestamp(case.opened_at)),
        };
        Ok(Basis {
            incident,
            scope,
            rules: self.rules()?,
            seals,
            custody: custody.collect(),
            corroboration: holdings.corroboration,
            opinion: None,
        })
    }

    /// None if this account cannot read the agreement, or the logs are the client's, which its limits do not bind.
    fn rules(&self) -> Result<Vec<Rule>, Error> {
        let binding = self.agreement.as_ref().filter(|it| it.provider == self.investigation.target);
        let Some(agreement) = binding else { return Ok(Vec::new()) };
        let rules = unless_absent(self.actor.document(agreement))?.as_ref().map(rules_of).unwrap_or_default();
        Ok(rules.into_iter().map(|rule| Rule { since: agreement.funded_at.map(timestamp), ..rule }).collect())
    }
}

/// What a party never handed over is gone without. A vault or node that is out of reach is waited for.
fn unless_absent<T>(read: Result<T, Error>) -> Result<Option<T>, Error> {
    match read {
        Err(error @ Error::Vault(VaultError::Io { .. })) => Err(error),
        Err(Error::Vault(_) | Error::NotFound(_) | Error::Document(_) | Error::Invalid(_)) => Ok(None),
        read => read.map(Some),
    }
}

/// A case's finding from logs and its gist, checked against the hash on the chain.
pub fn read_finding(actor: &Actor, id: CaseId, case: &Case) -> Result<(Vec<u8>, Summary), Error> {
    match read_any_finding(actor, id, case)? {
        (document, Gist::FromLogs(summary)) => Ok((document, *summary)),
        _ => Err(crate::invalid(format!("the finding in case {id} is another engine's"))),
    }
}

/// Likewise, whichever engine made it.
pub(crate) fn read_any_finding(actor: &Actor, id: CaseId, case: &Case) -> Result<(Vec<u8>, Gist), Error> {
    let paper = case.finding.and_then(|finding| finding.paper());
    let (hash, document) = paper.ok_or(Error::NotFound(format!("finding from logs in case {id}")))?;
    let mut document = actor.read_in(case, document)?;
    // A claimant's editor may have added one, which readers of JSON refuse.
    if document.starts_with(BYTE_ORDER_MARK) {
        document.drain(..BYTE_ORDER_MARK.len());
    }
    let gist = Gist::read(&document).map_err(crate::invalid)?;
    if gist.hash() != hash {
        return Err(crate::invalid("the finding in the vault is not the one that was anchored"));
    }
    Ok((document, gist))
}
