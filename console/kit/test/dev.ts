// A real `assize dev`, which must be on the PATH, in a folder of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { connect, type Chain } from "../src/index.ts";

export const METADATA = new URL("../.papi/assize.scale", import.meta.url);

export interface Dev {
  url: string;
  chain: Chain;
  /** Runs a command on this chain, and gives what it prints. */
  assize: (...words: string[]) => string;
  stop: () => Promise<void>;
}

export async function startDev(): Promise<Dev> {
  const home = mkdtempSync(join(tmpdir(), "assize-kit-"));
  const dev = spawn("assize", ["dev", "--json", "--port=0", "--home", home], { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(dev, "exit");
  const early = exit.then(() => Promise.reject(new Error("assize dev stopped before it was ready")));
  const [ready] = (await Promise.race([once(createInterface(dev.stdout), "line"), early])) as [string];
  const { node: url } = JSON.parse(ready) as { node: string };
  const chain = await connect(url);
  return {
    url,
    chain,
    assize: (...words) => execFileSync("assize", [...words, "--node", url, "--home", home], { encoding: "utf8" }),
    async stop() {
      chain.close();
      dev.kill();
      await exit;
      rmSync(home, { recursive: true });
    },
  };
}

export async function metadataOf({ client }: Chain): Promise<Uint8Array> {
  return client.getMetadata((await client.getFinalizedBlock()).hash);
}
