// Whole disputes, played through the pages.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Agreement } from "../src/gateway/views.ts";
import { example } from "./dev.ts";
import { actAs, button, card, dev, fill, openAs, setUp, shows, take } from "./site.ts";

setUp();

const FAULT = "Respondent's fault (%)";

async function follow(page: Page, link: string | RegExp): Promise<void> {
  await page.getByRole("link", { name: link }).first().click();
}

test("a dispute goes from proposal to payout", async () => {
  const page = await openAs("alice", "/agreements");
  await follow(page, "Propose an agreement");
  const terms = {
    Description: "A report on home batteries.",
    Provider: "bob",
    "Payment (ASZ)": "1000",
    Evaluator: "charlie",
  };
  await take(page, "Propose", terms);
  await shows(page.locator("h1"), "Agreement 1");
  await button(page, "bob").click();
  await shows(card(page, "The work"), terms.Description);
  await take(page, "Sign");
  await button(page, "alice").click();
  await take(page, "Fund");
  await button(page, "bob").click();
  await take(page, "Deliver", { "The work, as text": "The report." });
  await button(page, "charlie").click();
  const scores = {
    Accuracy: "88",
    Completeness: "80",
    Relevance: "90",
    "Source quality": "80",
    "Writing quality": "95",
  };
  await take(page, "Score", scores);
  await shows(card(page, "Release"), /75 or more\s*Scored 87\s*85%.*The score earns\s*850 ASZ/);

  await button(page, "alice").click();
  await take(page, "Challenge", { High: true });
  await shows(page.locator("h1"), "Case 1");
  await button(page, "bob").click();
  await page.getByLabel("Logs", { exact: true }).setInputFiles(example("failed-run.otlp.json"));
  await take(page, "Hand over logs");
  await button(page, "alice").click();
  await shows(card(page, "Finding"), /research-agent.*fetch_filing failed 3 times/);
  await shows(card(page, "Papers"), "Log from bob: not handed to you");
  await take(page, "File the claim", {
    "Amount (ASZ)": "600",
    Statement: "It rests on a failed run.",
    Tags: "batteries, timeout",
  });
  await button(page, "bob").click();
  await take(page, "Respond", { Statement: "The score should stand." });

  const panel = await dev.panelOf(1);
  for (const [place, arbitrator] of panel.entries()) {
    await button(page, arbitrator).click();
    await shows(card(page, "Papers"), /It rests on a failed run\..*The score should stand\./s);
    const award = 300 + 100 * place;
    const form = await fill(page, "Commit your vote", { Split: true, "Award (ASZ)": `${award}`, [FAULT]: "60" });
    // The respondent bears 60% of the fees of 8 too.
    await shows(form.getByRole("listitem"), new RegExp(`alice gets back\\D+${award + 4.8} ASZ`));
    await take(page, "Commit your vote", { Reasons: "A source timed out." });
  }
  assert.doesNotMatch(await card(page, "Panel").innerText(), /Split/);
  for (const arbitrator of panel) {
    await button(page, arbitrator).click();
    await take(page, "Reveal your vote");
  }
  await shows(card(page, "Ruling"), /Split.*400 ASZ.*60% respondent/);
  await shows(card(page, "Status"), /13d 23:5\d:\d\d left/);
  await button(page, "+1d").click();
  await shows(card(page, "Status"), /12d 23:5\d:\d\d left/);
  await button(page, "Skip to the deadline").click();
  await shows(card(page, "Money").getByRole("list", { name: "Paid out" }), /alice gets back\D+404\.8 ASZ/);
  await shows(card(page, "Timeline"), /Resolved.*Ruling issued.*Panel formed.*Claim filed.*Case opened/);

  await follow(page, "Agreement 1");
  await shows(card(page, "Release"), /Paid to provider\s*445\.2 ASZ\s*Paid to client\s*554\.8 ASZ/);
  const { paid } = await dev.as<Agreement>("alice", "/agreements/1/status");
  assert.deepEqual([paid.to_provider, paid.to_client], ["445.2", "554.8"]);
  await button(page, "alice").click();
  await button(page, "Rate…").click();
  const marks = ["Reliability", "Accuracy", "Latency", "Protocol compliance", "Cost efficiency"];
  const rating = await fill(page, "Rate", Object.fromEntries(marks.map((mark) => [mark, "70"])));
  const signed = page.waitForResponse(/signatures/);
  await button(rating, "Rate").click();
  assert.ok((await signed).ok());
  await button(page, "bob").click();
  await shows(card(page, "Your next step"), "Rate the other party");
  await follow(page, "Precedents");
  await page.getByLabel("Tags").fill("timeout, batteries");
  await button(page, "Search").click();
  await shows(page.getByRole("row"), /Precedent 1.*400 ASZ of 600 ASZ/);
  await follow(page, "Risk");
  await page.getByLabel("Agent", { exact: true }).fill("bob");
  await button(page, "Look up").click();
  await shows(card(page, "On the record"), /Case 1.*60%.*400 ASZ/);
});

