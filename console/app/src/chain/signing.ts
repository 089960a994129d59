// Everything that needs polkadot-api: wallets, dev keys and signatures.

import { type Chain, devAccount, signCall, type Signer } from "@assize/kit";
import { Blake2256 } from "@polkadot-api/substrate-bindings";
import { AccountId, Binary } from "polkadot-api";
import { connectInjectedExtension, type InjectedPolkadotAccount } from "polkadot-api/pjs-signer";
import type { Identity } from "../state/session.ts";

export { connect, newPapersKey } from "@assize/kit";
export { getInjectedExtensions as wallets } from "polkadot-api/pjs-signer";

/** The gateway makes the call, so it is not trusted to keep out transfers and governance. */
const PALLETS_OF_STEPS = [
  "Agents",
  "Agreements",
  "Court",
  "Disputes",
  "Evaluators",
  "Investigations",
  "Liabilities",
  "Reputation",
];

export async function signStep(chain: Chain, who: Identity, call: string): Promise<string> {
  const { decodedCall } = await chain.api.txFromCallData(Binary.fromHex(call));
  if (!PALLETS_OF_STEPS.includes(decodedCall.type)) {
    const name = `${decodedCall.type}.${decodedCall.value.type}`;
    throw new Error(`the gateway asked you to sign ${name}, which no step uses, so nothing was signed`);
  }
  return signCall(chain, call, await signerOf(who));
}

/** A page served over plain HTTP lacks `crypto.subtle`, which is several times as fast. */
export async function hashOf(body: Blob): Promise<string> {
  const bytes = new Uint8Array(await body.arrayBuffer());
  const hash = isSecureContext ? new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)) : Blake2256(bytes);
  return Binary.toHex(hash);
}

async function signerOf({ wallet, address, name }: Identity): Promise<Signer> {
  if (!wallet) return devAccount(name).signer;
  const account = (await injectedAccounts(wallet)).find((it) => addressOf(it) === address);
  if (!account) throw new Error(`${wallet} no longer offers this account`);
  return account.txCreator;
}

export async function accountsIn(wallet: string): Promise<Identity[]> {
  return (await injectedAccounts(wallet)).map((it) => ({ wallet, address: addressOf(it), name: it.name ?? wallet }));
}

async function injectedAccounts(wallet: string): Promise<InjectedPolkadotAccount[]> {
  const extension = await connectInjectedExtension(wallet, "Assize");
  extension.disconnect();
  // This chain's accounts are 32-byte public keys.
  return extension.getAccounts().filter(({ type }) => type === "sr25519" || type === "ed25519");
}

/** A wallet may write an address for another network, and the gateway writes them all for this one. */
function addressOf({ txCreator }: InjectedPolkadotAccount): string {
  return AccountId().dec(txCreator.publicKey);
}
