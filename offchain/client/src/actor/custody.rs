//! Reading a case's file, and passing it to its judges.

use super::{Actor, Draft, scope_of_case, scope_of_paper};
use crate::{AccountId, Case, Error, Label, Paper, PaperKind, Result, VaultError, file::listing};
use assize_primitives::{CaseId, Hash, Purpose};
use assize_runtime::{
    court::Phase,
    disputes::Call,
    traits::{Access, Duty, Task, Timer},
};
use assize_vault::{Identity, Scope};

impl Actor {
    /// Reads an item that was handed to this account.
    pub fn read(&self, item: Hash) -> Result<Vec<u8>> {
        self.signer.read(&self.vault, item)
    }

    /// Reads an item that was handed to this account for this case, or published.
    pub fn read_in(&self, case: &Case, item: Hash) -> Result<Vec<u8>> {
        let read = |reader| self.vault.get(&item.0, Some(scope_of_case(case)), &reader);
        Ok(match read(self.signer.identity()) {
            Err(VaultError::NotGranted(_)) => read(Identity::anyone()),
            own => own,
        }?)
    }

    /// Lets anyone read, for good, an item that was handed to this account for this case.
    pub fn publish_in(&self, case: &Case, item: Hash) -> Result<()> {
        let grant = (item.0, scope_of_case(case), Identity::anyone().public());
        Ok(self.vault.grant_what_is_held(&[grant], &self.signer.identity())?)
    }

    /// Hands an item that this account can read to another agent.
    pub async fn grant(&self, item: Hash, reader: &AccountId) -> Result<()> {
        let key = self.client.state().await?.reader_key(reader).await?;
        Ok(self.vault.grant(&item.0, None, &self.signer.identity(), &key)?)
    }

    /// A case's whole file, each paper with its content if this account may read it.
    ///
    /// A paper that is damaged or otherwise unusable has its own error, so that it does not hide the rest.
    pub async fn papers(&self, id: CaseId) -> Result<Vec<(Paper, Result<Option<Vec<u8>>>)>> {
        let identity = self.signer.identity();
        let read = |item: Hash, scope| match self.vault.get(&item.0, Some(scope), &identity) {
            Err(error @ VaultError::Io { .. }) => Err(error),
            Err(VaultError::Missing(_) | VaultError::NotGranted(_)) => Ok(Ok(None)),
            content => Ok(content.map(Some).map_err(Error::from)),
        };
        self.look_up_file(id, read).await
    }

    /// The same file with nothing decrypted, and whether each paper was handed to this account.
    pub async fn file_index(&self, id: CaseId) -> Result<Vec<(Paper, bool)>> {
        let key = self.signer.identity().public();
        self.look_up_file(id, |item, scope| self.vault.has_grant(&item.0, scope, &key)).await
    }

    /// Each paper of the file, with what `ask` learns of it from the vault.
    async fn look_up_file<T>(
        &self,
        id: CaseId,
        ask: impl Fn(Hash, Scope) -> std::result::Result<T, VaultError>,
    ) -> Result<Vec<(Paper, T)>> {
        let draft = self.draft(id).await?;
        let look_up = |paper: Paper| {
            let answer = ask(paper.item, scope_of_paper(&draft.case, paper.kind))?;
            Ok((paper, answer))
        };
        self.whole_file(id, &draft).await?.into_iter().map(look_up).collect()
    }

    /// Hands what this account holds of a case to those who are judging it now, and counts them.
    ///
    /// From the investigator or the logs' owner, that also starts the panel's time to commit.
    pub async fn hand_over(&self, id: CaseId) -> Result<usize> {
        let mut draft = self.draft(id).await?;
        let judges = draft.state.judges(id).await?;
        for (paper, judge) in self.entitlements(id, &draft, &judges).await? {
            draft.papers.share_from(scope_of_paper(&draft.case, paper.kind), [paper.item], &[judge]);
        }
        let Draft { state, case, papers, .. } = draft;
        papers.write(&self.vault).await?;

        let now = state.time().await?;
        let panel = state.panel(Purpose::Merits.of(id)).await?;
        let is_waiting = panel
            .is_some_and(|it| it.phase == Phase::Committing && it.briefing_ends.is_some_and(|end| now < end));
        if is_waiting && case.is_custodian(&self.account()) {
            match self.act(Call::confirm_hand_over { case: id }).await {
                // The other custodian was quicker, or the panel has finished committing.
                Err(Error::Refused { .. }) => {}
                confirmed => confirmed?,
            }
        }
        Ok(judges.len())
    }

    /// This account's duties, less each hand-over for which the judges already have all that it holds.
    pub async fn duties(&self) -> Result<Vec<Duty>> {
        let mut duties = self.client.state().await?.duties(&self.account()).await?;
        for duty in &mut duties {
            let is_owed = match (duty.task, duty.matter) {
                (Task::HandOver, Timer::Case(id)) => self.owes_papers(id).await?,
                (Task::HandOver, Timer::Evaluation(id)) => self.owes_work(id).await?,
                _ => true,
            };
            if !is_owed {
                duty.task = Task::Wait;
            }
        }
        Ok(duties)
    }

    async fn owes_papers(&self, id: CaseId) -> Result<bool> {
        let draft = self.draft(id).await?;
        for (paper, judge) in self.entitlements(id, &draft, &draft.state.judges(id).await?).await? {
            let holds =
                |key| self.vault.has_grant(&paper.item.0, scope_of_paper(&draft.case, paper.kind), &key);
            if holds(self.signer.identity().public())? && !holds(draft.state.reader_key(&judge).await?)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each paper of the file, with each judge who may read it.
    async fn entitlements(
        &self,
        id: CaseId,
        draft: &Draft<'_>,
        judges: &[(AccountId, Access)],
    ) -> Result<Vec<(Paper, AccountId)>> {
        let is_confidential = draft.case.offer.is_some_and(|offer| offer.terms.is_confidential);
        let mut file = self.whole_file(id, draft).await?;
        file.retain(|paper| paper.kind != PaperKind::Terms || !is_confidential);
        let entitlements = judges.iter().flat_map(|(judge, access)| {
            let allowed =
                file.iter().filter(|paper| *access == Access::Everything || paper.kind.access() == *access);
            allowed.map(|paper| (paper.clone(), judge.clone()))
        });
        Ok(entitlements.collect())
    }

    /// With no investigator to keep the file, a party whose step brought judges in gives them its part.
    pub(super) async fn hand_over_if_keeper(&self, id: CaseId) -> Result<()> {
        if self.client.state().await?.case(id).await?.investigator.is_none() {
            self.hand_over(id).await?;
        }
        Ok(())
    }

    async fn whole_file(&self, id: CaseId, draft: &Draft<'_>) -> Result<Vec<Paper>> {
        let mut file = listing(draft.state.named_papers(id).await?, |paper, _| {
            let label = self.read_in(&draft.case, paper.item).ok().and_then(|stored| Label::of(&stored));
            label.is_some_and(|label| paper.is_labelled(&label))
        });
        for manifest in file.clone().into_iter().filter(|paper| paper.kind == PaperKind::Manifest) {
            let exhibit = |item| Paper { kind: PaperKind::Exhibit, item, author: manifest.author.clone() };
            let exhibits = self.listed_in(&draft.case, manifest.item);
            // An exhibit stays one, whatever else the other party calls it.
            file.retain(|paper| paper.kind.access() == Access::Everything || !exhibits.contains(&paper.item));
            file.extend(exhibits.into_iter().map(exhibit));
        }
        Ok(file)
    }
}
