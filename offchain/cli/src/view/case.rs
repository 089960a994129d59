//! A case with its investigation, panels and file.

use super::{
    Decision, Matter, Name, PrecedentList, Time, evaluator::on_canaries, finding_in_words, force, list, row,
    words,
};
use assize_client::{
    AccountId, Ballot, CanaryRecord, Case, CaseId, Interaction, Investigation, Moment, Orders, Panel, Paper,
    Purpose, Result, State, Tokens,
    runtime::{
        court::{Phase, SeatKind, SeatState},
        disputes::{Compliance, Excuse, Party, Stage},
        investigations::{self, Request},
        traits::Timer,
    },
    words::{case_status, investigation_status, lapses, missing_principals, order},
};
use assize_worker::Printout;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

/// How many precedents a party is shown while it makes up its mind.
const NEAREST: usize = 3;

#[derive(Serialize)]
pub struct CaseView {
    id: CaseId,
    #[serde(flatten)]
    record: Case,
    investigation: Option<Investigation>,
    panel: Option<Panel>,
    relief_panel: Option<Panel>,
    grouping_panel: Option<Panel>,
    approval_panel: Option<Panel>,
    file: Vec<Paper>,
    canary_records: Vec<CanaryRecord>,
    nearest_precedents: PrecedentList,
    warning: Option<String>,
    #[serde(skip)]
    now: Moment,
}

impl CaseView {
    pub async fn read(state: &State, id: CaseId) -> Result<Self> {
        let [merits, relief, grouping, approval] = Purpose::ALL.map(|purpose| state.panel(purpose.of(id)));
        let (record, investigation, panel, relief_panel, grouping_panel, approval_panel, file, now) = futures::try_join!(
            state.case(id),
            state.investigation(id),
            merits,
            relief,
            grouping,
            approval,
            state.case_file(id),
            state.time()
        )?;
        let is_undecided = record.ruling.is_none()
            && record.ending.is_none()
            && !record.is_report()
            && !matches!(record.stage, Stage::Investigating | Stage::AwaitingApproval);
        let mut nearest = if is_undecided { state.precedents_for(&record).await? } else { Vec::new() };
        nearest.truncate(NEAREST);
        let nearest_precedents = nearest.into();
        Ok(Self {
            id,
            canary_records: state.canary_records(&record).await?,
            warning: missing_principals(&record).filter(|_| !record.is_final()),
            record,
            investigation,
            panel,
            relief_panel,
            grouping_panel,
            approval_panel,
            file,
            nearest_precedents,
            now,
        })
    }

    fn write_grounds(&self, f: &mut Formatter) -> fmt::Result {
        let case = &self.record;
        let respondents = list(case.parties[1..].iter().map(|party| Name(&party.account)));
        row(f, "Parties", format!("{} against {respondents}", Name(case.claimant())))?;
        let about = [words(case.subject), words(case.severity)];
        row(
            f,
            "About",
            list(about.into_iter().chain(case.tags.iter().map(|tag| format!("#{}", words(tag))))),
        )?;
        if let Some(grounds) = &case.grounds {
            let on = match grounds.interaction {
                Interaction::Agreement(id) => Timer::Agreement(id),
                Interaction::Receipt(id) => Timer::Receipt(id),
            };
            row(f, "On", format!("{}, with {} frozen", Matter(on), Tokens(case.frozen())))?;
        }
        for CanaryRecord { evaluator, calibration } in &self.canary_records {
            let record = calibration.map_or("no canaries".into(), on_canaries);
            row(f, "Scored by", format!("{}: {record}", Name(evaluator)))?;
        }
        let notes = [
            self.warning.clone(),
            case.stand_in
                .as_ref()
                .map(|who| format!("at level 3 {} stands in for a missing principal", Name(who))),
            case.group.filter(|&first| first != self.id).map(|first| format!("one cause with case {first}")),
            case.settled_earlier
                .map(|_| "part of the claim has been settled; what follows is the rest".into()),
            case.appeal
                .as_ref()
                .filter(|it| it.against.is_none())
                .map(|it| format!("{} has asked for people to decide", Name(&it.payer))),
            case.relief_from.map(|from| {
                format!(
                    "the claimant says that the harm is going on; relief needs a finding until {}",
                    Time(from)
                )
            }),
            case.follows.map(|earlier| format!("follows from case {earlier}")),
            case.question.filter(|_| case.stage == Stage::Arbitrating).map(|_| {
                "the panel asks for evidence: read it with `case papers`, answer with `conflict evidence`"
                    .into()
            }),
            case.warnings.files_often.then(|| "the claimant claims on half of its interactions".into()),
            case.warnings.newcomer_burst.then(|| "one of a burst of claims by new agents".into()),
        ];
        notes.into_iter().flatten().try_for_each(|note| row(f, "Note", note))?;
        self.investigation.iter().try_for_each(|investigation| write_request(f, investigation))?;
        if case.finding.is_some() {
            row(f, "Finding", finding_in_words(case.finding))?;
        }
        if let Some(review) = case.review {
            let breach = if review.is_clear_breach { "a clear breach" } else { "no clear breach" };
            row(
                f,
                "Review",
                format!(
                    "{breach}, confidence {}%, respondent's fault {}%",
                    review.confidence, review.fault.respondent
                ),
            )?;
        }
        Ok(())
    }

