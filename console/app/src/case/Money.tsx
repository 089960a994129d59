// Where a case's money went, or would go.

import { parseTokens } from "@assize/kit/format";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Meter } from "../charts/Bars.tsx";
import type { Group } from "../forms/values.ts";
import { withQuery } from "../gateway/request.ts";
import type { Movement } from "../gateway/views.ts";
import { Who } from "../parts/values.tsx";
import { useResource } from "../state/resource.ts";
import { sentence, tokens, words } from "../words.ts";

const TYPING_PAUSE_MS = 250;

/** Adds up those with the same ends and cause, and puts the largest first. */
function merged(movements: Movement[]): (Movement & { units: bigint })[] {
  const sums = new Map<string, Movement & { units: bigint }>();
  for (const movement of movements) {
    const key = [movement.kind, movement.stake, movement.from, movement.to].join();
    sums.set(key, { ...movement, units: (sums.get(key)?.units ?? 0n) + parseTokens(movement.amount) });
  }
  return [...sums.values()].sort((one, other) => Number(other.units - one.units));
}

function Ends({ kind, from, to }: Movement): VNode {
  const verb = { held: "put up", returned: "gets back", burned: "forfeits", owed: "owes", paid: "→" }[kind];
  return (
    <span>
      <Who account={from} /> {verb} {to && kind !== "returned" && <Who account={to} />}
    </span>
  );
}

/** Lists that stand together share a scale, by each naming the others' movements as `beside`. */
export function Flows(props: { title: string; movements: Movement[]; beside?: Movement[] }): VNode | null {
  const { title, movements, beside = [] } = props;
  const flows = merged(movements);
  if (!flows[0]) return null;
  const max = Math.max(...[...flows, ...merged(beside)].map(({ units }) => Number(units)));
  return (
    <div>
      <h3>{title}</h3>
      <ul class="flows" aria-label={title}>
        {flows.map((flow) => (
          <li key={[flow.kind, flow.stake, flow.from, flow.to].join()}>
            <Ends {...flow} /> <small class="quiet">{words(flow.stake)}</small> <strong>{tokens(flow.units)}</strong>
            <Meter value={Number(flow.units)} max={max} tone={flow.kind} />
          </li>
        ))}
      </ul>
    </div>
  );
}

/** The chain's own answer to what a ballot would pay, as it is typed. */
export function Payout({ id, ballot }: { id: number; ballot: Group }): VNode {
  const { vote, award, respondent_fault, claimant_fault } = ballot as Record<string, string | undefined>;
  const faults = { respondent_fault, claimant_fault: Number(claimant_fault) > 0 ? claimant_fault : undefined };
  const typed = vote && withQuery(`/cases/${id}/payout`, { vote, award: award?.trim(), ...faults });
  const [path, setPath] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setPath(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { value, error } = useResource<{ movements: Movement[] }>(path, { keepsLast: true });
  return (
    <div class="inset">
      {value ? (
        <Flows title="If this decides the case" movements={value.movements} />
      ) : (
        <p class="quiet">{error ? sentence(error) : "Choose a vote to see what it would pay."}</p>
      )}
    </div>
  );
}
