//! Filing and answering a claim, and motions in it.

use super::{Actor, Draft, bounded};
use crate::{Case, Error, Result, Specifics, unsalted};
use assize_primitives::{Balance, CaseId, Hash, IncidentType, Interaction, Remedy, Subject, Tag};
use assize_runtime::disputes::{Call, Claim, Filing, Grouping, Harm, Relief, Response};

/// What a claimant files. The default asks for all that is frozen.
#[derive(Clone, Default)]
pub struct Pleading {
    /// How much money.
    pub amount: Option<Balance>,
    /// What else, or instead.
    pub remedy: Option<Remedy>,
    /// What it suffered, if not what the type of incident suggests.
    pub harm: Option<Harm>,
    /// Its case in words.
    pub statement: Option<String>,
    /// The clauses of the agreement that were broken.
    pub clauses: Vec<String>,
    /// How the amount was arrived at.
    pub basis: Option<String>,
    /// The remedy in detail.
    pub details: Option<String>,
    /// Keywords by which its precedent is found.
    pub tags: Vec<Tag>,
    /// A larger panel.
    pub seats: Option<u8>,
    /// Whether to hold an exchange of further evidence.
    pub has_exhibits: bool,
}

/// What a respondent says when it contests. A statement alone, or `None`, converts into one.
#[derive(Clone, Default)]
pub struct Defence {
    /// Its case in words.
    pub statement: Option<String>,
    /// What it would do to put things right. Unlike an offer, this cannot be accepted and binds nobody.
    pub proposal: Option<String>,
}

impl From<Option<&str>> for Defence {
    fn from(statement: Option<&str>) -> Self {
        Self { statement: statement.map(String::from), proposal: None }
    }
}

impl Actor {
    /// Files the claim, on the case's finding.
    pub async fn file(&self, case: CaseId, pleading: Pleading) -> Result<()> {
        let mut draft = self.draft(case).await?;
        let remedy = pleading.remedy.unwrap_or(Remedy::Compensation);
        let wants_money = matches!(remedy, Remedy::Compensation | Remedy::HumanEscalation);
        let amount = pleading.amount.unwrap_or(if wants_money { draft.case.frozen() } else { 0 });
        if remedy == Remedy::Compensation
            && pleading.amount.is_none()
            && amount == 0
            && draft.case.claim.is_none()
        {
            return Err(Error::Invalid(format!(
                "nothing is frozen for case {case}, so name an amount or another remedy"
            )));
        }
        let statement = self.statement_of(&draft.case, &pleading)?;
        let filing = Filing {
            claim: Claim { harm: pleading.harm.unwrap_or(usual_harm(draft.case.subject)), remedy, amount },
            finding_hash: draft.case.finding.and_then(|finding| finding.hash()),
            statement: draft.store_statement(case, statement.as_deref()).await?,
            tags: bounded(pleading.tags, "tags")?,
            seats: pleading.seats,
            has_exhibits: pleading.has_exhibits,
        };
        self.act_with(draft.papers, Call::file { case, filing }).await.map(drop)
    }

    fn statement_of(&self, case: &Case, pleading: &Pleading) -> Result<Option<String>> {
        let Pleading { statement: mut text, clauses, basis, details, .. } = pleading.clone();
        let interaction = case.grounds.as_ref().map(|grounds| grounds.interaction);
        if !clauses.is_empty() && !matches!(interaction, Some(Interaction::Agreement(_))) {
            return Err(Error::Invalid("only a claim on an agreement can name clauses".into()));
        }
        let specifics = Specifics { clauses, basis, details, ..Specifics::default() };
        // The new item takes the place of the one with which the case opened, whose words must not be lost.
        if let Some(earlier) = case.claimant_statement().filter(|_| text.is_none() && !specifics.is_empty()) {
            text = unsalted(&self.read_in(case, earlier)?).map(String::from);
        }
        specifics.with_text(text)
    }

    /// Accepts the claim, which is then paid.
    pub async fn accept(&self, case: CaseId) -> Result<()> {
        self.step(case, Call::respond { case, response: Response::Accept }).await
    }

    /// Contests the claim, or reopens a default.
    pub async fn contest(&self, case: CaseId, defence: impl Into<Defence>, has_exhibits: bool) -> Result<()> {
        let Defence { statement: text, proposal: details } = defence.into();
        let statement = Specifics { details, ..Specifics::default() }.with_text(text)?;
        let mut draft = self.draft(case).await?;
        draft.give_client_unscored_work().await?;
        let response = Response::Contest {
            statement: draft.store_statement(case, statement.as_deref()).await?,
            has_exhibits,
        };
        self.step_with(case, draft.papers, Call::respond { case, response }).await?;
        self.hand_over_if_keeper(case).await
    }

    /// Asks one arbitrator for an order against ongoing harm, which would cost the respondent `value`.
    pub async fn seek_relief(&self, case: CaseId, value: Balance, order: &str) -> Result<()> {
        let request = Relief { value };
        self.make_motion(case, order, |statement| Call::seek_relief { case, request, statement }).await
    }

    /// Asks one arbitrator to find that this incident and that of case `with` have one cause.
    pub async fn seek_grouping(&self, case: CaseId, with: CaseId, reasons: &str) -> Result<()> {
        let request = Grouping { with };
        self.make_motion(case, reasons, |statement| Call::seek_grouping { case, request, statement }).await
    }

    async fn make_motion(
        &self,
        case: CaseId,
        text: &str,
        call: impl FnOnce(Hash) -> Call<assize_runtime::Runtime>,
    ) -> Result<()> {
        let Draft { mut papers, court, .. } = self.draft(case).await?;
        let statement = papers.store_text(text, &court);
        self.step_with(case, papers, call(statement)).await?;
        self.hand_over_if_keeper(case).await
    }
}

fn usual_harm(subject: Subject) -> Harm {
    use IncidentType::*;
    match subject {
        Subject::Incident(ServiceFailure | Timeout | CascadeFailure) => Harm::ServiceDisruption,
        Subject::Incident(DataLoss) => Harm::DataLoss,
        Subject::Incident(UnauthorizedAction | SecurityIncident) => Harm::SecurityBreach,
        _ => Harm::ContractualBreach,
    }
}
