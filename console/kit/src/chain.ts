// A connection to a node, and signing on it.

import { assize } from "#descriptors";
import { Binary, type HexString, type PolkadotClient, type TypedApi } from "polkadot-api";
import type { SignerTxCreator } from "polkadot-api/tx-creator";
import { createWsClient } from "polkadot-api/ws";

/** Bytes in hex, after `0x`. */
export type Hex = HexString;

/** A wallet account's `txCreator`, or a dev account's `signer`. */
export type Signer = SignerTxCreator;

export interface Chain {
  client: PolkadotClient;
  api: TypedApi<typeof assize>;
  genesis: Hex;
  close(): void;
}

/** Connects to the node at a `ws` or `wss` address. A connection that is lost later is made again. */
export async function connect(url: string, timeoutMs = 10_000): Promise<Chain> {
  if (!/^wss?:\/\//i.test(url)) throw new Error(`${url} is not a ws:// or wss:// address`);
  const client = createWsClient(url);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no node answers at ${url}`)), timeoutMs);
  });
  try {
    const { genesisHash } = await Promise.race([client.getChainSpecData(), silence]);
    return { client, api: client.getTypedApi(assize), genesis: genesisHash, close: () => client.destroy() };
  } catch (error) {
    client.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** A whole signed transaction for call data, such as a gateway's: mortal, and with no tip. */
export async function signCall(chain: Chain, callData: Hex, signer: Signer): Promise<Hex> {
  const call = await chain.api.txFromCallData(Binary.fromHex(callData));
  return Binary.toHex(await call.create(signer));
}
