// From the page's data to entries that are easy to draw and search.

/** @type {Kind[]} */
const NOTE_KINDS = ["failed", "gap", "contradiction", "unverified", "redacted"];

/**
 * @param {Data} data
 * @returns {Model}
 */
export function readModel({ finding, texts, rows, quotes }) {
  const quoteOf = new Map(quotes.map((quote) => [quote.evidence_id, quote]));
  const suspectIds = finding.suspects.map((suspect) => suspect.evidence_id);
  const wanted = new Set(
    finding.causal_indicators.automated_flags.flatMap((flag) => flag.evidence_ids).concat(suspectIds),
  );
  /** @type {Model["cited"]} */
  const cited = new Map();
  /** @type {Model["agents"]} */
  const agents = new Map(finding.suspects.map((suspect) => [suspect.agent_id, []]));
  /** @type {Note[][]} */
  const notesAt = [];

  const entries = rows.map(([agent, action, notes, source, step, confidence, ids, recorded, corrected], index) => {
    /** @type {Entry} */
    const entry = {
      index,
      agent: texts[agent],
      action: texts[action],
      notes: (notesAt[notes] ??= readNotes(texts[notes])),
      source,
      step,
      confidence,
      ids,
      recorded,
      corrected,
      rank: 0,
      quote: undefined,
    };
    for (const id of ids) {
      if (wanted.has(id) && !cited.has(id)) cited.set(id, entry);
      entry.quote ??= quoteOf.get(id);
    }
    if (!agents.get(entry.agent)?.push(entry)) agents.set(entry.agent, [entry]);
    return entry;
  });
  // A suspect can cite a record other than its step's, such as the last one before a break in a chain.
  const accused = finding.suspects.map(({ source, step, evidence_id: id }, index) => {
    /** @param {Entry | undefined} entry */
    const isStep = (entry) => entry?.source === source && entry.step === step;
    const entry = isStep(cited.get(id)) ? cited.get(id) : (entries.find(isStep) ?? cited.get(id));
    if (entry) entry.rank ||= index + 1;
    return entry;
  });
  const suspected = new Set(finding.suspects.map((suspect) => suspect.agent_id));
  const leading = [...agents].filter(([agent, own]) => suspected.has(agent) || own.some(isNotable));
  const hasManyLogs = finding.evidence_summary.sources.length > 1;
  const hasTimes = entries.some(timeOf);
  return { finding, entries, cited, accused, agents: new Map([...leading, ...agents]), hasManyLogs, hasTimes };
}

/**
 * @param {string} text
 * @returns {Note[]}
 */
function readNotes(text) {
  // A failure's type is in brackets. It comes from the log, so a separator in it starts no note.
  const notes = text.split(/; (?![^(]*\))/).filter(Boolean);
  return notes.map((text) => ({ text, kind: NOTE_KINDS.find((kind) => text.startsWith(kind)) ?? null }));
}

/** @param {Entry} entry @param {Kind} kind */
export const isOfKind = (entry, kind) =>
  kind === "suspect" ? entry.rank > 0 : entry.notes.some((note) => note.kind === kind);

/** @param {Entry} entry */
export const isNotable = (entry) => entry.notes.some((note) => note.kind);

/**
 * When it is taken to have happened.
 * @param {Entry} entry
 */
export const timeOf = (entry) => entry.corrected ?? entry.recorded;

/**
 * How many of the first items pass, where none that fails comes before one that passes.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} passes
 */
export function countWhile(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
