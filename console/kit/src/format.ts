// Amounts and times as people write them.

const SYMBOL = "ASZ";
const DECIMALS = 12;
const MOST_UNITS = 2n ** 128n - 1n;
/** The end of the year 9999. The chain's times can lie beyond any date. */
const LAST_MOMENT = 253_402_300_799_000;
const SECONDS_IN = { d: 86_400, h: 3_600, m: 60, s: 1 };

/** One token, in the chain's units. */
export const TOKEN = 10n ** BigInt(DECIMALS);

/** Such as `12.5 ASZ`. Nothing is rounded. */
export function formatTokens(units: bigint): string {
  if (units < 0n) return `-${formatTokens(-units)}`;
  const fraction = (units % TOKEN).toString().padStart(DECIMALS, "0").replace(/0+$/, "");
  return `${units / TOKEN}${fraction && "."}${fraction} ${SYMBOL}`;
}

/** Reads `12.5` or `12.5 ASZ` exactly, and refuses what could be misread, such as `1,000`. */
export function parseTokens(text: string): bigint {
  const [, whole = "", fraction = ""] = new RegExp(`^(\\d*)(?:\\.(\\d*))?\\s*(?:${SYMBOL})?$`).exec(text.trim()) ?? [];
  if (!whole && !fraction) throw new Error(`"${text}" is not an amount such as 12.5`);
  const places = fraction.padEnd(DECIMALS, "0");
  if (/[1-9]/.test(places.slice(DECIMALS))) throw new Error(`"${text}" has over ${DECIMALS} decimal places`);
  const units = BigInt(whole + places.slice(0, DECIMALS));
  if (units > MOST_UNITS) throw new Error(`"${text}" is too large`);
  return units;
}

/** Milliseconds since 1970, or RFC 3339, as `2026-03-01 12:00:00 UTC`. */
export function formatTime(time: bigint | number | string): string {
  const moment = typeof time === "string" ? Date.parse(time) : Number(time);
  if (Number.isNaN(moment)) throw new Error(`"${time}" is not a time`);
  return `${new Date(Math.min(moment, LAST_MOMENT)).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}

/** A length of time in its two largest units, such as `2d 3h`. One that has run out is `0s`. */
export function formatDuration(milliseconds: bigint | number): string {
  let seconds = Math.max(0, Math.floor(Number(milliseconds) / 1000));
  const counts = Object.entries(SECONDS_IN).map(([unit, length]) => {
    const count = Math.floor(seconds / length);
    seconds %= length;
    return count > 0 ? `${count}${unit}` : "";
  });
  const largest = counts.findIndex(Boolean);
  return largest < 0
    ? "0s"
    : counts
        .slice(largest, largest + 2)
        .join(" ")
        .trimEnd();
}
