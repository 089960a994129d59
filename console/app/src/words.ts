// The gateway's values as people read them.

import { formatTokens, parseTokens } from "@assize/kit/format";
import type { Amount } from "./gateway/views.ts";

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "for_claimant" gives "For claimant". */
export function words(name: string): string {
  return capital(name.replaceAll("_", " "));
}

export function tokens(amount: Amount | bigint): string {
  const text = formatTokens(typeof amount === "bigint" ? amount : parseTokens(amount));
  return text.replace(/^\d+/, (whole) => BigInt(whole).toLocaleString("en"));
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 1000) / 10}%`;
}

export function shorten(address: string): string {
  return address.length > 24 ? `${address.slice(0, 6)}…${address.slice(-5)}` : address;
}

/** An error as a sentence. A wallet can throw anything. */
export function sentence(error: unknown): string {
  const { message } = Object(error) as { message?: string };
  return capital(message ?? String(error)).replace(/[^.?!]$/, "$&.");
}