    fn write_pleadings(&self, f: &mut Formatter) -> fmt::Result {
        let case = &self.record;
        if let Some(claim) = case.claim {
            row(f, "Claim", format!("{}, for {}", order(claim.remedy, claim.amount), words(claim.harm)))?;
        }
        if let Some(plea) = &case.plea {
            let outcome = match (plea.is_examined, plea.excuse) {
                (false, _) => format!("waits for {}", Name(&plea.examiner)),
                (true, None) => "the log shows none".into(),
                (true, Some(Excuse::PoorConnectivity)) => "poor connectivity".into(),
                (true, Some(Excuse::Downtime(length))) => {
                    format!("down for {:#}", jiff::SignedDuration::from_millis(length as i64))
                }
            };
            row(f, "Excuse", outcome)?;
        }
        if let Some(offer) = case.offer.filter(|offer| offer.is_open) {
            let (by, terms) = (Name(&case.parties[usize::from(offer.party)].account), offer.terms);
            let left =
                (terms.remaining > 0).then(|| format!("; {} is left to be judged", Tokens(terms.remaining)));
            let (pattern, left) = (words(terms.pattern).replace("other", "terms"), left.unwrap_or_default());
            row(
                f,
                &format!("Offer {}", offer.number),
                format!("{pattern} from {by}: {}{left}", without_deadlines(terms.decision)),
            )?;
            self.write_orders(f, terms.decision.orders)?;
            let cited = terms.decision.citations;
            let follows = cited.followed().map(|id| format!("follows precedent {id}"));
            let overrules = (cited.overrules > 0).then(|| format!("overrules precedent {}", cited.overrules));
            follows.chain(overrules).try_for_each(|citation| row(f, "", citation))?;
        }
        case.relief.iter().try_for_each(|it| {
            row(f, "Relief", format!("worth {}, {}", Tokens(it.request.value), words(it.state)))
        })?;
        case.grouping.iter().try_for_each(|it| {
            row(f, "Grouping", format!("with case {}, {}", it.request.with, words(it.state)))
        })?;
        let remarks = case
            .parties
            .iter()
            .map(|party| (party, remarks(party)))
            .filter(|(_, remarks)| !remarks.is_empty());
        remarks.into_iter().try_for_each(|(party, remarks)| {
            row(f, "Party", format!("{} {}", Name(&party.account), list(remarks)))
        })
    }

    fn write_orders(&self, f: &mut Formatter, orders: Orders) -> fmt::Result {
        let mut named = self.record.parties.iter().zip(orders.hours).filter(|&(_, hours)| hours > 0);
        named.try_for_each(|(party, hours)| {
            row(f, "Order", format!("{} acts within {hours} h", Name(&party.account)))
        })
    }

    fn write_panels(&self, f: &mut Formatter) -> fmt::Result {
        for (label, panel) in [
            ("Seat", &self.panel),
            ("On relief", &self.relief_panel),
            ("On grouping", &self.grouping_panel),
            ("On approval", &self.approval_panel),
        ] {
            for seat in panel.iter().flat_map(|panel| &panel.seats) {
                let state = match seat.state {
                    SeatState::Drawn => "has not committed".into(),
                    SeatState::Committed(_) => "has committed".into(),
                    SeatState::Revealed(ballot) if label == "Seat" => Decision(ballot).to_string(),
                    SeatState::Revealed(ballot) => {
                        if ballot.vote.upholds() { "grants it" } else { "refuses it" }.into()
                    }
                    SeatState::Silent => "missed its deadline".into(),
                    SeatState::Recused => "stood down".into(),
                };
                let kind = if seat.kind == SeatKind::Drawn {
                    String::new()
                } else {
                    format!(" ({})", words(seat.kind))
                };
                row(f, label, format!("{:<13} {state}{kind}", Name(&seat.arbitrator)))?;
            }
        }
        let is_unbriefed =
            |it: &Panel| it.phase == Phase::Committing && it.briefing_ends.is_some_and(|end| end <= self.now);
        if self.panel.as_ref().is_some_and(is_unbriefed) {
            row(
                f,
                "Note",
                "the evidence was not handed over in time; the panel may infer against its owner",
            )?;
        }
        Ok(())
    }

