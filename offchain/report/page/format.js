// Numbers, times and names as a person would say them. All times are UTC.

const NUMBER = new Intl.NumberFormat("en");
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
/** @type {[string, number][]} */
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
  ["millisecond", 1],
];

/** @param {number} value */
export const number = (value) => NUMBER.format(value);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {string} name as in `policy_violation` */
export const words = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @param {string | number} time */
export const day = (time) => DAY.format(new Date(time));

/** @param {string | number} time */
export const clock = (time) => new Date(time).toISOString().slice(-13, -1);

/** @param {string} time */
export const moment = (time) => `${day(time)}, ${clock(time).slice(0, 8)} UTC`;

/**
 * With every digit that was recorded.
 * @param {string} time
 */
export const exactly = (time) => `${day(time)}, ${time.split("T")[1].replace(/(\.?000)*Z$/, "")} UTC`;

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const [unit, size] = UNITS.find(([, size]) => milliseconds >= 2 * size) ?? ["millisecond", 1];
  return counted(Math.round(milliseconds / size), unit);
}

/** @param {Model} model @param {{source: number, step: number}} record */
export const stepName = (model, { source, step }) => `step ${step}${model.hasManyLogs ? ` of log ${source}` : ""}`;

/** @param {Model} model @param {Entry} entry */
export const shortStep = (model, { source, step }) => (model.hasManyLogs ? `${source}:${step}` : `${step}`);
