// The parts of the gateway's answers that the console reads. /openapi.json has them whole.

/** An SS58 address. */
export type Address = string;
/** A decimal number of tokens. */
export type Amount = string;
/** RFC 3339. */
export type Time = string;

export interface Page<Item> {
  items: Item[];
  next: number | null;
}

export interface Head {
  genesis: string;
  node: string;
  block: number;
  time: Time;
  is_dev: boolean;
}

export interface DevAccount {
  name: string;
  account: Address;
  path: string;
  papers_key: string;
}

export interface Account {
  account: Address;
  free: Amount;
  held: Amount;
  is_registered: boolean;
  roles: string[];
}

export interface Action {
  operation: string;
  preset: Record<string, unknown>;
}

export interface Duty {
  task: string;
  summary: string;
  deadline: Time | null;
  case: number | null;
  agreement: number | null;
  receipt: number | null;
  debt: number | null;
  actions: Action[];
}

export interface Due {
  items: Duty[];
  total: number;
}

export interface Debt {
  case: number;
  creditor: Address;
  amount: Amount;
}

export interface Receipt {
  parties: Address[];
  document: string;
}

export interface Agreement {
  id: number;
  status: string;
  stage: string;
  summary: string;
  deadline: Time | null;
  service: string;
  client: Address;
  provider: Address;
  round: number;
  payment: Amount;
  median_price: Amount | null;
  price_flag: string | null;
  collateral: Amount;
  dimensions: { name: string | null; weight: number }[];
  pass_mark: number;
  release: { from: number; percent: number }[];
  deliverable: string | null;
  evaluations: { evaluator: Address; state: string; scores: number[]; composite: number | null }[];
  score: number | null;
  result: string | null;
  earned: Amount | null;
  paid: { to_client: Amount; to_provider: Amount; in_fees: Amount; collateral_awarded: Amount };
  cases: number[];
}

export interface AgreementDocument {
  service: { type: string; description?: string };
  quality_criteria: { dimensions: { name: string; metric?: string }[] };
}

export interface Ballot {
  vote: string;
  remedy: string;
  award: Amount;
  claimant_fault: number;
  respondent_fault: number;
  reasons: string;
  follows: number[];
  overrules: number | null;
  orders: { party: Address; within_hours: number }[];
  expires_after_days: number | null;
}

export interface Ruling extends Ballot {
  forum: string;
  is_binding: boolean;
  decided_at: Time;
}

export interface Party {
  account: Address;
  role: "claimant" | "respondent";
  principal: Address | null;
  has_waived: boolean;
  lapses: string[];
  compliance: string | null;
}

export interface CaseSummary {
  id: number;
  kind: "claim" | "conflict" | "report";
  stage: string;
  summary: string;
  deadline: Time | null;
  subject: string;
  severity: string;
  tags: string[];
  opened_at: Time;
  parties: Party[];
  agreement: number | null;
  claim: { harm: string; remedy: string; amount: Amount } | null;
  ruling: Ruling | null;
  ending: string | null;
  money: { frozen: Amount; paid: Amount; costs: Amount };
  precedent: number | null;
}

export interface Panel {
  purpose: string;
  phase: string;
  deadline: Time | null;
  seats: { arbitrator: Address; kind: string; state: string; ballot: Ballot | null }[];
}

export interface Case extends CaseSummary {
  investigator: Address | null;
  reviewer: Address | null;
  judges: Address[];
  finding: string | null;
  review: { respondent_fault: number; claimant_fault: number; confidence: number; is_clear_breach: boolean } | null;
  offer: (Ballot & { number: number; by: Address; remaining: Amount }) | null;
  panels: Panel[];
  warning: string | null;
}

export interface Movement {
  at: Time | null;
  kind: "held" | "paid" | "returned" | "burned" | "owed";
  stake: string;
  from: Address;
  to: Address | null;
  amount: Amount;
}

export interface Entry {
  event_id: string;
  event_type: string;
  agent_id: string | null;
  timestamp: Time;
  details: {
    stage?: string;
    role?: string;
    cause?: string;
    to?: string;
    forum?: string;
    claimed?: { amount: Amount };
    decision?: { vote: string; award?: { amount: Amount } };
  };
}

export interface Timeline {
  entries: Entry[];
  movements: Movement[];
}

export interface Paper {
  kind: string;
  item: string;
  author: Address | null;
  is_readable: boolean;
}

export interface Content {
  text?: string;
  base64?: string;
}

export interface Finding {
  assessment: {
    outcome: string;
    confidence: number;
    inconclusive: boolean;
    key_events: { sequence: number; step: number; agent_id: string; action: string; notes: string }[];
  };
  suspects: { agent_id: string; step: number; confidence: number; reason: string }[];
  evidence_summary: { total_evidence_items: number };
}

export interface Precedent {
  id: number;
  case: number;
  parties: Address[];
  subject: string;
  severity: string;
  tags: string[];
  exceptions: string[];
  claimed: Amount;
  ruling: Ruling;
  votes: { arbitrator: Address; vote: string }[];
  times_followed: number;
  superseded_by: number | null;
}

export interface WholePrecedent extends Precedent {
  published: { kind: string; author: Address | null; text: string }[];
}

export interface Profile {
  risk_score: {
    overall: number | null;
    level: string;
    confidence: number;
    low_confidence: boolean;
    percentile: number | null;
    trend: string | null;
  };
  dimension_scores: Record<
    "incident_frequency" | "severity_profile" | "fault_history" | "cooperation_score" | "recovery_capability",
    { score: number }
  > | null;
  actuarial_outputs: { expected_loss_rate: number; recommended_premium_basis: number } | null;
  data_window: { interactions_count: number; disputes_count: number };
  movement: { date: string; overall: number }[];
  entries: {
    date: string;
    type: string;
    reference: string;
    severity?: string;
    fault_pct?: number;
    loss?: { amount: number } | null;
    overall_without: number | null;
  }[];
}

export interface Reputation {
  scores: number[];
  ratings: number;
  track_record: { graded: number; passed: number; missed_objectives: number; mean_composite: number | null };
}

export interface Group {
  name: string | null;
  agents: number;
  average_score: number;
  incidents: number;
}

export interface Population extends Record<"type" | "model" | "domain" | "operator", Group[]> {
  summary: { agents: number; average_score: number | null; max_score: number | null; levels: Record<string, number> };
  trend: { month: string; interactions: number; incidents: number; loss: number }[];
  systemic: { indicator: string; recent: number | null; baseline: number | null; is_rising: boolean }[];
}
