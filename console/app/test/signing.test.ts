// Keys, drafts and steps, when tabs close, wallets refuse and servers stop.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Agreement, Page as Listing } from "../src/gateway/views.ts";
import { address, button, card, dev, fill, newProfile, newTab, openAs, setUp, shows, take } from "./site.ts";
import { Wallet } from "./wallet.ts";

setUp();

const TERMS = { Description: "A glossary.", Provider: "bob", "Payment (ASZ)": "12.5" };

async function agreementsOf(party: string): Promise<Agreement[]> {
  return (await dev.as<Listing<Agreement>>("alice", `/agreements?party=${party}`)).items;
}

async function signIn(wallet: Wallet): Promise<Page> {
  const profile = await newProfile();
  await wallet.install(profile);
  const page = await newTab(profile, "/account");
  await button(page, "Connect a wallet").click();
  await page.getByRole("button", { name: "Use Wanda" }).click();
  return page;
}

test("a draft and then a vote survive a closed tab", async () => {
  const id = await dev.investigated();
  const [arbitrator, ...others] = await dev.contested(id);
  let page = await openAs(arbitrator, `/cases/${id}`);
  const reopen = async () => {
    await page.close();
    page = await newTab(page.context(), `/cases/${id}`);
  };
  await fill(page, "Commit your vote", { Split: true, "Award (ASZ)": "123", Reasons: "Half a thought" });
  await reopen();
  assert.equal(await page.getByLabel("Reasons").inputValue(), "Half a thought");
  await take(page, "Commit your vote", { "Respondent's fault (%)": "55" });
  await page.close();

  for (const seat of others) {
    await dev.as(seat, `/cases/${id}/vote`, { vote: "for_respondent", respondent_fault: 0, reasons: "No." });
  }
  await reopen();
  await take(page, "Reveal your vote");
  await shows(card(page, "Panel").getByRole("listitem"), new RegExp(`${arbitrator}\\D*Split\\s*123 ASZ, 55% fault`));
});

test("the token leaves the address bar, and a wrong one opens nothing", async () => {
  const profile = await newProfile();
  const page = await newTab(profile, `token=${"0".repeat(48)}`);
  await page.getByRole("link", { name: "Sign in" }).click();
  await shows(page.locator("main"), "open the console's address as assize dev printed it");
  await page.goto(address(`token=${dev.addresses.token}`));
  await page.getByLabel("Act as").waitFor();
  assert.equal(page.url(), address("/cases"));
});

test("a wallet registers, acts, and needs its papers key in another browser", async () => {
  const wallet = new Wallet();
  execFileSync("assize", ["account", "transfer", wallet.address, "1000", "--as", "dave", ...dev.options]);
  const page = await signIn(wallet);
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Download the key").click()]);
  const papersKey = readFileSync(await saved.path(), "utf8");
  assert.equal(await button(page, "Register").count(), 0);
  await page.getByLabel("I have saved my papers key").check();
  await take(page, "Register");

  await page.goto(address("/propose"));
  wallet.isRefusing = true;
  await button(await fill(page, "Propose", TERMS), "Propose").click();
  await shows(page.getByRole("alert"), "Cancelled");
  wallet.isRefusing = false;
  await take(page, "Propose");
  const [agreement, ...more] = await agreementsOf(wallet.address);
  assert.deepEqual([agreement.payment, more], ["12.5", []]);

  const elsewhere = await signIn(wallet);
  const key = elsewhere.getByLabel("Your papers key");
  await key.fill(`0x${"1".repeat(64)}`);
  await key.press("Enter");
  await shows(elsewhere.getByRole("alert"), "not the papers key");
  await key.fill(papersKey.toUpperCase());
  await key.press("Enter");
  await button(elsewhere, "Sign out and forget the key").waitFor();
  await elsewhere.goto(address(`/agreements/${agreement.id}`));
  await shows(card(elsewhere, "The work"), TERMS.Description);

  await elsewhere.goto(address("/account"));
  await button(elsewhere, "Sign out and forget the key").click();
  assert.ok(!JSON.stringify(await elsewhere.context().storageState()).includes(papersKey.trim()));
});

