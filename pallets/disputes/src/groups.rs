//! Incidents with one root cause (AJP §8.3).

use crate::*;

impl<T: Config> Pallet<T> {
    /// Puts a new claim with the others of the last hour against its respondent, or starts a group.
    pub(crate) fn join_latest_group(id: CaseId, case: &mut CaseOf<T>, claimant_since: Moment) {
        let now = case.opened_at;
        let latest = LatestGroup::<T>::get(case.respondent())
            .and_then(|first| Some((first, Groups::<T>::get(first)?)));
        let recent =
            latest.filter(|(_, group)| now.saturating_sub(group.opened_at) <= case.rules.claim.grouping);
        let (first, mut group) = recent.unwrap_or((id, Group { opened_at: now, ..Group::default() }));
        let is_newcomer = now.saturating_sub(claimant_since) < case.rules.burst.age;
        group.cases = group.cases.saturating_add(1);
        group.newcomers = group.newcomers.saturating_add(is_newcomer.into());
        case.warnings.newcomer_burst = is_newcomer && group.newcomers >= case.rules.burst.claims;
        case.group = Some(first);
        Groups::<T>::insert(first, group);
        LatestGroup::<T>::insert(case.respondent(), first);
    }

    /// The group of case `other`, if `case` could move to it.
    pub(crate) fn group_to_join(case: &CaseOf<T>, other: CaseId) -> Option<CaseId> {
        Cases::<T>::get(other)
            .filter(|it| it.respondent() == case.respondent() && it.group != case.group)?
            .group
    }

    pub(crate) fn regroup(case: &mut CaseOf<T>) {
        let Some(first) = case.grouping.as_ref().and_then(|it| Self::group_to_join(case, it.request.with))
        else {
            return;
        };
        Self::leave_group(case);
        Groups::<T>::mutate_extant(first, |group| group.cases = group.cases.saturating_add(1));
        case.group = Some(first);
    }

    pub(crate) fn leave_group(case: &CaseOf<T>) {
        let Some((first, mut group)) = case.group.and_then(|first| Some((first, Groups::<T>::get(first)?)))
        else {
            return;
        };
        group.cases = group.cases.saturating_sub(1);
        Groups::<T>::set(first, (group.cases > 0).then_some(group));
        if group.cases == 0 && LatestGroup::<T>::get(case.respondent()) == Some(first) {
            LatestGroup::<T>::remove(case.respondent());
        }
    }
}
