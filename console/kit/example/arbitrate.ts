// Does an arbitrator's duties on a dev chain, with no gateway: npm run example -- ws://127.0.0.1:9944 arbitrator7

import * as kit from "@assize/kit";
import { Enum } from "polkadot-api";

const [url, name] = process.argv.slice(2);
const chain = await kit.connect(url);
const me = kit.devAccount(name);

const ballot: kit.Ballot = {
  vote: Enum("Split"),
  fault: { claimant: 0, respondent: 60, no_fault: 40 },
  remedy: Enum("Compensation"),
  award: kit.parseTokens("400"),
  reasoning: `0x${"00".repeat(32)}`,
  citations: { follows: [0n, 0n, 0n], overrules: 0n },
};

for (const { matter, task, deadline } of await kit.whatIsDue(chain, me.address)) {
  if (matter.type !== "Panel" || !deadline || !["Commit", "Reveal"].includes(task.type)) continue;
  const panel = matter.value;
  console.log(`${task.type} in case ${panel.case} by ${kit.formatTime(deadline)}`);
  for (const { owner, amount, fate } of await kit.whatWouldPay(chain, panel.case, ballot)) {
    console.log(`  ${fate.type}: ${kit.formatTokens(amount)} of ${owner}`);
  }
  const call = task.type === "Commit" ? kit.commitVote(chain, me, panel, ballot) : kit.revealVote(chain, me, panel);
  const { ok, dispatchError } = await (await call).createAndSubmit(me.signer);
  if (!ok) throw new Error("the chain refused it", { cause: dispatchError });
}
chain.close();
