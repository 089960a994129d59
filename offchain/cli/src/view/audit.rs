//! A case's audit chain, as a list.

use super::Name;
use assize_client::{AccountId, CaseId};
use serde_json::Value;

pub fn audit_listing(case: CaseId, chain: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let mut lines = vec![format!("Case {case}, {}", text(&chain["dispute_id"]))];
    for (at, entry) in chain["entries"].as_array().into_iter().flatten().enumerate() {
        let actor = text(&entry["agent_id"]).trim_start_matches("agent:").parse::<AccountId>().ok();
        let actor = actor.map(|account| Name(&account).to_string()).unwrap_or_default();
        let gists = ["/stage", "/to", "/forum", "/objection_type", "/cause", "/decision/vote"];
        let gist = Vec::from_iter(gists.into_iter().filter_map(|it| entry["details"].pointer(it)?.as_str()));
        let (time, event) = (text(&entry["timestamp"]), text(&entry["event_type"]));
        let line = format!("{:>4}  {time}  {event:<29} {actor:<13} {}", at + 1, gist.join(", "));
        lines.push(line.trim_end().into());
    }
    lines.push(format!("Head {}", text(&chain["head_hash"])));
    lines.join("\n")
}
