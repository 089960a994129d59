//! How much of a stretch of time the chain was running for.

use super::State;
use crate::{Moment, Result};
use assize_runtime::{
    Runtime,
    deadlines::{CurrentPace, Pace},
};

impl State {
    /// The time between two of the chain's own dates, less any halt between them.
    pub async fn time_between(&self, start: Moment, end: Moment) -> Result<Moment> {
        let by_the_wall = end.saturating_sub(start);
        if self.read::<Pace>(&CurrentPace::<Runtime>::hashed_key()).await?.is_none() {
            return Ok(by_the_wall);
        }
        let (start, end) = futures::try_join!(self.time_on(start), self.time_on(end))?;
        // While it catches up, the deadlines' clock runs fast.
        Ok(by_the_wall.min(end.saturating_sub(start)))
    }

    /// What the deadlines' clock showed in the first block of that date or later.
    async fn time_on(&self, date: Moment) -> Result<Moment> {
        let (mut low, mut high) = (0, self.number().await?);
        while low < high {
            let middle = low.midpoint(high);
            if self.client.state_after(middle).await?.timestamp().await? < date {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        self.client.state_after(low).await?.time().await
    }
}
