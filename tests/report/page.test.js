// The report as its reader meets it, in Chromium.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startBrowser } from "./browser.js";
import { investigate, longRun, troubledRun } from "./findings.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await startBrowser();
after(browser.stop);

/** @typedef {Parameters<typeof browser.open>[1]} Options */

/**
 * Opens a finding for one test, which also fails on any error, request or breach of the page's policy.
 * @param {import("node:test").TestContext} context
 * @param {object} finding
 * @param {Options} [options]
 */
async function open(context, finding, options) {
  const { page, trouble } = await browser.open(finding, options);
  context.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  return page;
}

/** @param {Page} page @param {string} selector */
const text = async (page, selector) => (await page.locator(selector).allTextContents()).join("|");

/** @param {Page} page */
const chosenStep = (page) => text(page, "[aria-selected=true] .step");

/** @param {Page} page @param {string} selector */
async function middle(page, selector) {
  const box = await page.locator(selector).first().boundingBox();
  assert(box, `${selector} is not shown`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test("a failed run is told in a sentence, with its suspects, lanes and hash", async (context) => {
  const finding = investigate();
  const page = await open(context, finding);
  assert.equal(await text(page, "h1"), "The run failed, and the evidence points to research-agent at step 6.");
  assert.equal(await text(page, ".accused p"), finding.suspects.map((it) => it.reason).join("|"));
  assert.equal(await text(page, "#lanes .label bdi"), "research-agent|writer-agent|coordinator");
  assert.equal(await text(page, "#lanes .chosen .rank.first"), "1");
  assert.equal(await chosenStep(page), "6");
  assert.equal(await page.locator(".story > li").count(), finding.assessment.key_events.length);
  assert((await text(page, "footer")).includes(finding.finding_hash));
  assert.equal(await page.locator(".banner:visible").count(), 0);
});

test("the sentence claims no more than the finding does", async (context) => {
  const failed = investigate();
  /** @param {object} change @param {object} [rest] */
  const assessed = (change, rest) => ({ ...failed, assessment: { ...failed.assessment, ...change }, ...rest });
  const unsure = { causal_analysis: { proximate_cause: null } };
  /** @type {[object, RegExp][]} */
  const cases = [
    [investigate("clean-run.otlp.json"), /^No failure was recorded, and no agent is suspected\.$/],
    [assessed({ outcome: "clean" }), /^No failure was recorded, but the evidence points to research-agent/],
    [assessed({}, unsure), /on weak evidence, the likeliest suspect is research-agent/],
    [assessed({ inconclusive: true }, unsure), /^The run failed, and the evidence .* is inconclusive\.$/],
    [assessed({}, { suspects: [], timeline: [] }), /^The run failed, but no step stands out/],
    [assessed({ preliminary: true }, { suspects: [] }), /^This finding is preliminary/],
  ];
  for (const [finding, sentence] of cases) assert.match(await text(await open(context, finding), "h1"), sentence);
});

test("a suspect is marked at its step, even if it cites the record before", async (context) => {
  const finding = investigate();
  finding.suspects[0].evidence_id = finding.timeline[5].evidence_ids[0];
  const page = await open(context, finding);
  assert.equal(await text(page, ".accused .link"), "step 6|step 12");
  assert.equal(await chosenStep(page), "6");
  assert.match(await text(page, "#detail"), /Suspect 1/);
});

test("text from a log stays text", async (context) => {
  for (const [name, shown = name] of [
    ["</script><img src=x onerror=alert(1)>"],
    ["<!--<script>"],
    ["\"'><svg onload=alert(1)> &lt; ${1} {style}"],
    ["__proto__"],
    ["\u202egnp.exe\u2066\u001b[2J\u2028", String.raw`\u{202e}gnp.exe\u{2066}\u{1b}[2J\u{2028}`],
  ]) {
    const finding = troubledRun(name);
    const quotes = [{ evidence_id: finding.suspects[0].evidence_id, input: name, output: null }];
    const page = await open(context, finding, { quotes });
    for (const selector of [
      "h1 .name",
      ".lead",
      "#lanes .chosen bdi",
      "[aria-selected=true] .who",
      "#detail h3",
      "pre",
    ]) {
      assert.equal(await text(page, selector), shown, selector);
    }
    assert((await page.title()).includes(shown));
    assert.doesNotMatch(await text(page, "main"), /[\u202e\u2066\u2028]/);
    assert.equal(await page.locator("img, [onload], [onerror], main script").count(), 0);
    await page.fill("#search", name);
    assert.match(await text(page, "#count"), /^2 of 13 events/);
  }
});

test("the policy stops any other script, style or request", async () => {
  const { page } = await browser.open(investigate());
  const breached = await page.evaluate(async () => {
    /** @type {(() => unknown)[]} */
    const attempts = [
      () => document.head.append(Object.assign(document.createElement("style"), { textContent: "p { color: red }" })),
      () => (new Image().src = "data:,"),
      () => fetch("data:,"),
      () => (document.createElement("script").text = "0"),
    ];
    const directives = [];
    for (const attempt of attempts) {
      const breach = new Promise((resolve) => {
        document.onsecuritypolicyviolation = (event) => resolve(event.effectiveDirective);
        setTimeout(resolve, 20_000);
      });
      await Promise.resolve().then(attempt).catch(String);
      directives.push(await breach);
    }
    return directives;
  });
  await page.close();
  assert.deepEqual(breached, ["style-src-elem", "img-src", "connect-src", "require-trusted-types-for"]);
});

test("log content is announced, shown and searched", async (context) => {
  const finding = investigate();
  const output = `line one\n${"x".repeat(30_000)} swordfish`;
  const page = await open(context, finding, {
    quotes: [{ evidence_id: finding.timeline[2].evidence_ids[0], input: null, output }],
  });
  assert.match(await text(page, ".banner:visible"), /This page holds log content/);
  await page.fill("#search", "SWORDFISH");
  assert.equal(await chosenStep(page), "2");
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await text(page, "pre"), output);
});

test("gaps, contradictions, damage, custody and redactions are all shown", async (context) => {
  const page = await open(context, troubledRun("odd"));
  assert.equal(await text(page, ".chip"), "Suspects 2|Failures 6|Gaps 1|Contradictions 1|Unverified 1|Redacted 1");
  for (const kind of ["gap", "contradiction", "unverified", "redacted"]) {
    assert.equal(await page.locator(`#lanes path.${kind}`).count(), 1, kind);
  }
  assert.match(await text(page, "#verdict .banner"), /1 log is damaged or in doubt/);
  await page.click(".chip.contradiction");
  assert.match(
    await text(page, "#detail"),
    /Recorded2 Mar 2026, 08:00:00.000001 UTCCorrected2 Mar 2026, 09:30:02.469 UTC/,
  );
  await page.getByRole("button", { name: "and 3 more" }).click();
  const evidence = await text(page, "#evidence");
  for (const part of ["7 not relevant", "9 anchored, 2 held", "Transmitted by odd, 3 Mar 2026", "Step 7: odd"]) {
    assert(evidence.includes(part), part);
  }
});

test("search and filters narrow lanes and list, and a citation undoes them", async (context) => {
  const finding = investigate();
  const page = await open(context, finding);
  for (const [query, steps] of [
    ["FETCH timeout", "6|7|8"],
    ["step 1", "1"],
    [finding.timeline[9].evidence_ids[0], "9"],
    [".*", ""],
    ["writer", "10|11|12"],
  ]) {
    await page.fill("#search", query);
    assert.equal(await text(page, "#events .step"), steps, query);
  }
  await page.click(".chip.failed");
  assert.equal(await text(page, "#events .step"), "10|12");
  assert.equal(await text(page, "#lanes .label bdi"), "writer-agent");
  await page.locator("#indicators").getByRole("button", { name: "step 7" }).first().click();
  assert.equal(await chosenStep(page), "7");
  assert.equal(await text(page, "#count"), "13 events, 3 agents");
});

test("a mark lies at its time, and follows zoom and drag", async (context) => {
  const page = await open(context, investigate());
  await page.locator("#lanes").scrollIntoViewIfNeeded();
  const badge = () => middle(page, "#lanes .rank.first");
  const [zero, ten] = [await middle(page, "#ticks :text('09:30:00')"), await middle(page, "#ticks :text('09:30:10')")];
  /** @param {number} seconds */
  const at = (seconds) => zero.x + ((ten.x - zero.x) * seconds) / 10;
  const start = await badge();
  assert(Math.abs(start.x - at(4.531)) < 1.5);
  await page.mouse.click(at(24), start.y);
  assert.equal(await chosenStep(page), "8");

  await page.mouse.move(start.x, start.y);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -50);
  await page.keyboard.up("Control");
  await page.locator("#lanes .rank:text('2')").waitFor({ state: "detached" });
  assert(Math.abs((await badge()).x - start.x) < 1.5);
  await page.mouse.down();
  await page.mouse.move(start.x - 40, start.y);
  await page.mouse.up();
  assert(Math.abs((await badge()).x - (start.x - 40)) < 1.5);
  assert.equal(await chosenStep(page), "8");
});

