// The parts that are read out: suspects, key events, indicators and recommendations.

import { add, addSome, byId, el } from "./dom.js";
import { clock, counted, day, percent, stepName, words } from "./format.js";
import { entryLink, meter, rankBadge, tagsOf } from "./marks.js";
import { timeOf } from "./model.js";

/** @param {Model} model */
export function showSuspects(model) {
  const { suspects, assessment, attribution } = model.finding;
  if (suspects.length === 0) {
    add(byId("suspects"), el("p.quiet", assessment.preliminary ? "None were looked for." : "None."));
    return;
  }
  const shares = attribution.fault_allocation.flatMap(({ agent_id: agent, fault_percentage: share }, index) => [
    index === 0 ? "Draft shares of fault, for a reviewer: " : ", ",
    el("bdi", agent),
    ` ${share}%`,
  ]);
  add(
    byId("suspects"),
    el("p.quiet", "Advice, not a ruling. The figures rank the suspects, and are not probabilities."),
    addSome(el("ol.card.items"), suspects, 5, (suspect, index) => suspectItem(model, suspect, index + 1)),
    shares.length > 0 && el("p.quiet", ...shares, "."),
    omission(assessment.omitted_suspects, "weaker suspect"),
  );
}

/** @param {Model} model @param {Suspect} suspect @param {number} rank */
function suspectItem(model, suspect, rank) {
  const entry = model.accused[rank - 1];
  const step = stepName(model, suspect);
  const where = entry ? entryLink(model, entry, step) : step;
  return el(
    "li.accused",
    rankBadge(rank),
    el(
      "div",
      el("h3", el("bdi", suspect.agent_id), " ", el("span.where", "at ", where)),
      el("p", el("bdi", suspect.reason)),
    ),
    el("div.score", el("b", percent(suspect.confidence)), meter(suspect.confidence)),
  );
}

/** @param {Model} model */
export function showKeyEvents(model) {
  const chosen = model.finding.assessment.key_events.flatMap(({ sequence }) => model.entries[sequence - 1] ?? []);
  const corrections =
    chosen.some((entry) => entry.corrected) && el("span.corrected", " Those in this colour are corrected.");
  let lastDay = "";
  const items = chosen.map((entry) => {
    const time = timeOf(entry);
    const isNewDay = time !== null && lastDay !== (lastDay = day(time));
    const kind = entry.rank > 0 ? "suspect" : (entry.notes.find((note) => note.kind)?.kind ?? "other");
    return el(
      `li.${kind}`,
      el(
        "span.when",
        time && el(entry.corrected ? "span.corrected" : "span", clock(time)),
        isNewDay && el("small", lastDay),
      ),
      el("span.what", el("bdi.who", entry.agent), " ", el("bdi", entry.action), " ", ...tagsOf(entry)),
      entryLink(model, entry),
    );
  });
  add(
    byId("story"),
    el(
      "p.quiet",
      `${chosen.length} of ${counted(model.entries.length, "event")}, in order.`,
      model.hasTimes && " Times are UTC.",
      corrections,
    ),
    el(model.hasTimes ? "ol.card.story" : "ol.card.story.timeless", ...items),
  );
}

/** @param {Model} model */
export function showIndicators(model) {
  const { automated_flags: flags, omitted_flags: omitted } = model.finding.causal_indicators;
  /** @param {string} id */
  const citation = (id) => {
    const entry = model.cited.get(id);
    return el("li", entry ? entryLink(model, entry) : el("code", id));
  };
  /** @param {Flag} flag */
  const item = (flag) =>
    el(
      "li.labelled",
      el("div", el("b", words(flag.indicator_type)), el("small", `${percent(flag.rule_match_confidence)} match`)),
      el(
        "div",
        el("p", el("bdi.who", flag.agent_id), " ", el("bdi", flag.description)),
        addSome(el("ul.citations"), flag.evidence_ids, 6, citation),
      ),
    );
  add(
    byId("indicators"),
    el(
      "p.quiet",
      flags.length > 0 ? "What the automated rules flagged, each with its evidence. Advisory only." : "None.",
    ),
    flags.length > 0 && addSome(el("ul.card.items"), flags, 8, item),
    omission(omitted, "further indicator"),
  );
}

/** @param {Model} model */
export function showRecommendations({ finding: { recommendations } }) {
  byId("advice").hidden = recommendations.length === 0;
  add(
    byId("advice"),
    addSome(el("ul.card.items"), recommendations, 5, ({ type, target, description }) =>
      el("li.labelled", el("b", words(type)), el("p", el("bdi.who", target), " ", el("bdi", description))),
    ),
  );
}

/** @param {number} count @param {string} noun */
const omission = (count, noun) => count > 0 && el("p.quiet", `The finding leaves out ${counted(count, noun)}.`);
