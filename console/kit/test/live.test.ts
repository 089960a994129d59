import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { AccountId, Binary, Enum } from "polkadot-api";
import * as kit from "../src/index.ts";
import { METADATA, metadataOf, startDev } from "./dev.ts";

const { url, chain, assize, stop } = await startDev();
after(stop);

const [alice, bob, eve] = ["alice", "bob", "eve"].map(kit.devAccount);
const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const example = (name: string) =>
  execFileSync(process.execPath, [...process.execArgv, path("../example/arbitrate.ts"), url, name], {
    encoding: "utf8",
  });

/** Waits for a task, since the workers and this connection each follow the chain at their own pace. */
async function untilDue(account: string, task: kit.Duty["task"]["type"]): Promise<kit.Duty> {
  for (let tries = 0; tries < 300; tries++) {
    const duty = (await kit.whatIsDue(chain, account)).find((it) => it.task.type === task);
    if (duty) return duty;
    await sleep(100);
  }
  throw new Error(`${task} never became due`);
}

test("the committed metadata is the node's", async () => {
  const isSame = readFileSync(METADATA).equals(await metadataOf(chain));
  assert.ok(isSame, "the runtime has changed: run `npm run metadata -w kit` in console/");
});

test("signCall makes a transaction that the chain takes", async () => {
  const payee = kit.devAccount("newcomer").address;
  const call = chain.api.tx.Balances.transfer_keep_alive({ dest: Enum("Id", payee), value: 5n * kit.TOKEN });
  const signed = await kit.signCall(chain, Binary.toHex(await call.getEncodedData()), bob.signer);
  assert.ok((await chain.client.submit(Binary.fromHex(signed))).ok);
  assert.equal((await chain.api.query.System.Account.getValue(payee)).data.free, 5n * kit.TOKEN);
});

test("connect says when there is no node", async (context) => {
  await assert.rejects(kit.connect("http://127.0.0.1"), /not a ws:/);
  const mute = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  context.after(() => mute.close());
  await once(mute, "listening");
  await assert.rejects(kit.connect(`ws://127.0.0.1:${(mute.address() as AddressInfo).port}`, 300), /no node answers/);
});

test("the example decides a case, and opens a ballot that Rust sealed", { timeout: 600_000 }, async () => {
  const [agreement, log] = ["agreement.json", "failed-run.otlp.json"].map((it) => path(`../../../examples/${it}`));
  assize("agreement", "propose", agreement, "--as=alice", "--provider=bob", "--evaluator=charlie");
  assize("agreement", "sign", "1", "--as=bob");
  assize("agreement", "fund", "1", "--as=alice");
  assize("agreement", "deliver", "1", log, "--as=bob");
  assize("agreement", "score", "1", "88", "80", "95", "--as=charlie");
  assize("case", "challenge", "1", "--as=alice", "--type=service_failure", "--severity=high");
  assize("case", "evidence", "1", log, "--as=bob");
  await untilDue(alice.address, "File");
  assize("case", "file", "1", "--as=alice", "--amount=600", "--statement=It rests on a failed run.");
  assert.deepEqual((await untilDue(bob.address, "Respond")).matter, Enum("Case", 1n));
  const drawn = assize("case", "contest", "1", "--as=bob", "--statement=The score should stand.");
  const seats = [...new Set(drawn.match(/arbitrator\d+/g))];
  assert.equal(seats.length, 3);

  const ids = async (...query: [string, { before?: bigint }?]) =>
    (await kit.myCases(chain, ...query)).map(({ id }) => id);
  assert.deepEqual([await ids(bob.address), await ids(bob.address, { before: 1n })], [[1n], []]);
  assert.deepEqual(await ids(eve.address), []);
  await assert.rejects(kit.whatWouldPay(chain, 9n), /case 9 cannot be paid out: [A-Z]/);
  await assert.rejects(kit.revealVote(chain, eve, { case: 1n, purpose: Enum("Merits") }), /has no seat/);

  const opinion = ["--vote=split", "--award=400", "--respondent-fault=60", "--reasons=A source timed out."];
  assize("arbitrator", "commit", "1", `--as=${seats[0]}`, ...opinion);
  for (const seat of seats.slice(1)) assert.match(example(seat), /^Commit in case 1 by \d{4}-/);
  for (const seat of seats) assert.match(example(seat), /^Reveal in case 1/);

  await untilDue(alice.address, "AppealOrWaive");
  const [{ ruling }] = await kit.myCases(chain, alice.address);
  assert.equal(ruling?.decision.award, 400n * kit.TOKEN);

  const foretold = await kit.whatWouldPay(chain, 1n);
  assert.ok(foretold.some(({ fate }) => fate.type === "Paid" && fate.value[1] === alice.address));

  // A wallet may give the adjudicator's address with another network's prefix.
  assize("case", "appeal", "1", "--as=bob");
  const { matter } = await untilDue(AccountId(0).dec(eve.signer.publicKey), "Adjudicate");
  assert.deepEqual(matter, Enum("Case", 1n));
});
