// Who is acting, and what proves it to the gateway.

import { computed, signal } from "@preact/signals";
import { Problem, request } from "../gateway/request.ts";
import type { Address, DevAccount, Page } from "../gateway/views.ts";
import { forgetAllOf, keep, recall } from "./storage.ts";

export interface Identity {
  address: Address;
  name: string;
  /** The wallet extension that holds the account. A dev account has none. */
  wallet?: string;
  papersKey?: string;
}

/** The token from the address bar. It is kept only once it has opened a dev chain's accounts. */
export const offeredToken = signal<string>();
let token = recall<string>("token");

export const devAccounts = signal<DevAccount[]>([]);
export const devNames = computed(() => new Map(devAccounts.value.map((it) => [it.account, it.name])));
export const me = signal<Identity>();

export function actAs(who: Identity | undefined): void {
  if (who?.wallet) {
    who = { papersKey: recall(`papers-key ${who.address}`), ...who };
    keep(`papers-key ${who.address}`, who.papersKey);
  }
  keep("identity", who);
  me.value = who;
}

export function actAsDev(address: Address): void {
  const found = devAccounts.value.find(({ account }) => account === address);
  actAs(found && { address, name: found.name, papersKey: found.papers_key });
}

/** Also forgets the account's papers key and drafts. */
export function signOut(who: Identity): void {
  actAs(undefined);
  forgetAllOf(who.address);
}

/** A tab that stayed signed in after another signed out would write the papers key back. */
export function followSignOut(): void {
  addEventListener("storage", ({ key, newValue }) => {
    const who = me.value;
    const isForgotten = key === null || (key === `papers-key ${who?.address}` && newValue === null);
    if (who?.wallet && isForgotten) signOut(who);
  });
}

export function asOperator(): Record<string, string> {
  return { Authorization: `Bearer ${token}` };
}

export function credentials(who: Identity | undefined): Record<string, string> {
  if (!who?.papersKey) return {};
  return { "Assize-Account": who.address, "Assize-Papers-Key": who.papersKey, ...(who.wallet ? {} : asOperator()) };
}

/** Finds out whether the token opens dev accounts, and goes on as whoever acted last. */
export async function resume(isDev: boolean): Promise<void> {
  token = offeredToken.value ?? token;
  let accounts: DevAccount[] = [];
  try {
    if (isDev && token) accounts = (await request<Page<DevAccount>>("/dev/accounts", { headers: asOperator() })).items;
  } catch (error) {
    if (!(error instanceof Problem && error.status === 401)) throw error;
  }
  keep("token", accounts.length ? token : undefined);
  devAccounts.value = accounts;
  const last = me.value ?? recall<Identity>("identity");
  if (last?.wallet) actAs(last);
  else actAsDev(last?.address ?? accounts[0]?.account ?? "");
}
