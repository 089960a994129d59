import type { Action, Case, Duty } from "../gateway/views.ts";
import { me } from "../state/session.ts";

/** The steps that a party may choose to take now, less those that its duties offer. The chain has the last word. */
export function optionalSteps(
  { kind, stage, parties, ruling, review, reviewer, finding }: Case,
  duties: Duty[],
): Action[] {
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
    object: kind === "conflict" && stage === "ruled",
    withdraw: role === "claimant" && !ruling,
  };
  const offered = duties.flatMap(({ actions }) => actions.map(({ operation }) => operation));
  return Object.entries(isAllowed).flatMap(([operation, is]) =>
    is && !offered.includes(operation) ? { operation, preset: {} } : [],
  );
}