test("a call that no step uses never reaches the wallet", async () => {
  const wallet = new Wallet();
  const page = await signIn(wallet);
  await page.getByLabel("I have saved my papers key").check();
  const calls = {
    "System.remark": "0x000000",
    "Balances.transfer_allow_death": `0x030000${"11".repeat(32)}04`,
    "Sudo.sudo": "0x0500000000",
  };
  for (const [name, call] of Object.entries(calls)) {
    await page.route("**/account/register", (it) =>
      it.fulfill({ status: 202, json: { signature_request: "1", call } }),
    );
    await button(page, "Register").click();
    await shows(page.getByRole("alert"), `sign ${name}, which no step uses`);
  }
  assert.deepEqual(wallet.asked, []);
});

test("a step whose answer was lost is taken once when it is sent again", async () => {
  const page = await openAs("dave", "/propose");
  await page.route("**/signatures/*", (it) => it.fetch().then(() => it.abort()), { times: 1 });
  await button(await fill(page, "Propose", TERMS), "Propose").click();
  await shows(page.getByRole("alert"), "The gateway does not answer");
  await page.reload();
  await take(page, "Propose");
  const [agreement, ...more] = await agreementsOf("dave");
  assert.deepEqual(more, []);
  await shows(page.locator("h1"), `Agreement ${agreement.id}`);
});

test("a step keeps its key through a file chosen again, a busy gateway and a failing one", async () => {
  const terms = { description: "A list.", provider: "bob", payment: "5" };
  const agreement = `/agreements/${(await dev.as("alice", "/templates/general/agreements", terms)).id}`;
  await dev.as("bob", `${agreement}/sign`, {});
  await dev.as("alice", `${agreement}/fund`, {});
  const page = await openAs("bob", agreement);
  const keys: string[] = [];
  const tries = [
    [429, "too many", "A"],
    [500, "broken", "A"],
    [409, "still running", "A"],
    [503, "away", "B"],
    [409, "too late", "A"],
    [503, "away", "A"],
  ] as const;
  for (const [status, detail, text] of tries) {
    await page.route("**/deliver", (it) => {
      keys.push(it.request().headers()["idempotency-key"]);
      return it.fulfill({ status, json: { detail } });
    });
    const form = await fill(page, "Deliver", {});
    const file = { name: "work.txt", mimeType: "text/plain", buffer: Buffer.from(text) };
    await form.locator("input[type=file]").first().setInputFiles(file);
    await button(form, "Deliver").click();
    await shows(page.getByRole("alert"), detail);
    await page.reload();
  }
  assert.deepEqual(
    keys.map((key) => keys.indexOf(key)),
    [0, 0, 0, 3, 0, 5],
  );
});

test("a key made before the account registered elsewhere is not offered as its backup", async () => {
  const wallet = new Wallet();
  execFileSync("assize", ["account", "transfer", wallet.address, "1000", "--as", "dave", ...dev.options]);
  const page = await signIn(wallet);
  await button(page, "Download the key").waitFor();
  const elsewhere = await signIn(wallet);
  await elsewhere.getByLabel("I have saved my papers key").check();
  const papersKey = await card(elsewhere, "Papers key").locator("code").first().textContent();
  await take(elsewhere, "Register");
  const key = page.getByLabel("Your papers key");
  await key.fill(papersKey!);
  assert.equal(await button(page, "Download the key").count(), 0);
  await key.press("Enter");
  await shows(card(page, "Papers key"), papersKey!);
});

test("signing out in one tab signs out the others", async () => {
  const wallet = new Wallet();
  execFileSync("assize", ["account", "transfer", wallet.address, "1000", "--as", "dave", ...dev.options]);
  const page = await signIn(wallet);
  await page.getByLabel("I have saved my papers key").check();
  await take(page, "Register");
  const other = await newTab(page.context(), "/account");
  await button(other, "Download the key").waitFor();
  await button(page, "Sign out and forget the key").click();
  await shows(other.locator("h1"), "Sign in");
  assert.ok(!JSON.stringify(await page.context().storageState()).includes(wallet.address));
});

test("typing outlasts new blocks and a restart of the node and gateway", async () => {
  const id = await dev.investigated();
  await dev.as("alice", `/cases/${id}/claim`, {});
  const page = await openAs("bob", `/cases/${id}`);
  await fill(page, "Respond", { Statement: "The score" });
  await dev.as("alice", `/cases/${id}/offers`, { terms: "Pay some.", award: "77" });
  await shows(card(page, "Offer 1"), "77 ASZ");
  await page.keyboard.type(" should");
  await dev.stop();
  await shows(page.locator("header"), "Offline");
  await dev.start();
  await shows(page.locator("header"), /Block \d+/);
  await page.keyboard.type(" stand.");
  await take(page, "Respond");
  await shows(card(page, "Papers"), "The score should stand.");
});
