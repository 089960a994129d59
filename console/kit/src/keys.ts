// Papers keys, the secrets that derive from them, and the dev accounts.

import { blake2b } from "@noble/hashes/blake2.js";
import { concatBytes, randomBytes } from "@noble/hashes/utils.js";
import { HDKD, getPublicKey, secretFromSeed, sign } from "@scure/sr25519";
import { AccountId, Binary, type SS58String } from "polkadot-api";
import { getTxCreator } from "polkadot-api/tx-creator";
import type { Hex } from "./chain.ts";

/** An account, and the secret behind its nonces and backups. That secret moves no money. */
export interface Keyholder {
  address: SS58String;
  papersKey: Hex;
}

export interface DevAccount extends Keyholder {
  signer: ReturnType<typeof getTxCreator>;
}

/** The seed of Substrate's well-known development phrase. */
const DEV_SEED = "0xfac7959dbfe72f052e5a0c3c8d6530f202b02fd8f9f5ca3580ec8deb7797479e";

const hash = (...parts: Uint8Array[]): Uint8Array => blake2b(concatBytes(...parts), { dkLen: 32 });

/** Reads 32 bytes in hex. `what` names them in the error. */
export function bytes32(hex: Hex, what: string): Uint8Array {
  if (!/^0x[\da-f]{64}$/i.test(hex)) throw new Error(`${what} is 0x and 64 hex digits`);
  return Binary.fromHex(hex);
}

/** A wallet may write an address with another network's prefix. */
export function isSameAccount(one: SS58String, other: SS58String): boolean {
  return Binary.toHex(AccountId().enc(one)) === Binary.toHex(AccountId().enc(other));
}

/** A papers key for an account whose own key stays in a wallet. */
export function newPapersKey(): Hex {
  return Binary.toHex(randomBytes(32));
}

/** The secret for one purpose: the BLAKE2b-256 of the papers key, the purpose and its details. */
export function deriveSecret(papersKey: Hex, purpose: string, ...details: Uint8Array[]): Uint8Array {
  return hash(bytes32(papersKey, "a papers key"), Binary.fromText(purpose), ...details);
}

/** A dev account by its name or path, such as `alice` or `//Arbitrator7`. Everyone knows its keys. */
export function devAccount(nameOrPath: string): DevAccount {
  const name = /^(?:\/\/)?([a-z][a-z\d]{0,30})$/i.exec(nameOrPath)?.[1];
  if (!name) throw new Error(`"${nameOrPath}" is not a dev account's name, such as alice`);
  const junction = new Uint8Array(32);
  junction.set(Binary.toOpaque(Binary.fromText(name[0].toUpperCase() + name.slice(1).toLowerCase())));
  const secret = HDKD.secretHard(secretFromSeed(Binary.fromHex(DEV_SEED)), junction);
  const publicKey = getPublicKey(secret);
  return {
    address: AccountId().dec(publicKey),
    papersKey: Binary.toHex(hash(Binary.toOpaque(scalarOf(secret)), Binary.fromText("assize/papers-key"))),
    signer: getTxCreator(publicKey, "Sr25519", (message) => sign(secret, message)),
  };
}

/** The library keeps the scalar multiplied by 8, and Rust does not. It is little-endian. */
function scalarOf(secret: Uint8Array): Uint8Array {
  return secret.subarray(0, 32).map((byte, at, bytes) => (byte >> 3) | ((bytes[at + 1] ?? 0) << 5));
}
