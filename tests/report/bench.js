// Prints how long large reports take to open and to respond, up to the next painted frame.

import { startBrowser } from "./browser.js";
import { longRun } from "./findings.js";

/** Runs in the page. Each figure is the median of nine, in milliseconds. */
async function measure() {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await painted();
  /** @type {Record<string, number>} */
  const times = { open: Math.round(performance.now()) };
  const [search, events, zoomIn, zoomOut] = ["search", "events", "zoom-in", "zoom-out"].map(
    (id) => /** @type {HTMLInputElement} */ (document.getElementById(id)),
  );
  events.scrollIntoView({ block: "end" });
  /** @type {Record<string, (round: number) => unknown>} */
  const actions = {
    zoom: (round) => (round % 2 ? zoomOut : zoomIn).click(),
    select: () => events.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown" })),
    scroll: (round) => (events.scrollTop = round * 100_000),
    search: (round) => Object.assign(search, { value: `tool_${round}` }).dispatchEvent(new Event("input")),
  };
  for (const [name, act] of Object.entries(actions)) {
    const samples = [];
    for (let round = 0; round < 9; round++) {
      const start = performance.now();
      act(round);
      await painted();
      samples.push(performance.now() - start);
    }
    times[name] = Math.round(samples.sort((a, b) => a - b)[4]);
  }
  return times;
}

const browser = await startBrowser();
const results = [];
for (const [events, agents] of [
  [100_000, 5],
  [100_000, 5000],
  [1_000_000, 5000],
]) {
  const { page } = await browser.open(longRun(events, agents));
  results.push({ events, agents, ...(await page.evaluate(measure)) });
  await page.close();
}
await browser.stop();
console.table(results);
