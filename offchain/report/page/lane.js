// One agent's lane. However many events it has, it draws at most one mark of a kind in a column.

import { el, visible } from "./dom.js";
import { number } from "./format.js";
import { rankBadge } from "./marks.js";
import { countWhile, isNotable } from "./model.js";

const COLUMNS = 1000;
const SVG = "http://www.w3.org/2000/svg";
/** Path commands from a column's top, in drawing order. A line of no length shows as its cap. */
const STROKES = {
  hidden: "m0 11v14",
  plain: "m0 11v14",
  redacted: "m0 11v14",
  unverified: "m0 11v14",
  gap: "v36",
  contradiction: "m0 18h0",
  failed: "m0 18h0",
};

/**
 * @typedef {object} Scene
 * @property {Axis} axis
 * @property {View} view
 * @property {Uint8Array} matches 1 at the index of each entry that passes the filter
 * @property {Entry | undefined} chosen
 */

/** @param {string} agent @param {Entry[]} entries @param {Scene} scene */
export function renderLane(agent, entries, { axis, view, matches, chosen }) {
  /** @param {Entry} entry */
  const across = (entry) => (axis.places[entry.index] - view.from) / view.width;
  /** @type {Record<string, Set<number>>} */
  const columns = Object.fromEntries(Object.keys(STROKES).map((kind) => [kind, new Set()]));
  const pins = [];
  const end = countWhile(entries, (entry) => across(entry) <= 1);
  for (let at = countWhile(entries, (entry) => across(entry) < 0); at < end; at++) {
    const entry = entries[at];
    const column = Math.round(across(entry) * COLUMNS);
    if (entry.rank > 0) pins.push(entry);
    if (!matches[entry.index]) columns.hidden.add(column);
    else if (!isNotable(entry)) columns.plain.add(column);
    else entry.notes.forEach(({ kind }) => kind && columns[kind].add(column));
  }
  const isChosen = agent === chosen?.agent;
  const label = el("span.label", el("bdi", agent), el("small", number(entries.length)));
  label.title = visible(agent);
  const track = el(
    "div.track",
    drawing(columns),
    chosen && placed(el(isChosen ? "span.cursor.own" : "span.cursor"), across(chosen)),
    ...pins.sort((a, b) => b.rank - a.rank).map((entry) => placed(rankBadge(entry.rank), across(entry))),
  );
  return el(isChosen ? "div.lane.chosen" : "div.lane", label, track);
}

/**
 * @param {HTMLElement} element
 * @param {number} share of the way across a track
 */
export function placed(element, share) {
  element.style.left = `${share * 100}%`;
  return share >= 0 && share <= 1 && element;
}

/** @param {Record<string, Set<number>>} columns */
function drawing(columns) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${COLUMNS} 36`);
  svg.setAttribute("preserveAspectRatio", "none");
  for (const [kind, stroke] of Object.entries(STROKES).filter(([kind]) => columns[kind].size > 0)) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", kind);
    path.setAttribute("d", Array.from(columns[kind], (column) => `M${column} 0${stroke}`).join(""));
  }
  return svg;
}
