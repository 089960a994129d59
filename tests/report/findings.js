// Findings to show: real ones from `assize investigate`, and variations on them.

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} TimelineEntry
 * @property {string} agent_id
 * @property {string} action
 * @property {string} notes
 * @property {number} source
 * @property {number} step
 * @property {number} confidence
 * @property {string[]} evidence_ids
 * @property {string | null} timestamp
 * @property {string} [corrected_timestamp]
 *
 * @typedef {Finding & {timeline: TimelineEntry[]}} WholeFinding
 */

/**
 * @param {string} example
 * @returns {WholeFinding}
 */
export function investigate(example = "failed-run.otlp.json") {
  const log = fileURLToPath(new URL(`../../examples/${example}`, import.meta.url));
  return JSON.parse(execFileSync("assize", ["investigate", "--json", log], { encoding: "utf8" }));
}

/**
 * An event every 50 ms. Each 997th fails, and the one two thirds of the way through is the suspect.
 * @param {number} events
 * @param {number} agents
 */
export function longRun(events, agents) {
  const finding = investigate();
  finding.timeline = Array.from({ length: events }, (_, step) => ({
    agent_id: `agent-${step % agents}`,
    action: `execute_tool tool_${step % 41}`,
    notes: step % 997 === 996 ? "failed (TimeoutError)" : "",
    source: 0,
    step,
    confidence: 0.25,
    evidence_ids: [randomUUID()],
    timestamp: new Date(Date.UTC(2026, 2, 2) + step * 50).toISOString(),
  }));
  const { agent_id, step, evidence_ids } = finding.timeline[Math.floor((events * 2) / 3)];
  finding.suspects = [{ ...finding.suspects[0], agent_id, step, evidence_id: evidence_ids[0] }];
  return finding;
}

/**
 * The failed run with every kind of trouble, and `text` wherever a log or a party chooses the words.
 * @param {string} text
 */
export function troubledRun(text) {
  const finding = investigate();
  const { timeline, suspects, evidence_summary: evidence } = finding;
  Object.assign(timeline[1], { notes: "redacted", action: text });
  Object.assign(timeline[3], { notes: "gap: nothing for an hour; unverified: past a break", confidence: 0.1 });
  Object.assign(timeline[4], {
    notes: "contradiction: it starts before its parent",
    timestamp: "2026-03-02T08:00:00.000001000Z",
    corrected_timestamp: timeline[4].timestamp,
  });
  Object.assign(timeline[6], { agent_id: text, action: text, notes: `failed (${text}; gap: none)` });
  Object.assign(suspects[0], { agent_id: text, reason: text });
  Object.assign(finding.causal_indicators.automated_flags[0], { agent_id: text, description: text });
  Object.assign(finding.recommendations[0], { target: text, description: text });
  Object.assign(finding.incident, { description: text, reported_by: { agent_id: text } });
  const hash = "ab".repeat(32);
  evidence.not_relevant = 7;
  evidence.sources.push({
    ...evidence.sources[0],
    damage: text,
    warnings: [text],
    provenance: { anchored: 9, attested: 0, corroborated: 2, problems: [text] },
    redactions: Array.from({ length: 8 }, (_, step) => ({
      segment_id: step,
      justification: text,
      unredacted_hash: hash,
    })),
    chain_of_custody: [
      { custodian: text, received: "2026-03-03T10:00:00Z", action: "transmitted", integrity_hash: hash },
    ],
  });
  return finding;
}
