// Opens a finding's page from a file, as its reader would. `report_page` must be on the PATH.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export async function startBrowser() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const folder = mkdtempSync(join(tmpdir(), "assize-report-"));
  const [findingFile, quotesFile, pageFile] = ["finding.json", "quotes.json", "page.html"].map((it) =>
    join(folder, it),
  );
  return {
    /**
     * @param {object} finding
     * @param {import("playwright-core").BrowserContextOptions & {quotes?: Quote[]}} options
     */
    async open(finding, { quotes = [], ...options } = {}) {
      writeFileSync(findingFile, JSON.stringify(finding));
      writeFileSync(quotesFile, JSON.stringify(quotes));
      writeFileSync(pageFile, execFileSync("report_page", [findingFile, quotesFile], { maxBuffer: Infinity }));
      const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: true, ...options });
      /** @type {string[]} errors, breaches of the page's policy, and requests for anything but the page */
      const trouble = [];
      page.on("pageerror", (error) => trouble.push(error.message));
      page.on("console", (message) => trouble.push(message.text()));
      page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
      await page.goto(pathToFileURL(pageFile).href, { timeout: 120_000 });
      return { page, trouble };
    },
    async stop() {
      await browser.close();
      rmSync(folder, { recursive: true });
    },
  };
}
