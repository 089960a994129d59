//! What agreements leave behind for later ones: prices, and providers' track records.

use crate::*;
use assize_primitives::Grade;
use frame_support::{Blake2_128, StorageHasher};

impl<T: Config> Pallet<T> {
    /// The median of the latest prices for a service; of two in the middle, the lower.
    pub fn median_price(service: Service) -> Option<Balance> {
        let mut prices: Vec<_> = Prices::<T>::get(service).into_iter().map(|(_, price)| price).collect();
        prices.sort();
        let middle = prices.len().checked_sub(1)? / 2;
        (prices.len() >= usize::from(T::LeastPrices::get())).then(|| prices[middle])
    }

    /// A pair counts with its latest price only, so two friends cannot set the market.
    pub(crate) fn note_price(agreement: &AgreementOf<T>) {
        let (client, provider) = (&agreement.client, &agreement.provider);
        let pair = (client.min(provider), client.max(provider)).using_encoded(Blake2_128::hash);
        Prices::<T>::mutate(agreement.terms.service, |prices| {
            prices.retain(|(other, _)| *other != pair);
            _ = prices.force_insert_keep_right(prices.len(), (pair, agreement.terms.payment));
        });
    }

    pub(crate) fn note_grade(agreement: &AgreementOf<T>, grade: Grade) {
        TrackRecords::<T>::mutate(&agreement.provider, |record| {
            _ = record.recent.force_insert_keep_right(record.recent.len(), grade.score);
            if agreement.terms.is_recorded {
                record.graded = record.graded.saturating_add(1);
                record.passed = record.passed.saturating_add(grade.passes(&agreement.terms.rubric).into());
                record.missed_objectives =
                    record.missed_objectives.saturating_add((!grade.meets_objectives).into());
                record.total = record.total.saturating_add(grade.score.0.into());
            }
        });
    }
}
