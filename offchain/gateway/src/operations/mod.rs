//! Everything that a caller can do. Each reads its input, makes one SDK call, and answers with the record.

mod accounts;
mod agreements;
mod chain;
mod claims;
mod conflicts;
mod dealings;
mod evaluations;
mod investigations;
mod judging;
mod offline;
mod outcomes;
mod records;
mod standing;

use crate::{
    caller::Caller,
    operation::{Input, Operation},
    problem::{Problem, Result},
    values::Account,
    views::{CaseView, Page},
};
use assize_client::{AccountId, AgreementId, CaseId, Interaction, ReceiptId};
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::LazyLock;

/// The operations under each heading.
pub static GROUPS: LazyLock<[(&str, Vec<Operation>); 13]> = LazyLock::new(|| {
    [
        ("Chain", chain::all()),
        ("Accounts", accounts::all()),
        ("Agreements", agreements::all()),
        ("Evaluation", evaluations::all()),
        ("Without a record", offline::all()),
        ("Forensics", investigations::all()),
        ("Claims", claims::all()),
        ("Conflicts", conflicts::all()),
        ("Judging", judging::all()),
        ("Ending a case", outcomes::all()),
        ("Receipts and debts", dealings::all()),
        ("Case records", records::all()),
        ("Precedent and risk", standing::all()),
    ]
});

pub static OPERATIONS: LazyLock<Vec<&Operation>> =
    LazyLock::new(|| GROUPS.iter().flat_map(|(_, operations)| operations).collect());

#[derive(Deserialize, JsonSchema)]
struct OfCase {
    /// The case's number.
    #[schemars(example = 1)]
    id: CaseId,
}

#[derive(Deserialize, JsonSchema)]
struct OfAccount {
    /// An address, or a dev account's name.
    #[schemars(example = &"bob")]
    account: Account,
}

/// A step in a case, which answers with the case as it then stands.
fn case_step<Rest: Input>(
    name: &'static str,
    route: &'static str,
    summary: &'static str,
    take: impl AsyncFn(&Caller, CaseId, Rest) -> Result<()> + Copy + Send + Sync + 'static,
) -> Operation {
    Operation::new(name, route, summary, async move |caller, OfCase { id }, input: Rest| {
        take(caller, id, input).await?;
        case_view(caller, id).await
    })
}

async fn case_view(caller: &Caller, id: CaseId) -> Result<CaseView> {
    CaseView::read(&caller.state().await?, id).await
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Listing {
    /// Only those of this account.
    party: Option<Account>,
    /// Only those with a lower number: the last page's `next`.
    before: Option<u64>,
    #[serde(default = "usual_limit")]
    #[schemars(range(min = 1, max = 100))]
    limit: u32,
}

fn usual_limit() -> u32 {
    25
}

impl Listing {
    /// Asks `read` for one record more than a page holds, to learn whether there is another page.
    async fn page<Record>(
        self,
        read: impl AsyncFnOnce(Option<&AccountId>, Option<u64>, u32) -> assize_client::Result<Vec<(u64, Record)>>,
    ) -> Result<Page<(u64, Record)>> {
        let party = self.party.as_ref().map(Account::id).transpose()?;
        let mut items = read(party.as_ref(), self.before, self.limit + 1).await?;
        let has_more = items.len() > self.limit as usize;
        items.truncate(self.limit as usize);
        Ok(Page { next: items.last().filter(|_| has_more).map(|(id, _)| *id), items })
    }
}

fn interaction(agreement: Option<AgreementId>, receipt: Option<ReceiptId>) -> Result<Interaction> {
    match (agreement, receipt) {
        (Some(id), None) => Ok(Interaction::Agreement(id)),
        (None, Some(id)) => Ok(Interaction::Receipt(id)),
        _ => Err(Problem::unusable("give one of agreement and receipt")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn names_and_routes_are_unique_and_each_path_holds_its_subject() {
        let names = BTreeSet::from_iter(OPERATIONS.iter().map(|it| it.name));
        let routes = BTreeSet::from_iter(OPERATIONS.iter().map(|it| (it.method.as_str(), it.path)));
        assert_eq!([names.len(), routes.len()], [OPERATIONS.len(); 2]);
        for operation in OPERATIONS.iter() {
            let in_path = operation.path.split('/').filter_map(|it| it.strip_prefix('{')?.strip_suffix('}'));
            let subject = BTreeSet::from_iter(operation.subject.properties().map(|(name, _)| name.as_str()));
            assert_eq!(BTreeSet::from_iter(in_path), subject, "{}", operation.name);
            assert!(
                operation.input.properties().all(|(name, _)| !subject.contains(name.as_str())),
                "{}",
                operation.name
            );
            for shape in [&operation.subject, &operation.input] {
                jsonschema::validator_for(&shape.schema).unwrap();
                assert!(!shape.schema.to_string().contains(r#""enum":[]"#), "{}", operation.name);
            }
        }
    }
}
