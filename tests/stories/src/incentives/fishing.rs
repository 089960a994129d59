//! Opening cases to read a rival's logs (AJP §5.7). The stake is what they are worth to the reader.

use super::{collusion::RING, game::*, ledger::*, odds::Pool, procedure::*};
use crate::steps::*;
use assize_client::*;
use assize_runtime::disputes::{self, Filing, Stage};

const REPORTS: &str = "fishing: reports";
pub const SEAT: &str = "fishing: a seat on the panel";
pub const SEAT_UNOPPOSED: &str = "fishing: a seat, if the victim lets a panel sit";

#[derive(Copy, Clone, Debug)]
struct ReportUntilRefused;

#[derive(Copy, Clone, Debug)]
struct Seats(u8);

/// Doing nothing is not among the victim's answers, since judges may hold missing logs against it.
pub fn figures(stake: Balance) -> Vec<Figure> {
    let run = |play: Option<_>, answer| play.map_or_else(Payoff::default, |_| measure(|| reports(answer)));
    let reports = Game { strategy: REPORTS, stake, plays: &[ReportUntilRefused], run };
    let run = |play: Option<_>, answer| play.map_or_else(Payoff::default, |seats| seat(stake, seats, answer));
    let seat =
        Game { strategy: SEAT, stake, plays: &[Seats(RULES.panel.seats), Seats(MAX_SEATS as u8)], run };
    vec![
        reports.against(Answer::Fight),
        reports.against(Answer::Nothing),
        seat.against(Answer::AskForPerson),
        seat.against(Answer::Nothing),
        Figure { strategy: SEAT_UNOPPOSED, ..seat.against(Answer::Fight) },
    ]
}

fn answer_request_for_logs(id: CaseId, answer: Answer) {
    if answer == Answer::Nothing { withhold_logs() } else { show_logs(id) }
}

/// A stranger gets findings, which hold none of the logs' content.
fn reports(answer: Answer) -> Sides {
    loop {
        let circumstances = Circumstances { statement: Some(FINDING), ..Default::default() };
        act("dave", disputes::Call::report { target: address("bob"), incident: INCIDENT, circumstances });
        let id = last_case();
        if case(id).stage == Stage::AwaitingApproval {
            wait(1);
            cast(Purpose::Approval.of(id), |_| dismissal());
            wait(1);
            run_to_end(&[(id, dismissal())]);
            return Sides::new(&["dave"], Some("bob"));
        }
        answer_request_for_logs(id, answer);
        act("dave", disputes::Call::withdraw { case: id });
        wait(1);
    }
}

/// Every judge reads the logs, so one seat is enough. A counterparty's first investigation needs no approval.
fn seat(stake: Balance, Seats(seats): Seats, answer: Answer) -> Payoff {
    let (pool, mut is_read) = (Pool::with_ring(RING), false);
    let payoff = measure(|| {
        let id = complain("alice", deal("alice", "bob"), Default::default());
        answer_request_for_logs(id, answer);
        claim_with("alice", id, Filing { seats: Some(seats), ..filing(id, 1) });
        let mut sides = Sides::new(&["alice"], Some("bob"));
        let has_person =
            answer == Answer::AskForPerson && attempt("bob", disputes::Call::escalate { case: id }).is_ok();
        if answer != Answer::Nothing {
            defend("bob", id);
        }
        if !has_person {
            run_to_panel(id);
            is_read = answer != Answer::Nothing;
            let held = (f64::from(seats) * pool.share()).ceil() as usize;
            sides.allies.extend(bench(merits(id))[..held].iter().map(|it| it.to_string()));
        }
        run_to_end(&[(id, dismissal())]);
        sides
    });
    let taken = if is_read { tokens(stake) * (1.0 - pool.chances(seats.into())[0]) } else { 0.0 };
    Payoff { assumed: taken, victim: payoff.victim - taken, ..payoff }
}
