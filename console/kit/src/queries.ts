// What an account wants to know, in the runtime's own types.

import type { AssizeApis } from "#descriptors";
import { Enum, type SS58String } from "polkadot-api";
import type { Chain } from "./chain.ts";
import { isSameAccount } from "./keys.ts";
import { wholeBallot, type Ballot } from "./votes.ts";

type Answers = AssizeApis["CaseApi"];
export type Case = Answers["cases"]["Value"][number][1] & { id: bigint };
export type Duty = Answers["duties"]["Value"][number];
export type Movement = Extract<Answers["payout"]["Value"], { success: true }>["value"][number];

/** The cases of a party or its principal, newest first. For the next page, give the last `id` as `before`. */
export async function myCases(
  { api }: Chain,
  account: SS58String,
  { before, limit = 100 }: { before?: bigint; limit?: number } = {},
): Promise<Case[]> {
  return (await api.apis.CaseApi.cases(account, before, limit)).map(([id, record]) => ({ id, ...record }));
}

/** Every open matter of the account, with its task or `Wait`. The nearest deadline is first. */
export async function whatIsDue({ api, client }: Chain, account: SS58String): Promise<Duty[]> {
  const { CaseApi } = api.apis;
  const block = { at: (await client.getFinalizedBlock()).hash };
  const duties = await allPages<Duty>((last) => CaseApi.duties(account, last?.matter, block));
  // Governance can name another adjudicator at any time, so its cases are on no agenda.
  const adjudicator = await api.query.Disputes.Adjudicator.getValue(block);
  if (adjudicator && isSameAccount(adjudicator, account)) {
    for (const id of await allPages<bigint>((last) => CaseApi.escalated(last, block))) {
      if (duties.some(({ matter }) => matter.type === "Case" && matter.value === id)) continue;
      duties.push(...(await CaseApi.duties_in(account, Enum("Case", id), block)));
    }
  }
  const due = ({ deadline }: Duty) => Number(deadline ?? Number.MAX_VALUE);
  return duties.sort((one, other) => due(one) - due(other));
}

/** Every movement of money if the case became final now, by this ballot or else by its ruling. */
export async function whatWouldPay({ api }: Chain, caseId: bigint, ballot?: Ballot): Promise<Movement[]> {
  const answer = await api.apis.CaseApi.payout(caseId, ballot && wholeBallot(ballot));
  if (answer.success) return answer.value;
  const cause = answer.value.type === "Module" ? answer.value.value.value?.type : answer.value.type;
  throw new Error(`case ${caseId} cannot be paid out: ${cause}`, { cause: answer.value });
}

async function allPages<Item>(pageAfter: (last?: Item) => Promise<Item[]>): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = await pageAfter(); page.length > 0; page = await pageAfter(page.at(-1))) items.push(...page);
  return items;
}
