// What src/data.rs gives the page, and what model.js makes of it.

interface Data {
  finding: Finding;
  texts: string[];
  rows: Row[];
  quotes: Quote[];
}

type Row = [
  agent: number,
  action: number,
  notes: number,
  source: number,
  step: number,
  confidence: number,
  ids: string[],
  recorded: string | null,
  corrected: string | null,
];

interface Quote {
  evidence_id: string;
  input: string | null;
  output: string | null;
}

interface Finding {
  finding_hash: string;
  finding_id: string;
  timestamp: string;
  incident: {
    description: string;
    incident_type: string;
    severity: string;
    occurred_at: string | null;
    reported_by: { agent_id: string };
  };
  assessment: {
    outcome: "clean" | "recovered" | "unresolved" | "failed";
    inconclusive: boolean;
    preliminary?: boolean;
    key_events: { sequence: number }[];
    omitted_suspects: number;
  };
  suspects: Suspect[];
  causal_indicators: { automated_flags: Flag[]; omitted_flags: number };
  causal_analysis: { proximate_cause: object | null };
  attribution: { fault_allocation: { agent_id: string; fault_percentage: number }[] };
  recommendations: { type: string; target: string; description: string }[];
  evidence_summary: {
    by_tier: Record<string, number>;
    sources: Source[];
    duplicates: number;
    outside_window: number;
    not_relevant?: number;
    logs_not_supplied?: number;
  };
}

interface Suspect {
  agent_id: string;
  source: number;
  step: number;
  confidence: number;
  reason: string;
  evidence_id: string;
}

interface Flag {
  indicator_type: string;
  agent_id: string;
  description: string;
  evidence_ids: string[];
  rule_match_confidence: number;
}

interface Source {
  format: string;
  digest: string;
  records: number;
  unreadable: number;
  damage: string | null;
  warnings: string[];
  provenance?: { anchored: number; attested: number; corroborated: number; problems: string[] };
  redactions?: { segment_id: string | number; justification: string; unredacted_hash: string }[];
  chain_of_custody?: { custodian: string; received: string; action: string; integrity_hash: string }[];
}

type Kind = "suspect" | "failed" | "gap" | "contradiction" | "unverified" | "redacted";

interface Note {
  kind: Kind | null;
  text: string;
}

/** An entry of the timeline. */
interface Entry {
  /** Its place in the timeline, from 0. */
  index: number;
  agent: string;
  action: string;
  notes: Note[];
  source: number;
  step: number;
  confidence: number;
  ids: string[];
  recorded: string | null;
  corrected: string | null;
  /** Its place among the suspects, from 1, or 0. */
  rank: number;
  quote: Quote | undefined;
}

interface Model {
  finding: Finding;
  entries: Entry[];
  /** The entries that a suspect or an indicator cites, by evidence id. */
  cited: Map<string, Entry>;
  /** Each suspect's entry, in their order. */
  accused: (Entry | undefined)[];
  /** Each agent's entries. Suspects come first, then agents with a marked event, then the rest. */
  agents: Map<string, Entry[]>;
  hasManyLogs: boolean;
  hasTimes: boolean;
}

interface Axis {
  /** Where each entry lies. These never decrease. */
  places: Float64Array;
  /** The narrowest view that is of use. */
  finest: number;
  caption(view: View): string;
  ticks(view: View, most: number): { place: number; label: string }[];
}

/** The stretch of an axis that is on screen. */
interface View {
  from: number;
  width: number;
}

type Child = Node | string | null | undefined | false;
