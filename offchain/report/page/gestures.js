// Mouse, touch and keys on the lanes. Distances are shares of a track's width.

const DRAG_PIXELS = 4;

/**
 * @param {HTMLElement} lanes
 * @param {HTMLElement} track any element as wide as a lane's track, and in line with it
 * @param {object} to
 * @param {(by: number) => void} to.pan
 * @param {(factor: number, around?: number) => void} to.zoom
 * @param {() => void} to.fit
 * @param {(across: number, y: number) => void} to.pick
 */
export function followGestures(lanes, track, to) {
  /** @param {MouseEvent} event */
  const across = (event) => (event.clientX - track.getBoundingClientRect().left) / track.clientWidth;
  /** @type {{x: number, isDrag: boolean} | undefined} */
  let press;

  lanes.onpointerdown = (event) => {
    // The scroll bar belongs to the scroller itself.
    if (event.button !== 0 || !event.isPrimary || event.target === lanes) return;
    press = { x: event.clientX, isDrag: false };
    lanes.setPointerCapture(event.pointerId);
  };
  lanes.onpointermove = (event) => {
    if (!press || !event.isPrimary || (!press.isDrag && Math.abs(event.clientX - press.x) < DRAG_PIXELS)) return;
    to.pan((press.x - event.clientX) / track.clientWidth);
    press = { x: event.clientX, isDrag: true };
  };
  lanes.onpointerup = (event) => {
    if (press && !press.isDrag) to.pick(across(event), event.clientY);
    press = undefined;
  };
  lanes.onpointercancel = () => (press = undefined);

  // A pinch on a trackpad arrives as a wheel with Ctrl. The plain wheel still scrolls.
  lanes.onwheel = (event) => {
    if (event.ctrlKey || event.metaKey)
      to.zoom(Math.exp(Math.max(-50, Math.min(50, event.deltaY)) / 100), across(event));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) to.pan(event.deltaX / track.clientWidth);
    else return;
    event.preventDefault();
  };

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowLeft: () => to.pan(-0.15),
    ArrowRight: () => to.pan(0.15),
    "+": () => to.zoom(0.5),
    "=": () => to.zoom(0.5),
    "-": () => to.zoom(2),
    0: to.fit,
  };
  lanes.onkeydown = (event) => {
    const act = keys[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  };
}
