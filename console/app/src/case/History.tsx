import type { VNode } from "preact";
import type { Entry } from "../gateway/views.ts";
import { When, Who } from "../parts/values.tsx";
import { tokens, words } from "../words.ts";

const HEADINGS: Record<string, string> = {
  dispute_opened: "Case opened",
  dispute_answered: "Answered",
  dispute_negotiation_proposal: "Terms offered",
  dispute_resolved: "Resolved",
  investigation_assigned: "Assigned",
  resolution_issued: "Ruling issued",
  resolution_accepted: "Ruling accepted",
};

function particulars({ details: { role, cause, forum, claimed, decision } }: Entry): string {
  const amount = (claimed ?? decision?.award)?.amount;
  const names = [role, cause, decision?.vote ?? forum].flatMap((name) => (name ? words(name).toLowerCase() : []));
  return [...names, ...(amount ? [tokens(amount)] : [])].map((it) => ` · ${it}`).join("");
}

/** The audit chain, latest first. The stages are shown apart. */
export function History({ entries }: { entries: Entry[] }): VNode {
  const deeds = entries.filter(({ event_type }) => event_type !== "dispute_stage_entered");
  return (
    <ol class="history" reversed>
      {deeds.toReversed().map((entry) => (
        <li key={entry.event_id}>
          <strong>
            {HEADINGS[entry.event_type] ?? words(entry.event_type.replace(/^(dispute|arbitration)_/, ""))}
          </strong>{" "}
          {entry.agent_id && <Who account={entry.agent_id.replace(/^\w+:/, "")} />}
          <small class="quiet">
            <When time={entry.timestamp} />
            {particulars(entry)}
          </small>
        </li>
      ))}
    </ol>
  );
}
