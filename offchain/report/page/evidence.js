// What the finding rests on, and what identifies it.

import { add, addSome, byId, el, facts } from "./dom.js";
import { counted, moment, number, words } from "./format.js";
import { meter } from "./marks.js";

const TIERS = [
  ["tier_1_cryptographic", "Anchored"],
  ["tier_2_attested", "Attested"],
  ["tier_3_bilateral", "Held by both parties"],
  ["tier_4_self_reported", "Self-reported"],
];

/** @param {Model} model */
export function showEvidence({ finding, entries }) {
  const summary = finding.evidence_summary;
  const tiers = TIERS.map(([key, name], index) => {
    const count = summary.by_tier[key];
    return el(
      "li",
      el("small", `Tier ${index + 1} · ${name}`),
      el("b", number(count)),
      meter(count / (entries.length || 1)),
    );
  });
  const leftOut = tally([
    [summary.not_relevant, "not relevant"],
    [summary.outside_window, "outside the time window"],
    [summary.duplicates, "seen before"],
  ]);
  add(
    byId("evidence"),
    el(
      "p.quiet",
      "The timeline's records by provenance, strongest first.",
      leftOut && ` Records left out: ${leftOut}.`,
    ),
    el("ul.tiers", ...tiers),
    addSome(el("ul.card.items"), summary.sources, 5, sourceItem),
  );
  add(
    byId("seal"),
    facts("dl.facts", [
      ["Finding hash", el("code", finding.finding_hash)],
      ["Finding id", el("code", finding.finding_id)],
      ["Dated", moment(finding.timestamp)],
    ]),
    el("p.quiet", "This page is a view of the finding with that hash. The hash covers the finding, and not this page."),
  );
}

/** @param {Source} source @param {number} index */
function sourceItem(source, index) {
  const { damage, provenance, redactions = [], chain_of_custody: custody = [] } = source;
  const problems = provenance?.problems ?? [];
  const state = damage ? "damaged" : problems.length > 0 ? "in doubt" : "intact";
  const backing = tally([
    [provenance?.anchored, "anchored"],
    [provenance?.attested, "attested"],
    [provenance?.corroborated, "held by both parties"],
  ]);
  const steps = lines(custody, (step) => [
    `${words(step.action)} by `,
    el("bdi.who", step.custodian),
    `, ${moment(step.received)}`,
    el("code", step.integrity_hash),
  ]);
  const withheld = lines(redactions, (redaction) => [
    `Step ${redaction.segment_id}: `,
    el("bdi", redaction.justification),
    el("code", redaction.unredacted_hash),
  ]);
  return el(
    "li.source",
    el(
      "h3",
      `Log ${index} `,
      el("span.where", source.format),
      " ",
      el(`span.tag.${state === "intact" ? "sound" : "failed"}`, state),
    ),
    facts("dl.facts", [
      [
        "Records",
        number(source.records) + (source.unreadable > 0 ? `, and ${number(source.unreadable)} unreadable` : ""),
      ],
      ["Damage", damage && el("bdi.problem", damage)],
      ["Problems", lines(problems, (text) => [el("bdi.problem", text)])],
      ["Warnings", lines(source.warnings, (text) => [el("bdi", text)])],
      ["Backing", provenance && (backing || "None: it is its owner's word")],
      ["Digest", el("code", source.digest)],
      ["Custody", steps],
      [counted(redactions.length, "redaction"), withheld],
    ]),
  );
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Child[]} render
 */
const lines = (items, render) =>
  items.length > 0 && addSome(el("ul.lines"), items, 5, (item) => el("li", ...render(item)));

/** @param {[number | undefined, string][]} counts */
const tally = (counts) => counts.flatMap(([count, label]) => (count ? `${number(count)} ${label}` : [])).join(", ");