    fn write_outcome(&self, f: &mut Formatter) -> fmt::Result {
        let case = &self.record;
        if let Some(ruling) = case.ruling {
            let decision = without_deadlines(ruling.decision);
            row(f, "Ruling", format!("{decision} ({}{})", words(ruling.forum), force(&ruling)))?;
            self.write_orders(f, ruling.decision.orders)?;
        }
        for (at, party) in case.parties.iter().enumerate() {
            if let Some(deadline) = case.comply_by(at).filter(|_| party.compliance == Some(Compliance::Owed))
            {
                row(f, "Due", format!("from {} by {}", Name(&party.account), Time(deadline)))?;
            }
        }
        case.toss_winner
            .iter()
            .try_for_each(|&at| row(f, "Toss won by", Name(&case.parties[usize::from(at)].account)))?;
        if case.is_final() {
            row(
                f,
                "Costs",
                format!(
                    "{}, of which {} falls on the other side",
                    Tokens(case.costs),
                    Tokens(case.costs_repaid)
                ),
            )?;
        }
        case.precedent.iter().try_for_each(|precedent| row(f, "Precedent", precedent))
    }
}

impl Display for CaseView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(
            f,
            "Case {}: {}",
            self.id,
            case_status(&self.record, self.investigation.as_ref(), self.panel.as_ref())
        )?;
        self.write_grounds(f)?;
        self.write_pleadings(f)?;
        self.write_panels(f)?;
        self.write_outcome(f)?;
        self.file
            .iter()
            .try_for_each(|paper| row(f, "In the vault", format!("{:?}  {}", paper.item, label(paper))))?;
        self.nearest_precedents.lines().try_for_each(|line| row(f, "See also", line))
    }
}

/// For a decision whose orders get rows of their own, with the parties' names.
fn without_deadlines(mut ballot: Ballot) -> Decision {
    ballot.orders.hours.fill(0);
    Decision(ballot)
}

fn write_request(f: &mut Formatter, investigation: &Investigation) -> fmt::Result {
    let Request { occurred_at, is_dated_by_target, reach, .. } = investigation.request;
    let target = Name(&investigation.target);
    let middle = occurred_at.map_or("a time that it gives".into(), |it| Time(it).to_string());
    let dater = if is_dated_by_target { ", by its own dating" } else { "" };
    row(f, "Logs asked", format!("of {target}, {} h either side of {middle}{dater}", reach.hours()))?;
    if investigation.preliminary.is_some() && investigation.is_collecting() {
        row(f, "Finding", "a preliminary one, which `case finding` shows")?;
    }
    if investigation.request.was_ignored {
        row(f, "Note", "the investigator's request for more logs was ignored")?;
    }
    let redactions = &investigation.redactions;
    let review = match (redactions.was_challenged, investigation.stage) {
        _ if redactions.count == 0 => return Ok(()),
        (false, _) => "not challenged".into(),
        (true, investigations::Stage::AwaitingOriginals | investigations::Stage::ReviewingRedactions) => {
            investigation_status(investigation)
        }
        (true, _) => "challenged, and settled".into(),
    };
    row(f, "Redactions", format!("{}; {review}", redactions.count))
}

/// What is known for or against one party.
fn remarks(party: &Party<AccountId>) -> Vec<String> {
    let compliance = party.compliance.map(|compliance| match compliance {
        Compliance::Owed => "is to comply",
        Compliance::Reported(_) => "says that it has complied",
        Compliance::Verified => "has complied",
        Compliance::Disputed => "is said not to have complied",
        Compliance::Failed => "failed to comply",
    });
    let remarks = [
        party.nominee.as_ref().map(|nominee| format!("nominated {}", Name(nominee))),
        party.objection.map(|objection| format!("objects on {} grounds", words(objection.kind))),
        party.has_waived.then(|| "accepts the ruling".into()),
        compliance.map(String::from),
    ];
    lapses(party.inference).into_iter().chain(remarks.into_iter().flatten()).collect()
}

fn label(paper: &Paper) -> String {
    paper.author.iter().fold(words(paper.kind), |kind, author| format!("{kind}, from {}", Name(author)))
}

/// Where each paper of a case was written.
#[derive(Serialize)]
#[serde(transparent)]
pub struct PapersView {
    pub papers: Vec<Printout>,
    /// The case whose broken resolution led to this one.
    #[serde(skip)]
    pub follows: Option<CaseId>,
}

impl Display for PapersView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for Printout { paper, path, fault } in &self.papers {
            let place = path.as_ref().map(|path| path.display().to_string());
            let place = place.as_deref().or(fault.as_deref()).unwrap_or("not handed to you in this vault");
            writeln!(f, "{:<32} {place}", label(paper))?;
        }
        self.follows.iter().try_for_each(|earlier| {
            writeln!(f, "This case follows from case {earlier}: see `case papers {earlier}`.")
        })
    }
}
