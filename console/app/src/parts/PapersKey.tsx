// The secret that opens a wallet account's papers and votes.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { download } from "../download.ts";
import { StepForm } from "../forms/StepForm.tsx";
import { Problem, request } from "../gateway/request.ts";
import { signing } from "../state/connection.ts";
import { useResource } from "../state/resource.ts";
import { actAs, credentials, type Identity, signOut } from "../state/session.ts";
import { focusTitle, Failure, Loaded } from "./layout.tsx";

function SaveKey({ who }: { who: Identity }): VNode {
  return (
    <>
      <div class="buttons">
        <button onClick={() => download(`assize-papers-key-${who.address}.txt`, `${who.papersKey}\n`)}>
          Download the key
        </button>
      </div>
      <details>
        <summary>Show the key</summary>
        <code>{who.papersKey}</code>
      </details>
    </>
  );
}

export function Register({ who, hasFunds }: { who: Identity; hasFunds: boolean }): VNode {
  const [isSaved, setSaved] = useState(false);
  useEffect(() => {
    if (!who.papersKey) void signing().then(({ newPapersKey }) => actAs({ ...who, papersKey: newPapersKey() }));
  }, [who]);
  if (!who.papersKey) return <p class="quiet">Making a key…</p>;
  return (
    <>
      <p>
        <strong>Save this key before you register.</strong> It opens your private papers and sealed votes, and nobody
        can recover it. It cannot move money. This browser keeps a copy, and sends it to this gateway with your
        requests.
      </p>
      <SaveKey who={who} />
      {!hasFunds && <p class="inset">Registering takes a deposit and a fee. Have tokens sent to your address first.</p>}
      <label class="tick">
        <input type="checkbox" checked={isSaved} onChange={(it) => setSaved(it.currentTarget.checked)} />I have saved my
        papers key
      </label>
      {isSaved && <StepForm step="register" />}
    </>
  );
}

/** The key in this browser may have been made before the account was registered elsewhere, with another. */
export function RegisteredKey({ who }: { who: Identity }): VNode {
  const check = useResource(who.papersKey && `/accounts/${who.address}`, { isPrivate: true, changes: "fixed" });
  const isWrong = check.error instanceof Problem && check.error.status === 403;
  if (!who.papersKey || isWrong) return <EnterKey who={who} />;
  return (
    <Loaded from={check}>
      {() => (
        <>
          <p>This browser keeps your papers key and drafts until you sign out. You need your own copy after that.</p>
          <SaveKey who={who} />
          <div class="buttons">
            <button onClick={() => signOut(who)}>Sign out and forget the key</button>
          </div>
        </>
      )}
    </Loaded>
  );
}

function EnterKey({ who }: { who: Identity }): VNode {
  const [error, setError] = useState<unknown>();

  async function check(typed: string): Promise<void> {
    const digits = /^(?:0x)?([0-9a-f]{64})$/.exec(typed.trim().toLowerCase())?.[1];
    if (!digits) throw new Error("a papers key is 0x and 64 hex digits");
    const unlocked = { ...who, papersKey: `0x${digits}` };
    await request(`/accounts/${who.address}`, { headers: credentials(unlocked) });
    actAs(unlocked);
    focusTitle();
  }

  function submit(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    check(new FormData(event.currentTarget).get("key") as string).catch(setError);
  }

  return (
    <form class="stack" onSubmit={submit}>
      <p>
        This account is registered. Give the key that you saved then, or that <code>assize account papers-key</code>{" "}
        prints.
      </p>
      <label class="field">
        Your papers key <input name="key" type="password" autocomplete="current-password" required />
      </label>
      <Failure error={error} />
      <div class="buttons">
        <button class="primary">Unlock</button>
      </div>
    </form>
  );
}