test("a transcript with no times is laid out by step", async (context) => {
  const finding = investigate();
  finding.timeline.forEach((entry) => (entry.timestamp = null));
  const page = await open(context, finding);
  assert.equal(await text(page, "#origin"), "Step");
  assert(Math.abs((await middle(page, "#lanes .rank.first")).x - (await middle(page, "#ticks :text-is('6')")).x) < 1.5);
  assert.equal(await page.locator("#axes:visible, .time:visible").count(), 0);
  assert.doesNotMatch(await text(page, "main"), /NaN|Invalid|undefined|null/);
});

test("one stray clock does not squeeze the run into a corner", async (context) => {
  const finding = investigate();
  finding.timeline[0].timestamp = "1970-01-01T00:00:00Z";
  const page = await open(context, finding);
  assert.equal(await text(page, "#axes [aria-pressed=true]"), "Order");
  await page.click("#by-time");
  assert.equal(await text(page, "#origin"), "1 Jan 1970, UTC");
});

test("the keyboard reaches a suspect, the list and the lanes", async (context) => {
  const page = await open(context, investigate());
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Enter", "Tab", "Tab", "Enter");
  assert.equal(await chosenStep(page), "12");
  await press("ArrowUp", "ArrowUp");
  assert.equal(await chosenStep(page), "10");
  await press("Home");
  assert.match(await text(page, "#detail h3"), /coordinator/);
  const ticks = await text(page, "#ticks span");
  await press("Shift+Tab", "+", "+", "ArrowRight");
  assert.notEqual(await text(page, "#ticks span"), ticks);
  await press("0");
  assert.equal(await text(page, "#ticks span"), ticks);
});

