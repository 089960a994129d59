//! What cases do to reputation (AJP §8.3, §9.2).

use crate::*;
use assize_primitives::{
    Incident,
    reputation::{Report, penalties},
};
use assize_traits::{Deed, Reputation, Standing};

impl<T: Config> Pallet<T> {
    /// The agent's reputation now, if it is registered.
    pub fn report(agent: &T::AccountId) -> Option<Report> {
        let standing = T::Agents::standing(agent)?;
        Some(Records::<T>::get(agent).report(T::Deadlines::now(), standing.since, standing.compliance))
    }

    fn adjust(agent: &T::AccountId, record: &mut Record, dimension: Dimension, points: i16) {
        if points != 0 {
            record.adjust(T::Deadlines::now(), dimension, points);
            Self::deposit_event(Event::Adjusted { agent: agent.clone(), dimension, points });
        }
    }
}

impl<T: Config> Reputation<T::AccountId> for Pallet<T> {
    fn compliance(agent: &T::AccountId, standing: &Standing<T::AccountId>) -> u8 {
        Records::<T>::get(agent).score(
            T::Deadlines::now(),
            Dimension::ProtocolCompliance,
            standing.compliance,
        )
    }

    fn note(agent: &T::AccountId, deed: Deed) {
        let (rules, mut record) = (T::Rules::get(), Records::<T>::get(agent));
        let points = match deed {
            Deed::Interaction => {
                record.add_interaction(T::Deadlines::now());
                0
            }
            Deed::Withdrawal => {
                record.withdrawals = record.withdrawals.saturating_add(1);
                0
            }
            Deed::Noncompliance => {
                T::Risk::note_noncompliance(agent);
                record.failures = record.failures.saturating_add(1);
                rules.noncompliance
            }
            Deed::Arbitration => rules.arbitration,
            Deed::Reversal => rules.reversal,
            Deed::MeritlessClaim => rules.meritless_claim,
        };
        Self::adjust(agent, &mut record, Dimension::ProtocolCompliance, points);
        Records::<T>::insert(agent, record);
    }

    fn note_claim(agent: &T::AccountId) -> bool {
        Records::<T>::mutate(agent, |record| {
            record.add_claim(T::Deadlines::now(), T::Rules::get().odd_filing)
        })
    }

    fn charge(agent: &T::AccountId, incident: Incident, fault: u8, charged: &mut Scores) {
        if fault == 0 {
            return;
        }
        let cap = T::Rules::get().cap;
        Records::<T>::mutate(agent, |record| {
            for ((dimension, penalty), charged) in
                Dimension::ALL.into_iter().zip(penalties(incident, fault)).zip(charged)
            {
                let points = u8::try_from(penalty).unwrap_or(u8::MAX).min(cap.saturating_sub(*charged));
                *charged += points;
                Self::adjust(agent, record, dimension, -i16::from(points));
            }
        });
    }

    fn vindicate(respondent: &T::AccountId, claimant: &T::AccountId) {
        let (now, rules) = (T::Deadlines::now(), T::Rules::get());
        let last = Vindications::<T>::get((respondent, claimant));
        if last.is_none_or(|at| now.saturating_sub(at) >= rules.vindication_interval) {
            Vindications::<T>::insert((respondent, claimant), now);
            Records::<T>::mutate(respondent, |record| {
                Self::adjust(respondent, record, Dimension::ProtocolCompliance, rules.vindication);
            });
        }
    }
}
