//! Blind ratings: neither party sees the other's before its own is fixed.

use crate::*;
use assize_primitives::{Occasion, Opening};
use assize_traits::{Stake, Task, Timer};

impl<T: Config> Pallet<T> {
    pub(crate) fn do_commit(rater: T::AccountId, interaction: Interaction, pledge: Pledge) -> DispatchResult {
        let mut pair = match Pairs::<T>::get(interaction) {
            Some(pair) => pair,
            None => Self::open(&rater, interaction)?,
        };
        let side = pair.parties.iter().position(|party| *party == rater).ok_or(Error::<T>::NotAParty)?;
        ensure!(
            pair.phase == Phase::Committing && !T::Deadlines::has_passed(pair.deadline),
            Error::<T>::NotCommitting
        );
        pair.ratings[side] = Rating::Committed(pledge);
        Self::deposit_event(Event::Committed { interaction, rater });
        if !pair.ratings.contains(&Rating::Absent) {
            Self::enter(interaction, &mut pair, Phase::Revealing);
        }
        Pairs::<T>::insert(interaction, pair);
        Ok(())
    }

    pub(crate) fn do_reveal(
        rater: T::AccountId,
        interaction: Interaction,
        scores: Scores,
        nonce: Hash,
    ) -> DispatchResult {
        let mut pair = Pairs::<T>::get(interaction).ok_or(Error::<T>::NothingToReveal)?;
        let side = pair.parties.iter().position(|party| *party == rater).ok_or(Error::<T>::NotAParty)?;
        let Rating::Committed(pledge) = &pair.ratings[side] else {
            return Err(Error::<T>::NothingToReveal.into());
        };
        ensure!(
            pair.phase == Phase::Revealing && !T::Deadlines::has_passed(pair.deadline),
            Error::<T>::NotRevealing
        );
        let chain = assize_traits::genesis_hash::<T>();
        let opening = Opening {
            chain,
            occasion: Occasion::Rating(interaction),
            committer: &rater,
            content: scores,
            nonce,
        };
        ensure!(opening.commitment() == pledge.commitment, Error::<T>::CommitmentMismatch);
        ensure!(scores.iter().all(|score| (1..=100).contains(score)), Error::<T>::ScoreOutOfRange);

        let (now, agent) = (T::Deadlines::now(), pair.parties[1 - side].clone());
        let age = T::Agents::standing(&rater).map_or(0, |standing| now.saturating_sub(standing.since));
        let is_unilateral = pair.ratings.contains(&Rating::Absent);
        let weight = Records::<T>::mutate(&rater, |record| record.give_rating(age, is_unilateral));
        Records::<T>::mutate(&agent, |record| record.add_rating(now, scores, weight));
        T::Agents::note_dealing(&rater, &agent);
        Self::deposit_event(Event::Rated { interaction, agent, scores });
        pair.ratings[side] = Rating::Revealed(scores);
        if !pair.ratings.iter().any(|rating| matches!(rating, Rating::Committed(_))) {
            Self::enter(interaction, &mut pair, Phase::Done);
        }
        Pairs::<T>::insert(interaction, pair);
        Ok(())
    }

    /// The most that [`Self::on_deadline`] weighs.
    pub fn deadline_weight() -> Weight {
        T::WeightInfo::on_phase_end().max(T::WeightInfo::on_deletion())
    }

    /// Takes the exit of the pair's phase.
    pub fn on_deadline(interaction: Interaction) -> DispatchResult {
        let is_due = |pair: &RatingsOf<T>| T::Deadlines::has_passed(pair.deadline);
        let Some(mut pair) = Pairs::<T>::get(interaction).filter(is_due) else { return Ok(()) };
        let next = match pair.phase {
            Phase::Committing => Phase::Revealing,
            Phase::Revealing => Phase::Done,
            Phase::Done => {
                Pairs::<T>::remove(interaction);
                return T::Escrow::release(Stake::RatingDeposit(interaction), &pair.parties[0]);
            }
        };
        Self::enter(interaction, &mut pair, next);
        Pairs::<T>::insert(interaction, pair);
        Ok(())
    }

    /// What the pair waits for from `who`, and by when.
    pub fn task_of(who: &T::AccountId, interaction: Interaction) -> Option<(Task, Option<Moment>)> {
        let pair = Pairs::<T>::get(interaction)?;
        let task = match (pair.phase, &pair.ratings[pair.parties.iter().position(|party| party == who)?]) {
            (Phase::Committing, Rating::Absent) => Task::Rate,
            (Phase::Revealing, Rating::Committed(_)) => Task::RevealRating,
            _ => Task::Wait,
        };
        Some((task, pair.deadline))
    }

    /// Checks that every pair has a timer.
    #[cfg(feature = "std")]
    pub fn do_try_state() -> DispatchResult {
        let is_timed = |(id, pair): (_, RatingsOf<T>)| {
            pair.deadline.is_some_and(|at| T::Deadlines::is_queued(Timer::Rating(id), at))
        };
        ensure!(Pairs::<T>::iter().all(is_timed), "a pair of ratings has no timer");
        Ok(())
    }

    fn open(rater: &T::AccountId, interaction: Interaction) -> Result<RatingsOf<T>, DispatchError> {
        let (mut parties, closes_at) = T::Interactions::ended(interaction)
            .filter(|(_, closes_at)| !T::Deadlines::has_passed(Some(*closes_at)))
            .ok_or(Error::<T>::NotOpenToRating)?;
        parties.sort_by_key(|party| party != rater);
        ensure!(parties[0] == *rater, Error::<T>::NotAParty);
        let Rules { window, deposit, .. } = T::Rules::get();
        T::Escrow::hold(Stake::RatingDeposit(interaction), rater, deposit)?;
        let (ratings, phase) = ([Rating::Absent, Rating::Absent], Phase::Committing);
        let mut pair = Ratings { parties, ratings, phase, deadline: None, closes_at, window };
        Self::enter(interaction, &mut pair, phase);
        Ok(pair)
    }

    fn enter(interaction: Interaction, pair: &mut RatingsOf<T>, phase: Phase) {
        let timer = Timer::Rating(interaction);
        if phase == Phase::Revealing {
            Self::deposit_event(Event::RevealsOpened { interaction });
        } else {
            pair.parties.iter().for_each(|party| T::Deadlines::list(party, timer, phase != Phase::Done));
        }
        let window = if phase == Phase::Done {
            pair.closes_at.saturating_sub(T::Deadlines::clock())
        } else {
            pair.window
        };
        pair.phase = phase;
        T::Deadlines::reset(timer, &mut pair.deadline, Some(window));
    }
}