test("of 300,000 events and 5,000 agents only those on screen are drawn, and all can be reached", async (context) => {
  const page = await open(context, longRun(300_000, 5000));
  assert.equal(await chosenStep(page), "200000");
  assert.equal((await page.getAttribute("#overview path.failed", "d"))?.split("M").length, 1 + 300);
  await page.locator("#events").press("End");
  assert.equal(await text(page, "#lanes .chosen bdi"), "agent-4999");
  await page.locator("#events").scrollIntoViewIfNeeded();
  const { x, y } = await middle(page, "[aria-selected=true]");
  await page.mouse.click(x, y - 32);
  assert.equal(await chosenStep(page), "299998");
  await page.fill("#search", "agent-4321");
  assert.equal(await text(page, "#count"), "60 of 300,000 events, 1 agent");
  await page.fill("#search", "");
  assert((await page.locator("*").count()) < 1000);
});

test("it fits a phone, follows a dark screen, and prints dark on white", async (context) => {
  const page = await open(context, troubledRun("W".repeat(128)), {
    viewport: { width: 320, height: 640 },
    colorScheme: "dark",
  });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await paper(), "rgb(18, 21, 25)");
  await page.emulateMedia({ media: "print" });
  await page.pdf();
  assert.equal(await paper(), "rgb(255, 255, 255)");
  assert.equal(await page.locator("#search:visible, button.more").count(), 0);
  assert.equal(await page.locator("#lanes .rank:visible").count(), 2);
});
