//! What a panel's timer weighs, put together from the measured parts.

use crate::{draw::Effort, *};

/// How many wasted picks are measured. Later ones cost less, since they find more of the tree already read.
pub const SAMPLED_PICKS: u32 = 32;

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs for this panel now.
    pub fn deadline_weight(id: PanelId) -> Weight {
        let Some(panel) = Panels::<T>::get(id) else { return T::WeightInfo::on_silence(0) };
        let (seats, sitting) = (panel.summons.rules.seats, panel.sitting().count() as u32);
        let (exit, voters) = if panel.phase == Phase::Drawing {
            (Self::draw_weight(seats, Effort::most(seats)), sitting)
        } else {
            let silent = panel.seats.iter().filter_map(|seat| panel.penalty_for(seat)).count() as u32;
            (T::WeightInfo::on_silence(silent), sitting.saturating_sub(silent))
        };
        exit.saturating_add(Self::verdict_weight(id.purpose, voters))
    }

    pub(crate) fn draw_weight(seats: u8, Effort { picks, checks }: Effort) -> Weight {
        let share =
            |sample: Weight, count: u32| sample.saturating_mul(count.into()) / u64::from(SAMPLED_PICKS);
        let (picking, checking) = (T::WeightInfo::on_draw_past_busy(), T::WeightInfo::on_draw_past_partial());
        T::WeightInfo::on_draw(seats.into())
            .saturating_add(share(picking, picks.saturating_sub(seats.into())))
            .saturating_add(share(checking.saturating_sub(picking), checks.div_ceil(2)))
    }

    pub(crate) fn verdict_weight(purpose: Purpose, voters: u32) -> Weight {
        match purpose {
            Purpose::Merits => T::WeightInfo::on_verdict(voters).max(T::WeightInfo::on_no_verdict(voters)),
            Purpose::Approval => T::WeightInfo::on_approval(voters),
            Purpose::Relief => T::WeightInfo::on_relief(),
            Purpose::Grouping => T::WeightInfo::on_grouping(),
        }
    }
}
