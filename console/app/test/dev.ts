// A dev chain with its gateway, from the `assize` on the PATH.

import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Case, Due } from "../src/gateway/views.ts";

export const example = (name: string): string => fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));

export class Dev {
  private readonly home = mkdtempSync(join(tmpdir(), "assize-console-"));
  private process?: ChildProcess;
  private isJoined = false;
  addresses = { node: "", rest: "", console: "", token: "" };

  /** What points the CLI at this chain. */
  get options(): string[] {
    return ["--home", this.home, "--node", this.addresses.node];
  }

  /** Uses a chain that another program runs, and so starts none. */
  join(addresses: Dev["addresses"]): void {
    this.addresses = addresses;
    this.isJoined = true;
  }

  /** After a stop, it comes back on the same ports. */
  async start(): Promise<void> {
    if (this.isJoined) return;
    const portOf = (url: string) => (url ? new URL(url).port : "0");
    const ports = ["--port", portOf(this.addresses.node), "--http-port", portOf(this.addresses.rest)];
    const child = spawn("assize", ["dev", "--json", "--home", this.home, ...ports], {
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.process = child;
    let log = "";
    child.stderr.on("data", (chunk) => (log += chunk));
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) {
      this.addresses = JSON.parse(line) as Dev["addresses"];
      return;
    }
    assert.fail(`assize dev stopped before it printed its addresses:\n${log}`);
  }

  async stop(): Promise<void> {
    if (this.process?.kill()) await once(this.process, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.home, { recursive: true, maxRetries: 5 });
  }

  /** A request as a dev account, for what a test only sets up or checks. With a body it is a step. */
  async as<Answer = { id: number }>(name: string, path: string, body?: object): Promise<Answer> {
    const response = await fetch(new URL(path, this.addresses.rest), {
      method: body ? "POST" : "GET",
      headers: {
        Authorization: `Bearer ${this.addresses.token}`,
        "Assize-As": name,
        "Content-Type": "application/json",
      },
      body: JSON.stringify(body),
    });
    assert.ok(response.ok, `${path}: ${await response.clone().text()}`);
    return (await response.json()) as Answer;
  }

  async untilDue(name: string, task: string, id: number): Promise<void> {
    for (let tries = 0; tries < 300; tries++) {
      const { items } = await this.as<Due>(name, `/accounts/${name}/due?limit=100`);
      if (items.some((duty) => duty.task === task && duty.case === id)) return;
      await setTimeout(100);
    }
    assert.fail(`${name} never had to ${task} in case ${id}`);
  }

  async nameOf(address: string): Promise<string> {
    return (await this.as<{ name: string }>("alice", `/accounts/${address}`)).name;
  }

  /** alice's challenge of bob's work, up to its finding. `words` go wherever a party writes. */
  async investigated(words = "The report."): Promise<number> {
    const terms = { description: words, provider: "bob", evaluator: "charlie", payment: "1000" };
    const agreement = `/agreements/${(await this.as("alice", "/templates/general/agreements", terms)).id}`;
    await this.as("bob", `${agreement}/sign`, {});
    await this.as("alice", `${agreement}/fund`, {});
    await this.as("bob", `${agreement}/deliver`, { deliverable: { text: words } });
    const scores = { accuracy: 88, completeness: 80, relevance: 90, clarity: 95, timeliness: true };
    await this.as("charlie", `${agreement}/verify`, { scores });
    const { id } = await this.as("alice", `${agreement}/challenge`, {
      incident_type: "service_failure",
      severity: "high",
    });
    await this.as("bob", `/cases/${id}/evidence`, {
      logs: [{ text: readFileSync(example("failed-run.otlp.json"), "utf8") }],
    });
    await this.untilDue("alice", "file", id);
    return id;
  }

  /** Files and contests that case, and gives the names of its panel. */
  async contested(id: number, words = "It failed."): Promise<string[]> {
    await this.as("alice", `/cases/${id}/claim`, { amount: "600", statement: words });
    await this.as("bob", `/cases/${id}/response`, { response_type: "contest", statement: `No: ${words}` });
    return this.panelOf(id);
  }

  async panelOf(id: number): Promise<string[]> {
    for (let tries = 0; tries < 300; tries++) {
      const seats = (await this.as<Case>("alice", `/cases/${id}`)).panels[0]?.seats ?? [];
      if (seats.length) return Promise.all(seats.map(({ arbitrator }) => this.nameOf(arbitrator)));
      await setTimeout(100);
    }
    assert.fail(`case ${id} got no panel`);
  }
}
