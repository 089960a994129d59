// What a schema cannot say about a form: its verb, which optional fields matter, and where to start.

import type { Group } from "./values.ts";

export interface Wording {
  verb: string;
  /** These come first, in this order, even if optional. Other optional fields are folded away. */
  leading?: string[];
  defaults?: Group;
  /** Fields that make no sense beside what has been typed. */
  omitted?: (values: Group) => string[];
}

const ALLEGATION = {
  leading: ["agent", "agreement", "incident_type", "severity", "statement"],
  defaults: { incident_type: "service_failure", severity: "medium" },
};
const OPINION = { leading: ["vote", "award", "respondent_fault", "reasons"] };

export const WORDING: Record<string, Wording> = {
  register: { verb: "Register" },
  join_pool: { verb: "Become an arbitrator", defaults: { bond: "500" } },
  pay_debt: { verb: "Pay the debt" },
  propose_from_template: { verb: "Propose", leading: ["description", "provider", "client", "payment", "evaluator"] },
  propose_from_file: { verb: "Propose", leading: ["document", "provider", "client", "evaluator"] },
  sign_agreement: { verb: "Sign" },
  negotiate: {
    verb: "Counter-offer",
    leading: ["proposed_changes", "rationale_code"],
    defaults: { rationale_code: "market_rate" },
    omitted: () => ["action", "round", "negotiation_id"],
  },
  reject_agreement: { verb: "Reject" },
  fund_agreement: { verb: "Fund" },
  verify_delivery: { verb: "Score", leading: ["scores"] },
  challenge: { verb: "Challenge", ...ALLEGATION },
  complain: { verb: "Complain", ...ALLEGATION },
  report_incident: { verb: "Report an incident", ...ALLEGATION },
  open_conflict: {
    verb: "Open a conflict",
    leading: ["respondents", "conflict_type", "severity", "statement", "evidence"],
    defaults: { severity: "medium" },
  },
  acknowledge_conflict: { verb: "Acknowledge", leading: ["statement"] },
  nominate_arbitrator: { verb: "Nominate, or pass", leading: ["arbitrator"] },
  submit_logs: { verb: "Hand over logs" },
  hand_over_file: { verb: "Hand over the file" },
  investigate_case: { verb: "Investigate" },
  request_review: { verb: "Ask for a review" },
  review_finding: {
    verb: "Sign the review",
    leading: ["analysis", "respondent_fault", "confidence", "is_clear_breach"],
  },
  file_claim: { verb: "File the claim", leading: ["amount", "statement", "tags"] },
  respond: {
    verb: "Respond",
    leading: ["response_type", "statement"],
    defaults: { response_type: "contest" },
    omitted: ({ response_type }) => (response_type === "accept" ? ["statement", "proposal", "exchange"] : []),
  },
  commit_exhibits: { verb: "Commit to exhibits", leading: ["exhibits"] },
  make_offer: { verb: "Offer to settle", leading: ["terms", "award"] },
  answer_offer: { verb: "Answer the offer" },
  vote: { verb: "Commit your vote", ...OPINION },
  challenge_seat: { verb: "Challenge a seat" },
  reveal_vote: { verb: "Reveal your vote" },
  adjudicate: { verb: "Decide", ...OPINION },
  waive_appeal: { verb: "Accept the ruling" },
};

/** For fields whose names would make poor labels. */
export const LABELS: Record<string, string> = {
  accept: "Accept it",
  allow: "Allow it",
  claimant_fault: "Claimant's fault (%)",
  confidence: "Confidence (%)",
  deliverable: "The work",
  exchange: "Exchange exhibits",
  follows: "Precedents followed",
  idle: "Nothing was logged",
  is_clear_breach: "A clear breach",
  is_confidential: "Confidential",
  is_met: "It was done",
  is_ongoing: "Ongoing harm",
  is_withheld: "Withhold it",
  occurred_at: "When (UTC)",
  proposed_changes: "New terms",
  rationale_code: "Reason",
  respondent_fault: "Respondent's fault (%)",
  response_type: "Your answer",
  whole: "Hand over whole",
  zone: "Time zone",
};