test("a reviewer and, after an appeal, the adjudicator act from their lists", async () => {
  const id = await dev.investigated();
  const page = await openAs("alice", `/cases/${id}`);
  await button(page, "Ask for a review…").click();
  await take(page, "Ask for a review");
  await actAs(page, "reviewer");
  await follow(page, /^To do/);
  await page.getByText("Read the file").click();
  await shows(card(page, "Finding"), "research-agent");
  await take(page, "Sign the review", { Analysis: "It gave up too soon.", [FAULT]: "80", "Confidence (%)": "85" });
  await shows(page.locator("main"), "Nothing is due from reviewer.");

  const panel = await dev.contested(id);
  const ballot = { vote: "for_claimant", respondent_fault: 100, reasons: "As reviewed." };
  for (const seat of panel) await dev.as(seat, `/cases/${id}/vote`, ballot);
  for (const seat of panel) await dev.as(seat, `/cases/${id}/reveal`, {});
  await actAs(page, "bob");
  await button(card(page, `Case ${id}`), "Appeal…").click();
  await take(page, "Appeal");
  await actAs(page, "eve");
  await take(page, "Decide", { Split: true, "Award (ASZ)": "250.5", [FAULT]: "40", Reasons: "The source was down." });
  await follow(page, "Cases");
  await follow(page, `Case ${id}`);
  await shows(card(page, "Ruling"), /250\.5 ASZ.*Human escalation/);
  await shows(card(page, "Finding"), "puts 80% of the fault on the respondent");
  await shows(card(page, "Money"), /alice gets back\s*Payment\s*261\.7 ASZ/);
});

test("a conflict is opened, and settled by an offer", async () => {
  const page = await openAs("alice", "/open");
  await take(page, "Open a conflict", {
    Respondents: "dave",
    "Resource conflict": true,
    Statement: "The GPU is mine.",
  });
  await button(page, "dave").click();
  await take(page, "Acknowledge");
  await button(await fill(page, "Offer to settle", { Terms: "Mornings are yours." }), "Offer to settle").click();
  await shows(card(page, "Offer 1"), "dave");
  await button(page, "alice").click();
  await shows(card(page, "Papers"), "Mornings are yours.");
  await take(page, "Answer the offer", { Yes: true });
  await shows(card(page, "Timeline"), "Proposal accepted");
});

test("an agreement from a file is countered, and the docket pages and filters", async () => {
  const page = await openAs("dave", "/propose?from=file");
  const document = page.getByLabel("Document", { exact: true });
  await document.setInputFiles({ name: "notes.json", mimeType: "application/json", buffer: Buffer.from("{oops") });
  await button(await fill(page, "Propose", { Provider: "charlie" }), "Propose").click();
  await shows(page.getByRole("alert"), /JSON/);
  await document.setInputFiles(example("structural-agreement.json"));
  await take(page, "Propose");
  await button(page, "charlie").click();
  await button(page, "Counter-offer…").click();
  await take(page, "Counter-offer", { "Payment (ASZ)": "24" });
  await shows(card(page, "Terms"), /Payment\s*24 ASZ/);

  const mine = await page.locator("h1").innerText();
  const terms = { description: "More.", provider: "bob", payment: "1" };
  for (let made = 0; made < 25; made++) await dev.as("alice", "/templates/general/agreements", terms);
  await follow(page, "Agreements");
  const rows = page.locator("tbody tr");
  await rows.nth(24).waitFor();
  assert.equal(await rows.filter({ hasText: "charlie" }).count(), 0);
  await follow(page, "Older");
  await shows(rows, "charlie");
  await actAs(page, "dave");
  await follow(page, "Mine");
  await rows.nth(1).waitFor({ state: "detached" });
  assert.equal(await rows.getByRole("link").first().innerText(), mine);
});

test("a debt and a receipt can be read before they are paid and signed", async () => {
  const id = await dev.investigated();
  await dev.as("alice", `/cases/${id}/claim`, { amount: "1500" });
  await dev.as("bob", `/cases/${id}/response`, { response_type: "accept" });
  await dev.as("dave", "/receipts", { counterparty: "bob", document: { text: "Ten pages." } });
  const page = await openAs("bob", "/to-do");
  await shows(card(page, "Debt 1"), new RegExp(`You owe alice 50\\d ASZ from case ${id}`));
  await button(page, "Pay the debt…").click();
  await take(page, "Pay the debt");
  await shows(card(page, "Receipt 1"), "Ten pages.");
  await button(page, "Sign receipt…").click();
  await take(page, "Sign receipt");
});
