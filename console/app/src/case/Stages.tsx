import type { VNode } from "preact";
import type { Case, Entry } from "../gateway/views.ts";

/** The chain's stages, under the names of the steps that a case goes through. */
const STEPS: Record<Case["kind"], Record<string, string[]>> = {
  claim: {
    Investigation: ["awaiting_approval", "investigating"],
    Claim: ["awaiting_claim"],
    Response: ["awaiting_response", "exchanging", "disclosing"],
    Panel: ["arbitrating"],
    Ruling: ["ruled"],
    Adjudicator: ["escalated"],
    Closed: ["closing", "complying", "closed"],
  },
  conflict: {
    Negotiation: ["awaiting_response", "negotiating", "tossing"],
    Panel: ["nominating", "arbitrating"],
    Ruling: ["ruled"],
    Principals: ["escalated"],
    Compliance: ["closing", "complying"],
    Closed: ["closed"],
  },
  report: {
    Investigation: ["awaiting_approval", "investigating"],
    Finding: ["awaiting_claim"],
    Closed: ["closing", "closed"],
  },
};

/** An escalation stands in the audit chain for the stage that it leads to. */
function stageOf({ details: { stage, to } }: Entry): string | undefined {
  if (to === undefined) return stage;
  return to.endsWith("arbitration") ? "arbitrating" : "escalated";
}

export function Stages({ record, entries }: { record: Case; entries: Entry[] }): VNode {
  const steps = Object.entries(STEPS[record.kind]);
  const current = steps.findIndex(([, stages]) => stages.includes(record.stage));
  const visited = entries.map(stageOf);
  const isPassed = (stages: string[], place: number) => place === 0 || stages.some((it) => visited.includes(it));
  return (
    <ol class="stages" aria-label="Stages">
      {steps.map(([name, stages], place) => (
        <li aria-current={place === current && "step"} class={isPassed(stages, place) ? "passed" : undefined}>
          <span>{name}</span>
        </li>
      ))}
    </ol>
  );
}
