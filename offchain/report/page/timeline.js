// The lanes, their ruler, and the part of the axis that they show.

import { isLegible, orderAxis, timeAxis } from "./axis.js";
import { add, byId, el } from "./dom.js";
import { followGestures } from "./gestures.js";
import { placed, renderLane } from "./lane.js";
import { countWhile, timeOf } from "./model.js";
import { virtualList } from "./virtual.js";

/** Room at each end of the whole axis, as a share of it. */
const MARGIN = 0.03;
const TICK_PIXELS = 100;
/** More than these need scrolling, so one more line shows them all together. */
const MOST_LANES = 8;

/** @param {Model} model @param {(entry: Entry) => void} choose */
export function createTimeline(model, choose) {
  const byOrder = orderAxis(model);
  const byTime = model.hasTimes ? timeAxis(model) : byOrder;
  const axis = model.entries.every(timeOf) && isLegible(byTime) ? byTime : byOrder;
  /** @type {import("./lane.js").Scene} */
  const scene = { axis, view: whole(axis), matches: new Uint8Array(model.entries.length), chosen: undefined };
  /** @type {[string, Entry[]][]} */
  let lanes = [];
  const list = virtualList(byId("lanes"), (index) => renderLane(...lanes[index], scene));

  function draw() {
    const { axis, view } = scene;
    const ticks = axis.ticks(view, Math.max(2, byId("ticks").clientWidth / TICK_PIXELS));
    byId("ticks").replaceChildren();
    add(byId("ticks"), ...ticks.map(({ place, label }) => placed(el("span", label), (place - view.from) / view.width)));
    byId("origin").textContent = axis.caption(view);
    byId("by-time").ariaPressed = String(axis !== byOrder);
    byId("by-order").ariaPressed = String(axis === byOrder);
    byId("overview").hidden = lanes.length <= MOST_LANES;
    if (lanes.length > MOST_LANES) byId("overview").replaceChildren(renderLane("All agents", model.entries, scene));
    list.refresh();
  }

  /** @param {number} from @param {number} width */
  function look(from, width) {
    const all = whole(scene.axis);
    scene.view = { from: Math.max(all.from, Math.min(from, all.from + all.width - width)), width };
    draw();
  }

  /** @param {number} factor */
  function zoom(factor, around = focus()) {
    const { from, width } = scene.view;
    const next = Math.min(whole(scene.axis).width, Math.max(scene.axis.finest, width * factor));
    look(from + around * (width - next), next);
  }

  /** How far across the view the chosen entry is, or its middle if that is elsewhere. */
  function focus() {
    const share = scene.chosen ? (scene.axis.places[scene.chosen.index] - scene.view.from) / scene.view.width : -1;
    return share >= 0 && share <= 1 ? share : 0.5;
  }

  /** @param {number} across @param {Entry[]} lane */
  function pick(across, lane) {
    const entries = lane.filter((entry) => scene.matches[entry.index]);
    const place = scene.view.from + across * scene.view.width;
    /** @param {Entry} entry */
    const distance = (entry) => Math.abs(scene.axis.places[entry.index] - place) / scene.view.width;
    const after = countWhile(entries, (entry) => scene.axis.places[entry.index] < place);
    const [nearest] = entries.slice(Math.max(0, after - 1), after + 1).sort((a, b) => distance(a) - distance(b));
    // A suspect's badge covers its neighbours.
    const badge = entries.filter((entry) => entry.rank > 0 && distance(entry) * byId("ticks").clientWidth < 11);
    if (nearest) choose(badge.sort((a, b) => a.rank - b.rank)[0] ?? nearest);
  }

  function fit(axis = scene.axis) {
    Object.assign(scene, { axis, view: whole(axis) });
    draw();
  }

  /** @param {number} by */
  const pan = (by) => look(scene.view.from + by * scene.view.width, scene.view.width);
  const [moves, track] = [{ pan, zoom, fit }, byId("ticks")];
  followGestures(byId("overview"), track, { ...moves, pick: (across) => pick(across, model.entries) });
  followGestures(byId("lanes"), track, {
    ...moves,
    pick: (across, y) => pick(across, lanes[list.rowAt(y)]?.[1] ?? []),
  });
  byId("axes").hidden = !model.hasTimes;
  byId("by-time").onclick = () => fit(byTime);
  byId("by-order").onclick = () => fit(byOrder);
  byId("zoom-in").onclick = () => zoom(0.5);
  byId("zoom-out").onclick = () => zoom(2);
  byId("zoom-fit").onclick = () => fit();
  addEventListener("resize", draw);

  return {
    /**
     * Keeps the lanes that have one of these entries, and says how many they are.
     * @param {Entry[]} entries
     */
    show(entries) {
      scene.matches.fill(0);
      for (const entry of entries) scene.matches[entry.index] = 1;
      lanes = [...model.agents].filter(([, own]) => own.some((entry) => scene.matches[entry.index]));
      list.reset(lanes.length);
      draw();
      return lanes.length;
    },
    /** @param {Entry} entry */
    mark(entry) {
      scene.chosen = entry;
      list.reveal(lanes.findIndex(([agent]) => agent === entry.agent));
      const [place, { from, width }] = [scene.axis.places[entry.index], scene.view];
      look(place < from || place > from + width ? place - width / 2 : from, width);
    },
  };
}

/** @param {Axis} axis */
function whole({ places, finest }) {
  const [first, last] = [places.at(0) ?? 0, places.at(-1) ?? 0];
  const width = Math.max((last - first) * (1 + 2 * MARGIN), finest);
  return { from: (first + last - width) / 2, width };
}
