// Signing in with a wallet, and the account's money and roles.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Actions } from "../forms/Actions.tsx";
import type { Account } from "../gateway/views.ts";
import { Card, Facts, Failure, Loaded, Title } from "../parts/layout.tsx";
import { Register, RegisteredKey } from "../parts/PapersKey.tsx";
import { head, signing } from "../state/connection.ts";
import { useResource } from "../state/resource.ts";
import { actAs, devAccounts, type Identity, me } from "../state/session.ts";
import { shorten, tokens, words } from "../words.ts";

export function AccountPage(): VNode {
  const who = me.value;
  return (
    <>
      <Title text={who ? "Account" : "Sign in"} />
      <div class="stack narrow">
        {who && <Signed key={who.address} who={who} />}
        <Wallets />
        {head.value?.is_dev && devAccounts.value.length === 0 && (
          <p class="card">
            This is a dev chain. To act as its accounts, open the console's address as <code>assize dev</code> printed
            it, with the token.
          </p>
        )}
      </div>
    </>
  );
}

function Signed({ who }: { who: Identity }): VNode {
  return (
    <Loaded from={useResource<Account>(`/accounts/${who.address}`)}>
      {({ free, held, roles, is_registered }) => (
        <>
          <Card title={who.name}>
            <code>{who.address}</code>
            <Facts
              look="tiles"
              of={{
                Free: tokens(free),
                Held: tokens(held),
                Roles: is_registered ? words(roles.join(", ") || "agent") : "Not registered",
              }}
            />
            <p>
              <a href={`#/risk/${who.address}`}>Risk and reputation</a>
            </p>
            {is_registered && who.papersKey && !roles.includes("arbitrator") && (
              <Actions actions={[{ operation: "join_pool", preset: {} }]} />
            )}
          </Card>
          {who.wallet && (
            <Card title="Papers key" tone={is_registered && who.papersKey ? "" : "urgent"}>
              {is_registered ? <RegisteredKey who={who} /> : <Register who={who} hasFunds={Number(free) > 0} />}
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}

function Wallets(): VNode {
  const [accounts, setAccounts] = useState<Identity[]>([]);
  const [error, setError] = useState<unknown>();

  async function connect(): Promise<void> {
    setError(undefined);
    const { wallets, accountsIn } = await signing();
    if (wallets().length === 0)
      throw new Error("this browser has no wallet extension, such as Talisman or Polkadot.js");
    // One wallet's refusal must not hide another's accounts.
    const answers = await Promise.allSettled(wallets().map(accountsIn));
    const found = answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
    setAccounts(found);
    if (found.length > 0) return;
    const refusal = answers.find((answer) => answer.status === "rejected");
    throw refusal?.reason ?? new Error("your wallet shares no sr25519 or ed25519 account with this site");
  }

  return (
    <Card title="Browser wallet">
      <p>Your wallet signs each step. Neither this page nor the gateway gets its key.</p>
      <Failure error={error} />
      <div class="buttons">
        <button onClick={() => void connect().catch(setError)}>Connect a wallet</button>
        {accounts.map((it) => (
          <button aria-pressed={it.address === me.value?.address} onClick={() => actAs(it)}>
            Use {it.name} ({shorten(it.address)})
          </button>
        ))}
      </div>
    </Card>
  );
}
