// What only a dev chain allows: being anyone, and moving the clock.

import { formatTime } from "@assize/kit/format";
import type { VNode } from "preact";
import { request } from "../gateway/request.ts";
import { newKey } from "../gateway/step.ts";
import type { Address, Time } from "../gateway/views.ts";
import { now } from "../state/clock.ts";
import { sync } from "../state/connection.ts";
import { announce } from "../state/notice.ts";
import { actAsDev, asOperator, devAccounts, devNames, me } from "../state/session.ts";
import { sentence } from "../words.ts";

async function advance(by: string): Promise<void> {
  try {
    const headers = { ...asOperator(), "Idempotency-Key": newKey() };
    await request("/dev/clock", { method: "POST", headers, body: { by } });
    await sync();
    announce(`It is now ${formatTime(now.value)} on the chain.`);
  } catch (error) {
    announce(sentence(error));
  }
}

function Clock(): VNode {
  return <time class="wide-only">{formatTime(now.value)}</time>;
}

export function DevBar(): VNode {
  return (
    <div class="dev">
      <div class="bar">
        <strong class="wide-only">Dev chain</strong>
        <label>
          Act as
          <select
            value={me.value?.wallet ? "" : (me.value?.address ?? "")}
            onChange={(it) => actAsDev(it.currentTarget.value)}
          >
            <option value="" disabled>
              Choose
            </option>
            {devAccounts.value.map(({ name, account }) => (
              <option value={account}>{name}</option>
            ))}
          </select>
        </label>
        <div class="clock" role="group" aria-label="The chain's clock">
          <Clock />
          {["1h", "1d", "14d"].map((by) => (
            <button class="small" title="Move the clock" onClick={() => void advance(by)}>
              +{by}
            </button>
          ))}
        </div>
      </div>
    </div>
  );
}

/** Shortcuts to the dev accounts in a record, and past its deadline. */
export function DevShortcuts(props: { cast: (Address | null | undefined)[]; deadline: Time | null }): VNode | null {
  const { cast, deadline } = props;
  if (!devAccounts.value.length) return null;
  const playable = [...new Set(cast)].filter((it): it is Address => devNames.value.has(it ?? ""));
  const secondsTo = (time: Time) => Math.max(0, Math.ceil((Date.parse(time) - now.peek()) / 1000)) + 5;
  return (
    <div class="shortcuts" role="group" aria-label="Dev shortcuts">
      <span class="quiet">Play</span>
      {playable.map((account) => (
        <button
          key={account}
          class="small"
          aria-pressed={me.value?.address === account}
          onClick={() => actAsDev(account)}
        >
          {devNames.value.get(account)}
        </button>
      ))}
      {deadline && (
        <button key="skip" class="small last" onClick={() => void advance(`${secondsTo(deadline)}s`)}>
          Skip to the deadline
        </button>
      )}
    </div>
  );
}
