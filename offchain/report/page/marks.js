// The small signs that every section uses for an event.

import { el } from "./dom.js";
import { stepName } from "./format.js";

/** @type {[Kind, string][]} */
export const KINDS = [
  ["suspect", "Suspects"],
  ["failed", "Failures"],
  ["gap", "Gaps"],
  ["contradiction", "Contradictions"],
  ["unverified", "Unverified"],
  ["redacted", "Redacted"],
];

/** @param {number} rank */
export const rankBadge = (rank) => el(rank === 1 ? "span.rank.first" : "span.rank", String(rank));

/** @param {Note} note */
export const noteTag = (note) => el(`bdi.tag.${note.kind ?? "other"}`, note.text);

/** @param {Entry} entry */
export const tagsOf = (entry, notes = entry.notes) => [
  entry.rank > 0 && el("span.tag.suspect", `suspect ${entry.rank}`),
  ...notes.map(noteTag),
];

/**
 * A button that shows the entry on the timeline.
 * @param {Model} model
 * @param {Entry} entry
 */
export function entryLink(model, entry, text = stepName(model, entry)) {
  const link = el("button.link", text);
  link.dataset.entry = String(entry.index);
  return link;
}

/** @param {number} share */
export function meter(share) {
  const filled = el("span");
  filled.style.width = `${share * 100}%`;
  return el("span.meter", filled);
}
