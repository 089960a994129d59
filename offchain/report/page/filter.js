// The search box and the buttons that narrow both the lanes and the list.

import { add, byId, el } from "./dom.js";
import { number } from "./format.js";
import { KINDS } from "./marks.js";
import { isOfKind } from "./model.js";

/** A shorter word would turn up in ids by chance. */
const SHORTEST_ID = 8;

/** @param {Model} model @param {(entries: Entry[]) => void} show */
export function createFilter({ entries }, show) {
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  /** @type {Map<Kind, HTMLElement>} */
  const buttons = new Map();

  function apply() {
    const kinds = [...buttons].filter(([, button]) => button.ariaPressed === "true").map(([kind]) => kind);
    const tests = (search.value.match(/step\s+\d+\b|\S+/gi) ?? []).map(testFor);
    if (kinds.length > 0) tests.unshift((entry) => kinds.some((kind) => isOfKind(entry, kind)));
    show(tests.reduce((left, test) => left.filter(test), entries));
  }

  for (const [kind, label] of KINDS) {
    const count = entries.filter((entry) => isOfKind(entry, kind)).length;
    if (count === 0) continue;
    const button = el(`button.chip.${kind}`, `${label} `, el("b", number(count)));
    button.onclick = () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      apply();
    };
    buttons.set(kind, button);
    add(byId("kinds"), button);
    add(byId("legend"), el(`span.key.${kind}`, label));
  }
  search.oninput = apply;

  return {
    clear() {
      search.value = "";
      buttons.forEach((button) => (button.ariaPressed = "false"));
      apply();
    },
  };
}

/**
 * @param {string} term
 * @returns {(entry: Entry) => boolean}
 */
function testFor(term) {
  const step = /^step\s+(\d+)$/i.exec(term);
  if (step) return (entry) => entry.step === Number(step[1]);
  const pattern = new RegExp(term.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "iu");
  /** @param {string | null | undefined} text */
  const has = (text) => pattern.test(text ?? "");
  return ({ agent, action, notes, ids, quote }) =>
    has(agent) ||
    has(action) ||
    notes.some((note) => has(note.text)) ||
    (term.length >= SHORTEST_ID && ids.some(has)) ||
    (quote !== undefined && (has(quote.input) || has(quote.output)));
}
