// All that the finding says of one event.

import { add, byId, el, facts, visible } from "./dom.js";
import { exactly, number, percent, stepName, words } from "./format.js";
import { noteTag } from "./marks.js";

/** Laying out more than this at once would stall the page. */
const QUOTED_AT_ONCE = 20_000;

/** @param {Model} model @param {Entry} entry */
export function showDetail(model, entry) {
  const { suspects, causal_indicators: indicators, evidence_summary: evidence } = model.finding;
  const charges = suspects.map(
    (suspect, index) =>
      model.accused[index] === entry &&
      el(
        "p.remark.suspect",
        el("b", `Suspect ${index + 1}, ${percent(suspect.confidence)}`),
        el("bdi", suspect.reason),
      ),
  );
  const flags = indicators.automated_flags
    .filter((flag) => entry.ids.some((id) => flag.evidence_ids.includes(id)))
    .map((flag) => el("p.remark", el("b", words(flag.indicator_type)), el("bdi", flag.description)));
  const pane = byId("detail");
  pane.replaceChildren();
  pane.scrollTop = 0;
  add(
    pane,
    el(
      "small",
      `${words(stepName(model, entry))} · event ${number(entry.index + 1)} of ${number(model.entries.length)}`,
    ),
    el("h3", el("bdi", entry.action)),
    el("p", ...entry.notes.map(noteTag)),
    ...charges,
    quotation("Input", entry.quote?.input),
    quotation("Output", entry.quote?.output),
    facts("dl.facts", [
      ["Agent", el("bdi", entry.agent)],
      ["Recorded", entry.recorded ? exactly(entry.recorded) : "No time"],
      ["Corrected", entry.corrected && el("span.corrected", exactly(entry.corrected))],
      ["Log", `${entry.source}, ${evidence.sources[entry.source].format}`],
      ["Weight", `${entry.confidence} of 1, by its provenance`],
      ["Evidence", el("code", entry.ids.join(" "))],
    ]),
    ...flags,
  );
}

/** @param {string} title @param {string | null | undefined} text */
function quotation(title, text) {
  if (!text) return null;
  const [block, more] = [el("pre"), el("button.link", "Show more")];
  let shown = 0;
  const extend = () => {
    const end = shown + Math.max(shown, QUOTED_AT_ONCE);
    block.textContent = visible(text.slice(0, end), "\n\r\t");
    shown = end;
    more.hidden = shown >= text.length;
  };
  more.onclick = extend;
  extend();
  return el("div.quote", el("small", `${title}, from the log`), block, more);
}
