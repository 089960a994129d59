//! AWS CloudTrail's records of API calls: as delivered, one a line, or from `lookup-events`.

use super::{
    Input, Need, Source,
    batch::Batch,
    fields::{self, Flaw},
    identity::exchange,
};
use crate::{
    error::{Fault, Refusal},
    event::{Event, Failure, Role, Span},
    json::{Object, digest::Digest},
    names,
};
use std::borrow::Cow;

/// A lookup may rightly find nothing, and a dry run reports its success as an error.
const ROUTINE_ERRORS: [&str; 3] = ["NotFound", "NoSuch", "DryRunOperation"];
const LOOKUPS: [&str; 4] = ["Get", "Describe", "Head", "List"];

fn is_call(record: &Object) -> bool {
    ["eventTime", "eventSource", "eventName"].iter().all(|key| record.has(key))
}

pub(super) fn recognises(record: &Object) -> bool {
    is_call(record)
        || record.lists("Records", is_call)
        || record.lists("Events", |it| it.has("CloudTrailEvent"))
}

pub(super) fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let add = |batch: &mut Batch<'a>, record: Object<'a>| {
        let (event, flaw) = match record.text("CloudTrailEvent") {
            Some(text) => {
                call(&Object::parse(&text)?, need).map(|(event, flaw)| (event.into_owned(), flaw))?
            }
            None => call(&record, need)?,
        };
        batch.push_flawed(event, flaw);
        Ok(())
    };
    let mut batch = Batch::default();
    batch.documents(input, |batch, document| match document.first(&["Records", "Events"]) {
        Some(list) => list.items().map(|records| batch.objects(&records, add)),
        None => add(batch, document),
    });
    batch.finish(input, "cloudtrail")
}

fn call<'a>(record: &Object<'a>, need: Need) -> Result<(Event<'a>, Option<Fault>), Fault> {
    let name = record.first_text(&["eventName"]).ok_or(Fault::Missing("eventName"))?;
    let mut flaw = Flaw::default();
    let time = flaw.time(record, &["eventTime"]);
    let span = Span { service: names::agent(caller(&record.object("userIdentity")?)), ..Span::default() };
    let (code, message) = (record.first_text(&["errorCode"]), record.first_text(&["errorMessage"]));
    let failure = (code.is_some() || message.is_some()).then(|| {
        let code = code.unwrap_or_default();
        let is_harmless = code.contains("DryRun") || LOOKUPS.iter().any(|verb| name.starts_with(verb));
        let routine = is_harmless && ROUTINE_ERRORS.iter().any(|routine| code.contains(routine));
        Box::new(Failure { kind: names::error_kind(&code), hidden: false, routine })
    });
    let (input, output) = (record.text("requestParameters"), record.text("responseElements"));
    let event = Event {
        id: Digest::of("cloudtrail", record)?,
        verb: names::operation(record.first_text(&["eventSource"]).unwrap_or("aws".into())),
        object: names::operation(name),
        role: Role::Tool,
        // What a read returned is not logged, so two alike need not have had the same result.
        exchange: output.as_ref().and_then(|output| exchange(input.as_deref(), Some(output))),
        failure,
        content: need.content(input, output.or(message)),
        ..fields::timed(time, None, span)
    };
    Ok((event, flaw.0))
}

/// A user, a role or a service. Never a key, nor a session's name, which is often an address.
fn caller<'a>(identity: &Object<'a>) -> Cow<'a, str> {
    let role =
        || identity.object("sessionContext").ok()?.object("sessionIssuer").ok()?.first_text(&["userName"]);
    let named = identity.first_text(&["userName"]).or_else(role);
    named.or_else(|| identity.first_text(&["invokedBy", "accountId", "type"])).unwrap_or("unknown".into())
}
