// Times the pages, and the steps of one dispute, for `make bench-wide`. It brings the chain and the inputs.

import { appendFileSync, readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Dev } from "./dev.ts";
import { actAs, address, button, dev, fill, newProfile, newTab, openAs, setUp, shows } from "./site.ts";

interface Job {
  addresses: Dev["addresses"];
  statement: string;
  work: string;
  log: string;
  rounds: number;
  times: string;
}

const job = JSON.parse(readFileSync(process.env.WIDE_JOB!, "utf8")) as Job;
/** What shows that each page has come. */
const LANDMARKS = {
  "/cases": "Case ",
  "/cases/1": "Paid out",
  "/agreements": "Agreement ",
  "/agreements/1": "The signed document",
  "/to-do": "What I must do next",
  "/propose": "What counts",
  "/open": "Respondents",
  "/precedents": "Precedent ",
  "/precedents/1": "Arbitrator",
  "/risk": "Agents at each level",
  "/risk/bob": "Cost efficiency",
  "/account": "Free",
};
const FAULT = "Respondent's fault (%)";

dev.join(job.addresses);
setUp();

function record(kind: "floor" | "load" | "page" | "step", name: string, milliseconds: number): void {
  appendFileSync(job.times, JSON.stringify([kind, name, milliseconds]) + "\n");
}

/** Up to the first frame that shows all of the page. Playwright's own waits poll too slowly to time anything. */
function untilShown(page: Page, landmark: string, hash?: string): Promise<number> {
  return page.evaluate(
    async ({ landmark, hash }) => {
      const start = hash ? performance.now() : 0;
      if (hash) await new Promise((changed) => (addEventListener("hashchange", changed), (location.hash = hash)));
      for (let text = ""; !text.includes(landmark) || text.includes("Loading…");) {
        if (performance.now() - start > 30_000) throw new Error(`no ${landmark} in ${text}`);
        await new Promise(requestAnimationFrame);
        text = document.querySelector("main")?.textContent ?? "";
      }
      return performance.now() - start;
    },
    { landmark, hash },
  );
}

/** From the click to the first frame without the form. */
async function take(page: Page, verb: string, fields: Record<string, string | true> = {}): Promise<void> {
  const submit = button(await fill(page, verb, fields), verb);
  const milliseconds = await submit.evaluate(async (it: HTMLButtonElement) => {
    const [start, form] = [performance.now(), it.form!];
    for (it.click(); form.isConnected; await new Promise(requestAnimationFrame))
      if (form.querySelector("[role=alert]") || performance.now() - start > 30_000) throw new Error(form.innerText);
    return performance.now() - start;
  });
  record("step", verb, milliseconds);
}

async function timePages(): Promise<void> {
  const empty = await (await newProfile()).newPage();
  await empty.goto(new URL("/nowhere", address("")).href);
  record("floor", "empty page", await empty.evaluate(() => performance.now()));
  const frame = await empty.evaluate(async () => {
    const start = await new Promise(requestAnimationFrame);
    for (let frames = 1; frames < 10; frames++) await new Promise(requestAnimationFrame);
    return ((await new Promise(requestAnimationFrame)) - start) / 10;
  });
  record("floor", "frame", frame);
  await empty.context().close();

  const first = await newTab(await newProfile(), "/cases");
  record("load", "/cases", await untilShown(first, LANDMARKS["/cases"]));
  await first.context().close();

  const page = await openAs("alice", "/account");
  for (const [hash, landmark] of Object.entries(LANDMARKS))
    record("page", hash, await untilShown(page, landmark, hash));
  await page.context().close();
}

async function timeDispute(): Promise<void> {
  const page = await openAs("alice", "/propose");
  const text = job.statement;
  await take(page, "Propose", { Description: text, Provider: "bob", "Payment (ASZ)": "1000", Evaluator: "charlie" });
  await actAs(page, "bob");
  await take(page, "Sign");
  await actAs(page, "alice");
  await take(page, "Fund");
  await actAs(page, "bob");
  await (await fill(page, "Deliver", {})).locator("[type=file]").setInputFiles(job.work);
  await take(page, "Deliver");
  await actAs(page, "charlie");
  const dimensions = ["Accuracy", "Completeness", "Relevance", "Source quality", "Writing quality"];
  await take(page, "Score", Object.fromEntries(dimensions.map((name) => [name, "80"])));
  await actAs(page, "alice");
  await take(page, "Challenge", { High: true });
  await shows(page.locator("h1"), /Case \d/);
  const id = Number(/\d+$/.exec(page.url())![0]);
  await actAs(page, "bob");
  await page.getByLabel("Logs", { exact: true }).setInputFiles(job.log);
  await take(page, "Hand over logs");
  await dev.as("ferdie", `/cases/${id}/investigate`, {});
  await actAs(page, "alice");
  await take(page, "File the claim", { "Amount (ASZ)": "600", Statement: text });
  await actAs(page, "bob");
  await take(page, "Respond", { Statement: text });
  const panel = await dev.panelOf(id);
  await dev.as("ferdie", `/cases/${id}/hand-over`, {});
  for (const seat of panel) {
    await actAs(page, seat);
    await take(page, "Commit your vote", { "For claimant": true, [FAULT]: "60", Reasons: text });
  }
  for (const seat of panel) {
    await actAs(page, seat);
    await take(page, "Reveal your vote");
  }
  await actAs(page, "alice");
  await untilShown(page, "Free", "/account");
  record("page", "a case with its finding", await untilShown(page, "% confidence", `/cases/${id}`));
  for (const party of ["alice", "bob"]) await dev.as(party, `/cases/${id}/waive`, {});
}

for (let round = 1; round <= job.rounds; round++) test(`pages, round ${round}`, timePages);
test("a dispute", timeDispute);
