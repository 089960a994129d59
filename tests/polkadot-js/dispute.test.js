// A whole dispute through an unmodified @polkadot/api, with no custom types.
// Only the logs go through `assize`, which must be on the PATH, since they are encrypted off chain.

import { ApiPromise, Keyring, WsProvider } from "@polkadot/api";
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const TOKEN = 10n ** 12n;
const LOG = fileURLToPath(new URL("../../examples/failed-run.otlp.json", import.meta.url));

async function startChain(context) {
  const home = mkdtempSync(join(tmpdir(), "assize-js-"));
  const dev = spawn("assize", ["dev", "--json", "--port=0", "--home", home], { stdio: ["ignore", "pipe", "inherit"] });
  let provider;
  context.after(async () => {
    await provider?.disconnect();
    dev.kill();
    await once(dev, "exit");
    rmSync(home, { recursive: true });
  });
  const [ready] = await once(createInterface(dev.stdout), "line");
  const { node } = JSON.parse(ready);
  provider = new WsProvider(node);
  const api = await ApiPromise.create({ provider, noInitWarn: true, throwOnConnect: true });
  return { api, provider, assize: (...words) => execFileSync("assize", [...words, "--node", node, "--home", home]) };
}

/** Records every event, and returns a function that waits for the first `count` of one kind. */
async function followEvents(api) {
  const seen = [];
  let wake = () => {};
  await api.query.system.events((records) => {
    seen.push(...records.map(({ event }) => ({ event, block: records.createdAtHash })));
    wake();
  });
  return async (kind, count = 1) => {
    const matching = () => seen.filter(({ event }) => kind.is(event));
    while (matching().length < count) await new Promise((resolve) => (wake = resolve));
    return matching().map(({ event }) => event.data);
  };
}

function send(api, signer, call) {
  return new Promise((resolve, reject) => {
    call
      .signAndSend(signer, ({ status, dispatchError }) => {
        if (dispatchError) reject(new Error(api.registry.findMetaError(dispatchError.asModule).name));
        else if (status.isFinalized) resolve();
      })
      .catch(reject);
  });
}

/** The preimage that docs/roles/frontends.md describes. */
function commitment(api, panel, arbitrator, ballot, nonce) {
  const reveal = api.tx.court.reveal(panel, ballot, nonce);
  const [aVote, firstRound] = [Uint8Array.of(0), Uint8Array.of(0)];
  const parts = [
    Buffer.from("assize/commit/v1"),
    api.genesisHash,
    aVote,
    reveal.args[0].toU8a(),
    firstRound,
    arbitrator.publicKey,
    reveal.args[1].toU8a(),
    nonce,
  ];
  return createHash("sha256").update(Buffer.concat(parts)).digest();
}

test("a frontend files a claim, follows the events and reads the ruling", { timeout: 120_000 }, async (context) => {
  const { api, provider, assize } = await startChain(context);
  const keyring = new Keyring({ type: "sr25519" });
  const [alice, bob, charlie] = ["//Alice", "//Bob", "//Charlie"].map((path) => keyring.addFromUri(path));
  for (let number = 1; number <= 60; number++) keyring.addFromUri(`//Arbitrator${number}`);
  const events = await followEvents(api);
  const { agreements, evaluators, disputes, court } = api.tx;

  const hour = 3_600_000;
  const terms = {
    document: randomBytes(32),
    payment: 100n * TOKEN,
    evaluation: { named: charlie.address, count: 1, fee: TOKEN },
    rubric: { weights: [1_000_000], passMark: 6000 },
    release: { Tiered: [{ from: 6000, percent: 10_000 }] },
    bargaining: { priceFloorPercent: 50, priceCeilingPercent: 300 },
    windows: { offer: hour, funding: hour, delivery: hour, evaluation: hour, challenge: hour },
  };
  await send(api, alice, agreements.propose(alice.address, bob.address, terms, randomBytes(64)));
  const [{ agreement }] = await events(api.events.agreements.Proposed);
  await send(api, bob, agreements.sign(agreement, terms.document, randomBytes(64)));
  await send(api, alice, agreements.fund(agreement));
  const work = randomBytes(32);
  await send(api, bob, agreements.deliver(agreement, work));
  await events(api.events.evaluators.Seated);
  await send(api, charlie, evaluators.score(agreement, work, { scores: [7000], passesGates: true }, null));
  await events(api.events.agreements.Verified);
  await send(api, alice, disputes.challenge(agreement, { kind: "ServiceFailure", severity: "High" }, {}));

  const [{ case: caseId }] = await events(api.events.investigations.Assigned);
  assize("case", "evidence", caseId.toString(), LOG, "--as", "bob");
  const [{ finding }] = await events(api.events.investigations.Concluded);
  // In hex, since the library reads the first of an Option's raw bytes as its tag.
  const filing = (hash) => ({
    claim: { harm: "Financial", remedy: "Compensation", amount: 100n * TOKEN },
    findingHash: hash.toHex(),
  });
  await assert.rejects(send(api, alice, disputes.file(caseId, filing(api.genesisHash))), /FindingMismatch/);
  await send(api, alice, disputes.file(caseId, filing(finding.asAnchored.get("hash_"))));
  const duty = (await api.call.caseApi.duties(bob.address, null)).find(({ matter }) => matter.isCase);
  assert.deepEqual([duty.matter.asCase.toNumber(), duty.task.type], [caseId.toNumber(), "Respond"]);
  await send(api, bob, disputes.respond(caseId, { Contest: { statement: null, hasExhibits: false } }));

  const votes = (await events(api.events.court.Seated, 3)).map(({ arbitrator }, seat) => ({
    arbitrator: keyring.getPair(arbitrator.toString()),
    nonce: randomBytes(32),
    ballot: {
      vote: "Split",
      fault: { claimant: 0, respondent: 50, noFault: 50 },
      remedy: "Compensation",
      award: [20n, 60n, 40n][seat] * TOKEN,
      reasoning: randomBytes(32),
    },
  }));
  const panel = { case: caseId, purpose: "Merits" };
  for (const { arbitrator, ballot, nonce } of votes) {
    await send(api, arbitrator, court.commit(panel, { commitment: commitment(api, panel, arbitrator, ballot, nonce) }));
  }
  for (const { arbitrator, ballot, nonce } of votes) await send(api, arbitrator, court.reveal(panel, ballot, nonce));

  await events(api.events.disputes.Ruled);
  const { ruling, rules } = (await api.query.disputes.cases(caseId)).unwrap();
  assert.equal(ruling.unwrap().forum.type, "PeerArbitration");
  assert.equal(ruling.unwrap().decision.award.toBigInt(), 40n * TOKEN);

  await provider.send("dev_advanceTime", [rules.claim.appeal.toNumber()]);
  const [closed] = await events(api.events.agreements.Closed);
  assert.deepEqual([closed.paidToClient.toBigInt(), closed.paidToProvider.toBigInt()], [44n * TOKEN, 56n * TOKEN]);
  await events(api.events.risk.Published, 2);
  assert.equal((await api.query.risk.profiles(bob.address)).unwrap().faultHistory.toNumber(), 500);

  // An explorer must be able to decode the off-chain worker's transactions too.
  const { block } = await api.rpc.chain.getBlock();
  assert.equal(block.extrinsics.at(-1).method.method, "publish");
});
