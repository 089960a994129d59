// The two ways to lay events out: by time, and by their order.

import { clock, day, number } from "./format.js";
import { timeOf } from "./model.js";

const [SECOND, MINUTE, HOUR, DAY_LONG] = [1000, 60_000, 3_600_000, 86_400_000];
const CLOCK_STEPS = [
  ...[1, 2, 5, 10, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];

/**
 * @param {Model} model
 * @returns {Axis}
 */
export function orderAxis({ entries }) {
  const followsSteps = entries.every((entry) => entry.step === entry.index);
  return {
    places: Float64Array.from(entries.keys(), (index) => (followsSteps ? index : index + 1)),
    finest: 6,
    caption: () => (followsSteps ? "Step" : "Event"),
    ticks: (view, most) =>
      multiples(view.from, view.width, roundUp(view.width / most))
        .filter((place) => entries[followsSteps ? place : place - 1])
        .map((place) => ({ place, label: number(place) })),
  };
}

/**
 * In milliseconds from the first event. One with no time stays beside the one before it.
 * @param {Model} model
 * @returns {Axis}
 */
export function timeAxis({ entries }) {
  const first = entries.find(timeOf);
  const origin = Date.parse((first && timeOf(first)) ?? "");
  const places = new Float64Array(entries.length);
  let latest = 0;
  for (const entry of entries) {
    const time = timeOf(entry);
    if (time)
      latest = Math.max(latest, Date.parse(time) - origin + Number(`0.${/\.\d{3}(\d*)/.exec(time)?.[1] ?? ""}`));
    places[entry.index] = latest;
  }
  return {
    places,
    finest: 4,
    caption: (view) => `${day(origin + Math.max(view.from, 0))}, UTC`,
    ticks(view, most) {
      const least = view.width / most;
      const step =
        least < SECOND
          ? roundUp(least)
          : (CLOCK_STEPS.find((it) => it >= least) ?? roundUp(least / DAY_LONG) * DAY_LONG);
      const digits = step < SECOND ? 12 : step < MINUTE ? 8 : 5;
      return multiples(origin + view.from, view.width, step).map((time) => ({
        place: time - origin,
        label: time % DAY_LONG === 0 ? day(time) : clock(time).slice(0, digits),
      }));
    },
  };
}

/**
 * Whether an axis spreads the events out, which one long silence prevents.
 * @param {Axis} axis
 */
export function isLegible({ places }) {
  const span = places[places.length - 1] - places[0];
  return span > 0 && places.every((place, index) => index === 0 || place - places[index - 1] < 0.8 * span);
}

/**
 * The next of 1, 2, 5, 10, 20 and so on.
 * @param {number} least
 */
function roundUp(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {number} from @param {number} width @param {number} step */
function multiples(from, width, step) {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor((from + width) / step) - first + 1 }, (_, index) => (first + index) * step);
}
