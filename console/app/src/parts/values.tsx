// Accounts, times and states, shown the same way everywhere.

import { formatDuration, formatTime } from "@assize/kit/format";
import type { VNode } from "preact";
import type { Address, Time } from "../gateway/views.ts";
import { now } from "../state/clock.ts";
import { devNames, me } from "../state/session.ts";
import { capital, shorten, words } from "../words.ts";

const HOUR_MS = 3_600_000;

export function nameOf(account: Address): string {
  return devNames.value.get(account) ?? (me.value?.address === account ? me.value.name : shorten(account));
}

export function Who({ account }: { account: Address }): VNode {
  return (
    <a class={me.value?.address === account ? "who mine" : "who"} href={`#/risk/${account}`} title={account}>
      {nameOf(account)}
    </a>
  );
}

export function When({ time }: { time: Time }): VNode {
  return <time dateTime={time}>{formatTime(time)}</time>;
}

export function Countdown({ to }: { to: Time }): VNode {
  const left = Math.max(0, Date.parse(to) - now.value);
  const seconds = Math.floor(left / 1000);
  const clock = new Date(left).toISOString().slice(11, 19);
  const days = seconds - (seconds % 86_400);
  return (
    <time class={left < HOUR_MS ? "countdown soon" : "countdown"} dateTime={to} title={formatTime(to)}>
      {days > 0 && `${formatDuration(days * 1000)} `}
      {seconds > 0 ? `${clock} left` : "time is up"}
    </time>
  );
}

/** Whom a record waits for, and for how much longer. */
export function Status({ summary, deadline }: { summary: string; deadline: Time | null }): VNode {
  return (
    <p class="spread status">
      <span>{capital(summary).replaceAll(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => formatTime(time))}</span>
      {deadline && <Countdown to={deadline} />}
    </p>
  );
}

const TONES: Record<string, string[]> = {
  good: ["revealed", "scored", "verified", "pass", "minimal", "low"],
  warn: ["ruled", "escalated", "disputed", "undelivered", "moderate", "elevated", "medium"],
  bad: ["silent", "fail", "failed", "rejected", "high", "critical", "rising"],
  plain: ["closed", "expired", "recused", "declined", "drawn", "reserve", "unrated", "steady"],
};

export function toneOf(state: string): string {
  return Object.keys(TONES).find((tone) => TONES[tone]?.includes(state)) ?? "active";
}

export function Badge({ of, text = words(of) }: { of: string; text?: string }): VNode {
  return <span class={`badge ${toneOf(of)}`}>{text}</span>;
}
