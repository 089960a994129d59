// Sealed ballots. The chain keeps each one's encrypted backup, so the papers key alone can reveal it.

import { assize, type AssizeCalls } from "#descriptors";
import { chacha20 } from "@noble/ciphers/chacha.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { AccountId, Binary, getTypedCodecs, type SS58String } from "polkadot-api";
import type { Chain, Hex } from "./chain.ts";
import { bytes32, deriveSecret, isSameAccount, type Keyholder } from "./keys.ts";

/** A ballot as the chain takes it. */
export type WholeBallot = AssizeCalls["Court"]["reveal"]["ballot"];
export type Ballot = Omit<WholeBallot, "orders"> & Partial<Pick<WholeBallot, "orders">>;
export type PanelId = AssizeCalls["Court"]["reveal"]["panel"];
export type Pledge = AssizeCalls["Court"]["commit"]["pledge"];

/** The one place where a vote counts. */
export interface Round {
  genesis: Hex;
  panel: PanelId;
  round: number;
}

export interface Opening {
  ballot: Ballot;
  nonce: Hex;
}

const A_VOTE = 0;
/** The first byte of a backup. It also stands for how the nonce and the backup's key derive. */
const SEAL_VERSION = 1;

let loaded: ReturnType<typeof getTypedCodecs<typeof assize>> | undefined;
const codecs = async () => (await (loaded ??= getTypedCodecs(assize))).tx.Court.reveal.inner;

async function occasion({ genesis, panel, round }: Round): Promise<Uint8Array> {
  const place = (await codecs()).panel.enc(panel);
  return concatBytes(bytes32(genesis, "a genesis hash"), Uint8Array.of(A_VOTE), place, Uint8Array.of(round));
}

/** Encrypts, and decrypts. Each commitment has its own key, so the cipher's nonce can be zero. */
function mask({ papersKey }: Keyholder, commitment: Hex, bytes: Uint8Array): Uint8Array {
  const key = deriveSecret(papersKey, "assize/backup-key", bytes32(commitment, "a commitment"));
  return chacha20(key, new Uint8Array(12), bytes);
}

async function commitTo(content: Uint8Array, arbitrator: SS58String, round: Round, nonce: Hex): Promise<Hex> {
  const place = [Binary.fromText("assize/commit/v1"), await occasion(round), AccountId().enc(arbitrator)];
  return Binary.toHex(sha256(concatBytes(...place, content, bytes32(nonce, "a nonce"))));
}

/** A ballot that states no orders makes none. */
export function wholeBallot(ballot: Ballot): WholeBallot {
  const none: WholeBallot["orders"] = { hours: [0, 0, 0, 0, 0, 0, 0, 0], expires_after_days: 0 };
  return { ...ballot, orders: ballot.orders ?? none };
}

async function encode(ballot: Ballot): Promise<Uint8Array> {
  // The codec takes a hash of any length, and such a ballot could never be revealed.
  bytes32(ballot.reasoning, "a ballot's reasoning");
  return (await codecs()).ballot.enc(wholeBallot(ballot));
}

/** What a reveal is checked against. */
export async function voteCommitment(arbitrator: SS58String, round: Round, { ballot, nonce }: Opening): Promise<Hex> {
  return commitTo(await encode(ballot), arbitrator, round, nonce);
}

/** The voter's nonce in this round, which is the same in Rust. */
export async function voteNonce({ papersKey }: Keyholder, round: Round): Promise<Hex> {
  return Binary.toHex(deriveSecret(papersKey, "assize/nonce", await occasion(round)));
}

/** Commits to a ballot, with a backup that only this papers key can read. */
export async function pledgeVote(voter: Keyholder, round: Round, ballot: Ballot): Promise<Pledge> {
  const content = await encode(ballot);
  const commitment = await commitTo(content, voter.address, round, await voteNonce(voter, round));
  return { commitment, backup: concatBytes(Uint8Array.of(SEAL_VERSION), mask(voter, commitment, content)) };
}

/** What the voter committed to, and the nonce that opens it. */
export async function openVote(voter: Keyholder, round: Round, { commitment, backup }: Pledge): Promise<Opening> {
  const [version = 0] = backup;
  if (version > SEAL_VERSION) {
    throw new Error(`that pledge is from a later release of Assize: its format is version ${version}`);
  }
  const [content, nonce] = [mask(voter, commitment, backup.subarray(1)), await voteNonce(voter, round)];
  if ((await commitTo(content, voter.address, round, nonce)) !== commitment) {
    throw new Error("this papers key does not open that pledge in this round");
  }
  return { ballot: (await codecs()).ballot.dec(content), nonce };
}

async function seatOf({ api, genesis }: Chain, { address }: Keyholder, panel: PanelId) {
  const found = await api.query.Court.Panels.getValue(panel);
  const seat = found?.seats.find(({ arbitrator }) => isSameAccount(arbitrator, address));
  if (!found || !seat) throw new Error(`${address} has no seat on that panel of case ${panel.case}`);
  return { state: seat.state, round: { genesis, panel, round: found.round } };
}

/** The call that commits to a ballot in the panel's present round. */
export async function commitVote(chain: Chain, voter: Keyholder, panel: PanelId, ballot: Ballot) {
  const { round } = await seatOf(chain, voter, panel);
  return chain.api.tx.Court.commit({ panel, pledge: await pledgeVote(voter, round, ballot) });
}

/** The call that reveals the voter's ballot, from the backup on the chain. */
export async function revealVote(chain: Chain, voter: Keyholder, panel: PanelId) {
  const { state, round } = await seatOf(chain, voter, panel);
  if (state.type !== "Committed") throw new Error(`${voter.address} has nothing to reveal in case ${panel.case}`);
  const { ballot, nonce } = await openVote(voter, round, state.value);
  return chain.api.tx.Court.reveal({ panel, ballot: wholeBallot(ballot), nonce });
}
