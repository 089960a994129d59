// A stand-in for a wallet extension, with a new Ed25519 key. It signs what a polkadot.js wallet would.

import { generateKeyPairSync, sign } from "node:crypto";
import { AccountId, Blake2256, compact, u32 } from "@polkadot-api/substrate-bindings";
import type { BrowserContext } from "playwright-core";
import type { SignerPayloadJSON } from "polkadot-api/pjs-signer";

const bytes = (hex: string) => Buffer.from(hex.slice(2), "hex");

export class Wallet {
  private readonly keys = generateKeyPairSync("ed25519");
  private readonly publicKey = this.keys.publicKey.export({ format: "der", type: "spki" }).subarray(-32);
  readonly address = AccountId().dec(Uint8Array.from(this.publicKey));
  /** The call data that it was asked to sign. */
  readonly asked: string[] = [];
  isRefusing = false;

  async install(profile: BrowserContext): Promise<void> {
    await profile.exposeFunction("signPayload", (payload: SignerPayloadJSON) => this.sign(payload));
    // Wallets often write addresses as Polkadot does.
    const account = { address: AccountId(0).dec(Uint8Array.from(this.publicKey)), name: "Wanda", type: "ed25519" };
    await profile.addInitScript(`window.injectedWeb3 = { mock: { enable: async () => ({
      accounts: { get: async () => [${JSON.stringify(account)}], subscribe: () => () => {} },
      signer: { signPayload, signRaw() {} },
    }) } }`);
  }

  private sign(payload: SignerPayloadJSON): { signature: string } {
    this.asked.push(payload.method);
    if (this.isRefusing) throw new Error("Cancelled");
    const message = Buffer.concat([
      bytes(payload.method),
      bytes(payload.era),
      compact.enc(Number(payload.nonce)),
      compact.enc(Number(payload.tip)),
      u32.enc(Number(payload.specVersion)),
      u32.enc(Number(payload.transactionVersion)),
      bytes(payload.genesisHash),
      bytes(payload.blockHash),
    ]);
    const signature = sign(null, message.length > 256 ? Blake2256(message) : message, this.keys.privateKey);
    // The first byte says that it is Ed25519.
    return { signature: `0x00${signature.toString("hex")}` };
  }
}
