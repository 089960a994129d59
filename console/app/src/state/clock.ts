// The chain's clock, which on a dev chain can run ahead of the browser's.

import { signal } from "@preact/signals";
import { keep, recall } from "./storage.ts";

let lead = 0;

export const now = signal(Date.now());
setInterval(() => (now.value = Date.now() + lead), 1000);

/** A block that has just been sealed tells the time. An older one only sets a floor, since an idle chain seals none. */
export function setClock(blockTime: number, isFresh: boolean): void {
  const known = recall<{ blockTime: number; lead: number }>("clock");
  const floor = known && known.blockTime <= blockTime ? known.lead : 0;
  lead = Math.max(blockTime - Date.now(), isFresh ? -Infinity : floor);
  keep("clock", { blockTime, lead });
  now.value = Date.now() + lead;
}
