//! The rules of a case, one by one: what governance can set, and to what.

use crate::{
    disputes::{MAX_SCRUTINY, Rules},
    parameters::ArbitratorQualification,
};
use alloc::vec::Vec;
use assize_primitives::{Balance, DAY, MINUTE, Moment, TOKEN, is_panel_size};

/// One rule's value.
pub enum Setting<'a> {
    Money(&'a mut Balance),
    Time(&'a mut Moment),
    Small(&'a mut u8),
    Large(&'a mut u32),
}

/// Every rule, by its path in [`Rules`].
pub fn settings(rules: &mut Rules) -> Vec<(&'static str, Setting<'_>)> {
    macro_rules! listed {
        ($($kind:ident: $($first:ident $(. $rest:ident)*),+;)+) => {
            alloc::vec![$($((
                concat!(stringify!($first) $(, ".", stringify!($rest))*),
                Setting::$kind(&mut rules.$first $(.$rest)*),
            )),+),+]
        };
    }
    let mut settings = listed! {
        Money: prices.deposit, prices.filing_bond, prices.appeal_bond, prices.investigator_fee,
            prices.reviewer_fee, prices.arbitrator_fee, prices.adjudicator_fee,
            tiers.automated_below, tiers.human_above, panel.seat_stake;
        Time: claim.investigation.evidence, claim.investigation.analysis, claim.investigation.review,
            claim.approval, claim.preliminary, claim.filing, claim.agent.response, claim.agent.exchange,
            claim.operator.response, claim.operator.exchange, claim.excuse_margin, claim.longest_excuse,
            claim.motion, claim.grouping, claim.automated_appeal, claim.appeal, claim.adjudication,
            conflict.binding_from, conflict.objection,
            panel.briefing_window, panel.commit_window, panel.reveal_window,
            scrutiny.window, burst.age, compliance, retention;
        Small: prices.filing_percent, tiers.automated_confidence, panel.seats, panel.redraws, panel.no_commit_penalty,
            panel.no_reveal_penalty, scrutiny.per_initiator, scrutiny.per_target, counted_losses, filings_per_day;
        Large: panel.min_pool, burst.claims;
    };
    let levels =
        ["conflict.levels.critical", "conflict.levels.high", "conflict.levels.medium", "conflict.levels.low"];
    settings.extend(levels.into_iter().zip(rules.conflict.levels.iter_mut().map(Setting::Time)));
    settings.sort_by_key(|(name, _)| *name);
    settings
}

/// The first rule under which cases could not run, and what it must be.
pub fn flaw_in(rules: &Rules) -> Option<(&'static str, &'static str)> {
    let (panel, mut copy) = (rules.panel, *rules);
    let out_of_range = settings(&mut copy).into_iter().find_map(|(name, setting)| match setting {
        Setting::Money(&mut amount) if amount > 1_000_000_000 * TOKEN => {
            Some((name, "at most a billion tokens"))
        }
        Setting::Time(time) if !(5 * MINUTE..=3_650 * DAY).contains(time) => {
            Some((name, "from 5 minutes to 3,650 days"))
        }
        _ => None,
    });
    let conditions = [
        ("panel.seats", is_panel_size(panel.seats), "odd, and from 3 to 15"),
        ("panel.min_pool", panel.min_pool >= panel.seats.into(), "at least panel.seats"),
        ("panel.redraws", panel.redraws <= 1, "0 or 1"),
        (
            "panel.seat_stake",
            panel.seat_stake <= ArbitratorQualification::get().bond,
            "within the least bond",
        ),
        ("panel.no_commit_penalty", panel.no_commit_penalty <= 100, "a percentage"),
        ("panel.no_reveal_penalty", panel.no_reveal_penalty <= 100, "a percentage"),
        ("prices.filing_percent", rules.prices.filing_percent <= 100, "a percentage"),
        ("tiers.automated_confidence", rules.tiers.automated_confidence <= 100, "a percentage"),
        (
            "tiers.automated_below",
            rules.tiers.automated_below <= rules.tiers.human_above,
            "at most tiers.human_above",
        ),
        ("scrutiny.per_target", u32::from(rules.scrutiny.per_target) <= MAX_SCRUTINY, "at most 8"),
        ("filings_per_day", rules.filings_per_day > 0, "at least 1"),
    ];
    out_of_range.or(conditions.into_iter().find(|(_, holds, _)| !holds).map(|(name, _, need)| (name, need)))
}
