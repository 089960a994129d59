// The top of the page: what happened and who is suspected, in a sentence.

import { add, byId, el, facts } from "./dom.js";
import { counted, duration, moment, number, stepName, words } from "./format.js";
import { isOfKind, timeOf } from "./model.js";

const OUTCOMES = {
  clean: { label: "No failure recorded", clause: "No failure was recorded" },
  recovered: { label: "Recovered", clause: "The run recovered from every failure" },
  unresolved: { label: "Unresolved", clause: "A failure was never made good" },
  failed: { label: "Failed", clause: "The run failed" },
};

/** @param {Model} model */
export function showVerdict(model) {
  const { incident, assessment, suspects } = model.finding;
  const heading = el("h1", ...sentence(model));
  document.title = `Finding: ${heading.textContent}`;
  const isAccusing = suspects.length > 0 && !assessment.inconclusive;
  const tone =
    assessment.outcome === "failed"
      ? "failed"
      : isAccusing || assessment.outcome === "unresolved"
        ? "suspect"
        : "sound";
  add(
    byId("verdict"),
    assessment.preliminary
      ? el("p.status.other", "Preliminary")
      : el(`p.status.${tone}`, OUTCOMES[assessment.outcome].label),
    heading,
    isAccusing && el("p.lead", el("bdi", suspects[0].reason)),
    caveat(model),
    facts("dl.figures", figures(model)),
    facts("dl.incident", [
      ["Incident", el("bdi", incident.description)],
      ["Reported as", `${words(incident.incident_type)}, ${incident.severity} severity`],
      ["Reported by", el("bdi", incident.reported_by.agent_id)],
      ["Occurred", incident.occurred_at && moment(incident.occurred_at)],
    ]),
  );
}

/**
 * @param {Model} model
 * @returns {Child[]}
 */
function sentence(model) {
  const { assessment, suspects, causal_analysis: analysis } = model.finding;
  if (assessment.preliminary)
    return ["This finding is preliminary: it sets out what happened, and looks for no cause."];
  const { clause } = OUTCOMES[assessment.outcome];
  const wentWell = assessment.outcome === "clean" || assessment.outcome === "recovered";
  if (suspects.length === 0)
    return [clause, wentWell ? ", and no agent is suspected." : ", but no step stands out as the cause."];
  if (assessment.inconclusive) return [clause, ", and the evidence against any one agent is inconclusive."];
  const best = [el("bdi.name", suspects[0].agent_id), " at ", el("span.nowrap", `${stepName(model, suspects[0])}.`)];
  if (!analysis.proximate_cause) return [clause, "; on weak evidence, the likeliest suspect is ", ...best];
  return [clause, `, ${wentWell ? "but" : "and"} the evidence points to `, ...best];
}

/**
 * What must be said in the same breath as the verdict.
 * @param {Model} model
 */
function caveat({ finding }) {
  const { sources, logs_not_supplied: withheld } = finding.evidence_summary;
  const doubted = sources.filter((source) => source.damage || source.provenance?.problems.length).length;
  const doubts = [
    doubted > 0 && `${counted(doubted, "log")} ${doubted === 1 ? "is" : "are"} damaged or in doubt.`,
    withheld && `${counted(withheld, "anchored log")} of the time ${withheld === 1 ? "was" : "were"} not supplied.`,
  ].filter(Boolean);
  const link = el("a", "See the evidence.");
  link.setAttribute("href", "#evidence");
  return doubts.length > 0 && el("p.banner", el("b", doubts.join(" ")), " ", link);
}

/**
 * @param {Model} model
 * @returns {[string, Child][]}
 */
function figures({ entries, agents }) {
  const [first, last] = [entries.find(timeOf), entries.findLast(timeOf)].map((it) =>
    Date.parse((it && timeOf(it)) ?? ""),
  );
  /** @param {Kind} kind */
  const total = (kind) => number(entries.reduce((sum, entry) => sum + Number(isOfKind(entry, kind)), 0));
  return [
    ["Events", number(entries.length)],
    ["Agents", number(agents.size)],
    ["Failures", total("failed")],
    ["Gaps", total("gap")],
    ["Contradictions", total("contradiction")],
    ["First to last", last > first && duration(last - first)],
  ];
}
