// Follows the chain's finalized blocks, and finds the node and the gateway again after they stop.

import type { Chain } from "@assize/kit";
import { signal } from "@preact/signals";
import { loadOperations } from "../gateway/operations.ts";
import { request } from "../gateway/request.ts";
import type { Head } from "../gateway/views.ts";
import { setClock } from "./clock.ts";
import { type Identity, offeredToken, resume } from "./session.ts";

const HEARTBEAT_MS = 4000;
const PATIENCE_MS = 10_000;

export const head = signal<Head>();
/** Why the gateway cannot be used, while it cannot. */
export const outage = signal<string>();
/** Rises whenever what a page shows may have changed. */
export const revision = signal(0);
/** Rises every few seconds, for what changes without a block. */
export const heartbeat = signal(0);

/** Loaded apart, so that pages show before polkadot-api has arrived. */
export const signing = () => import("../chain/signing.ts");

let lastReadAt = 0;
let node: Promise<Chain> | undefined;

function connectedNode(): Promise<Chain> {
  if (node) return node;
  const connecting = signing().then(({ connect }) => connect(head.value!.node));
  const lose = () => node === connecting && dropNode();
  connecting.then(({ client }) => client.finalizedBlock$.subscribe({ next: () => void sync(), error: lose }), lose);
  return (node = connecting);
}

function dropNode(): void {
  node?.then((chain) => chain.close()).catch(() => undefined);
  node = undefined;
}

export async function sign(who: Identity, call: string): Promise<string> {
  return (await signing()).signStep(await connectedNode(), who, call);
}

async function readHead(): Promise<void> {
  try {
    const latest = await request<Head>("/chain", { signal: AbortSignal.timeout(PATIENCE_MS) });
    const last = head.value;
    const isNewStart = !last || outage.value !== undefined || latest.node !== last.node || latest.block < last.block;
    if (isNewStart) dropNode();
    if (isNewStart || offeredToken.value !== undefined) {
      await Promise.all([loadOperations(), resume(latest.is_dev)]);
      offeredToken.value = outage.value = undefined;
    }
    if (isNewStart || latest.block !== last.block) {
      setClock(Date.parse(latest.time), !isNewStart && Date.now() - lastReadAt < PATIENCE_MS);
      head.value = latest;
      revision.value++;
    }
    lastReadAt = Date.now();
    void connectedNode();
  } catch (error) {
    outage.value = (error as Error).message;
  }
}

let reading = Promise.resolve();
let isQueued = false;

/** Reads the head once the read under way is over, so that an older answer never follows a newer. */
export function sync(): Promise<void> {
  if (isQueued) return reading;
  isQueued = true;
  return (reading = reading.then(() => {
    isQueued = false;
    return readHead();
  }));
}

export function follow(): void {
  offeredToken.subscribe(() => void sync());
  setInterval(() => void sync().then(() => heartbeat.value++), HEARTBEAT_MS);
}
