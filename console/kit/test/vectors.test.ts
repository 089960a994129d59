// offchain/client/tests/vectors.rs asserts that Rust gives the same.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Binary } from "polkadot-api";
import * as kit from "../src/index.ts";
import vectors from "./vectors.json" with { type: "json" };

const variant = (type: string) => ({ type, value: undefined });
const votes = vectors.votes.map(({ voter, genesis, panel, round, ballot, nonce, commitment, backup }) => ({
  voter,
  nonce,
  round: { genesis, round, panel: { case: BigInt(panel.case), purpose: variant(panel.purpose) } } as kit.Round,
  pledge: { commitment, backup: Binary.fromHex(backup) },
  ballot: {
    ...ballot,
    vote: variant(ballot.vote),
    remedy: variant(ballot.remedy),
    award: BigInt(ballot.award),
    citations: { follows: ballot.citations.follows.map(BigInt), overrules: BigInt(ballot.citations.overrules) },
  } as kit.Ballot,
}));

test("dev accounts have Rust's addresses and papers keys", () => {
  for (const { name, path, ...keys } of vectors.devAccounts) {
    for (const { address, papersKey } of [name, path].map(kit.devAccount)) {
      assert.deepEqual({ address, papersKey }, keys);
    }
  }
  for (const name of ["", "//", "alice//stash", "7"]) assert.throws(() => kit.devAccount(name), /not a dev account/);
});

test("nonces, commitments and backups are Rust's", async () => {
  for (const { voter, round, ballot, nonce, pledge } of votes) {
    assert.equal(await kit.voteNonce(voter, round), nonce);
    assert.equal(await kit.voteCommitment(voter.address, round, { ballot, nonce }), pledge.commitment);
    assert.deepEqual(await kit.pledgeVote(voter, round, ballot), pledge);
    assert.deepEqual(await kit.openVote(voter, round, pledge), { ballot, nonce });
  }
});

test("a ballot that states no orders makes none", async () => {
  const [{ voter, round, ballot }] = votes;
  const opened = await kit.openVote(voter, round, await kit.pledgeVote(voter, round, { ...ballot, orders: undefined }));
  assert.deepEqual(opened.ballot, { ...ballot, orders: { hours: Array(8).fill(0), expires_after_days: 0 } });
});

test("a pledge opens for its own key and round only", async () => {
  const [{ voter, round, pledge }] = votes;
  await assert.rejects(kit.openVote({ ...voter, papersKey: kit.newPapersKey() }, round, pledge), /does not open/);
  await assert.rejects(kit.openVote(voter, { ...round, round: round.round + 1 }, pledge), /does not open/);
  await assert.rejects(kit.openVote(voter, round, { ...pledge, backup: new Uint8Array() }), /does not open/);
  await assert.rejects(kit.openVote(voter, round, { ...pledge, backup: pledge.backup.with(0, 2) }), /later release/);
});

test("what could never be revealed is not sealed", async () => {
  const [{ voter, round, ballot }] = votes;
  await assert.rejects(kit.pledgeVote({ ...voter, papersKey: "0x12" }, round, ballot), /a papers key is 0x and 64/);
  await assert.rejects(kit.pledgeVote(voter, round, { ...ballot, reasoning: "0x12" }), /reasoning is 0x and 64/);
});

test("amounts are written, read and refused as in Rust", () => {
  for (const { units, text } of vectors.amounts) {
    assert.equal(kit.formatTokens(BigInt(units)), text);
    assert.equal(kit.parseTokens(text), BigInt(units));
  }
  for (const text of vectors.notAmounts) assert.throws(() => kit.parseTokens(text), Error, text);
});

test("times are in UTC, and durations in two units", () => {
  for (const time of [1_772_366_400_000n, "2026-03-01T14:00:00+02:00"]) {
    assert.equal(kit.formatTime(time), "2026-03-01 12:00:00 UTC");
  }
  assert.equal(kit.formatTime(2n ** 64n - 1n), "9999-12-31 23:59:59 UTC");
  assert.throws(() => kit.formatTime("soon"), /not a time/);
  const lengths = [-5, 999, 310_000, 86_460_000, 183_900_000];
  assert.deepEqual(lengths.map(kit.formatDuration), ["0s", "0s", "5m 10s", "1d", "2d 3h"]);
});
