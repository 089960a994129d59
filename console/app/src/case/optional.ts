import type { Action, Case, Duty, Panel } from "../gateway/views.ts";
import { me } from "../state/session.ts";

/** The steps that the acting account may choose to take now, less those that its duties offer. */
export function optionalSteps(record: Case, duties: Duty[]): Action[] {
  const offered = duties.flatMap(({ actions }) => actions.map(({ operation }) => operation));
  return [...asParty(record), ...asArbitrator(record)].filter(({ operation }) => !offered.includes(operation));
}

/** Until reveals open, one who has committed can think again. */
function asArbitrator({ panels }: Case): Action[] {
  const isMine = ({ arbitrator, state }: Panel["seats"][number]) =>
    arbitrator === me.value?.address && state === "committed";
  const panel = panels.find(({ phase, seats }) => phase === "committing" && seats.some(isMine))?.purpose;
  return panel ? ["vote", "recuse"].map((operation) => ({ operation, preset: { panel } })) : [];
}

/** The chain has the last word on these. */
function asParty({ kind, stage, parties, ruling, review, reviewer, finding }: Case): Action[] {
  const role = parties.find(({ account, principal }) => [account, principal].includes(me.value?.address ?? ""))?.role;
  if (!role || ["closing", "complying", "closed"].includes(stage)) return [];
  const isUnfiled = ["awaiting_approval", "investigating", "awaiting_claim"].includes(stage);
  const isAllowed = {
    request_review: kind === "claim" && stage === "awaiting_claim" && !review && !reviewer,
    make_offer: kind !== "report" && !isUnfiled && stage !== "ruled",
    submit_evidence: kind === "conflict" && !ruling,
    seek_relief: kind === "claim" && role === "claimant" && !isUnfiled && !ruling,
    challenge_redactions: kind !== "conflict" && role === "claimant" && finding !== null && !ruling,
    escalate: kind !== "report" && ["awaiting_response", "exchanging", "disclosing", "negotiating"].includes(stage),
    challenge_seat: stage === "arbitrating",
    object: kind === "conflict" && stage === "ruled",
    withdraw: role === "claimant" && !ruling,
  };
  return Object.entries(isAllowed).flatMap(([operation, is]) => (is ? { operation, preset: {} } : []));
}
