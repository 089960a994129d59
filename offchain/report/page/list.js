// The list of events.

import { byId, el } from "./dom.js";
import { clock, shortStep } from "./format.js";
import { tagsOf } from "./marks.js";
import { countWhile, timeOf } from "./model.js";
import { virtualList } from "./virtual.js";

/** How much of a record's text could fit in its row. */
const OPENING = 200;

/** @param {Model} model @param {(entry: Entry) => void} choose */
export function createList(model, choose) {
  const box = byId("events");
  /** @type {Entry[]} */
  let shown = [];
  /** @type {Entry | undefined} */
  let chosen;

  const list = virtualList(box, (position) => {
    const entry = shown[position];
    const time = timeOf(entry);
    const notes = entry.notes.map(({ kind, text }) => ({ kind, text: kind ?? text }));
    const opening = (entry.quote?.output ?? entry.quote?.input)?.slice(0, OPENING).replace(/\s+/g, " ");
    const row = el(
      "div.row",
      el("span.step", shortStep(model, entry)),
      el(entry.corrected ? "span.time.corrected" : "span.time", time ? clock(time) : "none"),
      el("bdi.who", entry.agent),
      el("span.deed", el("bdi", entry.action), ...tagsOf(entry, notes), opening && el("bdi.opening", opening)),
    );
    Object.assign(row, {
      id: `event-${entry.index}`,
      role: "option",
      ariaSelected: String(entry === chosen),
      ariaPosInSet: String(position + 1),
      ariaSetSize: String(shown.length),
      onclick: () => choose(entry),
    });
    return row;
  });

  /** @param {Entry | undefined} entry */
  const positionOf = (entry) => {
    const position = countWhile(shown, (other) => other.index < (entry?.index ?? 0));
    return entry && shown[position] === entry ? position : -1;
  };

  box.onkeydown = (event) => {
    const page = list.rowsOnScreen() - 1;
    const move = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[
      event.key
    ];
    if (move === undefined || shown.length === 0) return;
    event.preventDefault();
    choose(shown[Math.max(0, Math.min(shown.length - 1, positionOf(chosen) + move))]);
  };
  byId("explorer").classList.toggle("timeless", !model.hasTimes);
  if (model.hasManyLogs) byId("step-heading").textContent = "Log:step";

  return {
    /** @param {Entry} entry */
    has: (entry) => positionOf(entry) >= 0,
    /** @param {Entry[]} entries */
    show(entries) {
      shown = entries;
      byId("no-events").hidden = shown.length > 0;
      list.reset(shown.length);
    },
    /** @param {Entry} entry */
    mark(entry) {
      chosen = entry;
      list.reveal(positionOf(entry));
      list.refresh();
      box.setAttribute("aria-activedescendant", `event-${entry.index}`);
    },
  };
}
