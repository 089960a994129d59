// Who can use the pages, and what other people's text can do to them.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import type { Locator, Page } from "playwright-core";
import { actAs, address, button, card, dev, newProfile, newTab, openAs, setUp, shows } from "./site.ts";

const HOSTILE = `<img src=x onerror=alert(1)><script>alert(2)</script></blockquote><a href="javascript:alert(3)">&amp; ${"W".repeat(300)}`;

/** Case 1 is closed, and case 2 is before these arbitrators. */
let panel: string[];

setUp(async () => {
  const judges = await dev.contested(await dev.investigated());
  for (const seat of judges)
    await dev.as(seat, "/cases/1/vote", { vote: "for_claimant", respondent_fault: 70, reasons: "So." });
  for (const seat of judges) await dev.as(seat, "/cases/1/reveal", {});
  for (const party of ["alice", "bob"]) await dev.as(party, "/cases/1/waive", {});
  panel = await dev.contested(await dev.investigated(HOSTILE), HOSTILE);
});

/** Shows each page in turn, with all that is folded away opened. */
async function onEveryPage(page: Page, check: (hash: string) => Promise<void>): Promise<void> {
  const landmarks = {
    "/cases": "Case 2",
    "/cases/2": "% confidence",
    "/to-do": "brought by",
    "/agreements": "Agreement 2",
    "/propose": "What counts",
    "/propose?from=file": "Document",
    "/open": "Respondents",
    "/precedents": "Precedent 1",
    "/precedents/1": "Arbitrator",
    "/risk": "Agents at each level",
    "/risk/bob": "Cost efficiency",
    "/account": "Free",
    "/cases/1": "Paid out",
    "/agreements/2": "The signed document",
  };
  for (const [hash, landmark] of Object.entries(landmarks)) {
    if (hash === "/cases/1") await actAs(page, "alice");
    await page.goto(address(hash));
    await shows(page.locator("main"), landmark);
    await page.locator("details").evaluateAll((all) => all.forEach((it) => it.setAttribute("open", "")));
    await page.getByText("Loading…").first().waitFor({ state: "detached" });
    await check(hash);
  }
}

async function seriousFaults(page: Page): Promise<string[]> {
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test("what a party wrote stays text", async () => {
  const page = await openAs(panel[0], "/cases/2");
  await card(page, "Papers").getByText("Deliverable").click();
  const quotes = card(page, "Papers").locator("blockquote");
  await quotes.nth(2).waitFor();
  assert.deepEqual((await quotes.allTextContents()).sort(), [HOSTILE, HOSTILE, `No: ${HOSTILE}`]);
  await actAs(page, "bob");
  await page.goto(address("/agreements/2"));
  await shows(card(page, "The work"), HOSTILE);
  assert.equal(await page.locator("main :is(img, script, [href^=javascript])").count(), 0);
});

test("the public sees a case, and none of its papers", async () => {
  const page = await newTab(await newProfile(), "/cases/1");
  await shows(card(page, "Ruling"), "600 ASZ");
  await shows(card(page, "Papers"), "Papers are private");
  await page.goto(address("/cases/99"));
  await shows(page.getByRole("alert"), /There is no .*case 99/);
});

test("in light on a desktop, axe finds no serious fault", async () => {
  const page = await openAs(panel[0], "/cases");
  await onEveryPage(page, async (hash) => assert.deepEqual(await seriousFaults(page), [], hash));
});

test("in dark on a small phone, it finds none either, and nothing scrolls sideways", async () => {
  const page = await openAs(panel[0], "/cases", { viewport: { width: 320, height: 640 }, colorScheme: "dark" });
  await onEveryPage(page, async (hash) => {
    assert.deepEqual(await seriousFaults(page), [], hash);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320, hash);
  });
});

test("an arbitrator finds its case and votes with the keyboard alone", async () => {
  const page = await openAs(panel[0], "/cases");
  const hasFocus = (target: Locator) => target.evaluate((it) => it === document.activeElement);
  const tabTo = async (target: Locator) => {
    for (let presses = 0; !(await hasFocus(target)); presses++) {
      assert.ok(presses < 40, "Tab never gets there");
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(page.getByRole("link", { name: "Case 2" }));
  await page.keyboard.press("Enter");
  await shows(page.locator("h1:focus"), "Case 2");
  await tabTo(page.getByLabel("For claimant"));
  for (const key of ["ArrowDown", "ArrowDown", "Tab"]) await page.keyboard.press(key);
  for (const text of ["200", "50", "By keyboard."]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
  assert.ok(await page.getByLabel("Split").isChecked());
  await tabTo(button(page, "Commit your vote"));
  await page.keyboard.press("Enter");
  await shows(card(page, "Panel"), "1 of 3 have committed");
  await shows(page.getByRole("status"), "Done: commit your vote.");
  assert.ok(await hasFocus(page.locator("h1")));
});
