// Reads the data, fills in each section, and keeps lanes, list and detail in step.

import { showDetail } from "./detail.js";
import { byId } from "./dom.js";
import { showEvidence } from "./evidence.js";
import { createFilter } from "./filter.js";
import { counted, number } from "./format.js";
import { createList } from "./list.js";
import { readModel } from "./model.js";
import { showIndicators, showKeyEvents, showRecommendations, showSuspects } from "./summary.js";
import { createTimeline } from "./timeline.js";
import { showVerdict } from "./verdict.js";

/** @param {Model} model */
function explore(model) {
  const timeline = createTimeline(model, choose);
  const list = createList(model, choose);
  /** @type {Entry | undefined} */
  let chosen = model.entries.find((entry) => entry.rank === 1) ?? model.entries[0];
  const filter = createFilter(model, (entries) => {
    const agents = timeline.show(entries);
    list.show(entries);
    const part = entries.length < model.entries.length ? `${number(entries.length)} of ` : "";
    byId("count").textContent = `${part}${counted(model.entries.length, "event")}, ${counted(agents, "agent")}`;
    if (entries.length > 0) choose(chosen && list.has(chosen) ? chosen : entries[0]);
    else byId("detail").replaceChildren();
  });

  /** @param {Entry} entry */
  function choose(entry) {
    chosen = entry;
    if (!list.has(entry)) return filter.clear();
    timeline.mark(entry);
    list.mark(entry);
    showDetail(model, entry);
  }

  addEventListener("click", ({ target }) => {
    const index = target instanceof HTMLElement ? target.dataset.entry : undefined;
    if (index === undefined) return;
    choose(model.entries[Number(index)]);
    byId("explorer").scrollIntoView();
    byId("detail").scrollIntoView({ block: "nearest" });
    byId("events").focus({ preventScroll: true });
  });
  filter.clear();
}

function start() {
  /** @type {Data} */
  const data = JSON.parse(byId("data").textContent ?? "");
  byId("data").remove();
  const model = readModel(data);
  byId("content-warning").hidden = data.quotes.length === 0;
  for (const show of [showVerdict, showSuspects, showKeyEvents, showIndicators, showRecommendations, showEvidence]) {
    show(model);
  }
  byId("waiting").remove();
  byId("main").hidden = false;
  explore(model);
  // Paper has no buttons.
  addEventListener("beforeprint", () => {
    document.querySelectorAll("button.more").forEach((button) => /** @type {HTMLElement} */ (button).click());
  });
}

start();
