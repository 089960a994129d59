//! What an offer and a ballot can both add to a decision: orders, an expiry, and why precedents apply.

use crate::parse;
use anyhow::{Context, Result, ensure};
use assize_client::{DAY, HOUR, Moment, Opinion, Order, Orders, PrecedentId};

#[derive(clap::Args)]
pub struct Directions {
    /// Why a precedent that you follow applies; can be repeated
    #[arg(long, value_name = "PRECEDENT=TEXT", value_parser = relevance)]
    relevance: Vec<(PrecedentId, String)>,
    /// In a conflict, what one party is to do, within 7d or the time given; only those named are then bound
    #[arg(long = "order", value_name = "PARTY[,TIME]=TEXT", value_parser = order)]
    orders: Vec<Order>,
    /// In a conflict, how long the resolution holds, such as 90d [default: for good]
    #[arg(long, value_name = "TIME", value_parser = days)]
    expires_after: Option<u16>,
}

impl Directions {
    pub fn add_to(self, opinion: Opinion) -> Opinion {
        let Self { relevance, orders, expires_after: expires_after_days } = self;
        Opinion { relevance: relevance.into_iter().collect(), orders, expires_after_days, ..opinion }
    }
}

fn relevance(text: &str) -> Result<(PrecedentId, String)> {
    let (precedent, why) = parse::assignment(text)?;
    Ok((precedent.parse().context("write a precedent's number before the =")?, why))
}

fn order(text: &str) -> Result<Order> {
    let (head, action) = parse::assignment(text)?;
    let (party, time) = head.split_once(',').map_or((&head[..], None), |(party, time)| (party, Some(time)));
    let within_hours = time.map(|time| count(time.trim(), HOUR, "hours")).transpose()?;
    ensure!(
        within_hours.is_none_or(|hours| (1..=Orders::MAX_HOURS).contains(&hours)),
        "an order's time is from 1 hour to {} days",
        Orders::MAX_HOURS / 24
    );
    Ok(Order { party: parse::account(party.trim())?, action, within_hours })
}

fn days(text: &str) -> Result<u16> {
    count(text, DAY, "days")
}

fn count(time: &str, unit: Moment, units: &str) -> Result<u16> {
    let length = parse::duration(time)?;
    ensure!(length.is_multiple_of(unit), "write a whole number of {units}");
    u16::try_from(length / unit).ok().with_context(|| format!("that is more than {} {units}", u16::MAX))
}
