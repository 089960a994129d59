// The console in Chromium, on a dev chain of its own. It is the one that `assize dev` serves, or else the build
// in the folder CONSOLE_BUILD, which saves building the Rust.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";
import { preview, type PreviewServer } from "vite";
import { proxyTo } from "../vite.config.ts";
import { Dev } from "./dev.ts";

const PATIENCE_MS = 30_000;

export const dev = new Dev();
let browser: Browser | undefined;
let server: PreviewServer | undefined;
/** Uncaught errors, dialogs, and breaches of the page's policy. */
let trouble: string[] = [];

/** Starts the chain and the browser for a file's tests, and then prepares what they share. */
export function setUp(prepare?: () => Promise<void>): void {
  before(async () => {
    await dev.start();
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
    const outDir = process.env.CONSOLE_BUILD;
    const options = { host: "127.0.0.1", port: 0, proxy: proxyTo(dev.addresses.rest) };
    if (outDir) server = await preview({ configFile: false, logLevel: "silent", build: { outDir }, preview: options });
    await prepare?.();
  });
}

afterEach(async () => {
  await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
  const found = trouble;
  trouble = [];
  assert.deepEqual(found, []);
});

after(() => Promise.all([browser?.close(), server?.close(), dev.remove()]));

export function address(hash: string): string {
  return new URL(`/#${hash}`, server?.resolvedUrls?.local[0] ?? dev.addresses.console).href;
}

/** A browser profile that has never seen the console. */
export async function newProfile(options: BrowserContextOptions = {}): Promise<BrowserContext> {
  const profile = await browser!.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  profile.setDefaultTimeout(PATIENCE_MS);
  profile.on("weberror", (it) => trouble.push(it.error().stack ?? it.error().message));
  profile.on("console", (it) => /Content Security Policy/i.test(it.text()) && trouble.push(it.text()));
  profile.on("dialog", (it) => {
    trouble.push(`dialog: ${it.message()}`);
    void it.dismiss();
  });
  return profile;
}

export async function newTab(profile: BrowserContext, hash: string): Promise<Page> {
  const page = await profile.newPage();
  await page.goto(address(hash));
  return page;
}

/** Opens the address that `assize dev` prints, and goes on to a page as a dev account. */
export async function openAs(name: string, hash: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await newTab(await newProfile(options), new URL(dev.addresses.console).hash.slice(1));
  await actAs(page, name);
  await page.goto(address(hash));
  return page;
}

export async function actAs(page: Page, name: string): Promise<void> {
  await page.getByLabel("Act as").selectOption({ label: name });
}

export function card(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function button(scope: Page | Locator, name: string): Locator {
  return scope.getByRole("button", { name, exact: true });
}

/** Waits until `scope` has this text. */
export async function shows(scope: Locator, text: string | RegExp): Promise<void> {
  await scope
    .filter({ hasText: text })
    .first()
    .waitFor()
    .catch(async () => assert.fail(`no ${text} in:\n${await scope.page().locator("main").innerText()}`));
}

/** Fills in a step's form by its labels. `true` ticks a box or a radio button. */
export async function fill(page: Page, verb: string, fields: Record<string, string | true>): Promise<Locator> {
  const form = page.getByRole("form", { name: verb, exact: true });
  await shows(form, verb);
  for (const [label, value] of Object.entries(fields)) {
    const field = form.getByLabel(label, { exact: true });
    await (value === true ? field.check() : field.fill(value));
  }
  return form;
}

/** Takes a step, and waits until its form has gone. */
export async function take(page: Page, verb: string, fields: Record<string, string | true> = {}): Promise<void> {
  const form = await fill(page, verb, fields);
  await button(form, verb).click();
  const refusal = form.getByRole("alert");
  await form.filter({ hasNot: page.getByRole("alert") }).waitFor({ state: "detached" });
  assert.deepEqual(await refusal.allInnerTexts(), []);
}
