// A list of any length that keeps only the rows on screen in the document.

import { el } from "./dom.js";

/** Browsers cap an element's height, so a longer list scrolls faster instead. */
const TALLEST = 8_000_000;
const SPARE_ROWS = 3;

/**
 * @param {HTMLElement} scroller its `--row` is the height of a row in pixels
 * @param {(index: number) => HTMLElement} render
 */
export function virtualList(scroller, render) {
  const sheet = scroller.appendChild(el("div.sheet"));
  /** @type {Map<number, HTMLElement>} */
  const rows = new Map();
  let count = 0;

  function measure() {
    const row = parseFloat(getComputedStyle(scroller).getPropertyValue("--row"));
    const height = Math.min(count * row, TALLEST);
    sheet.style.height = `${height}px`;
    const room = scroller.clientHeight;
    const speed = height > room ? (count * row - room) / (height - room) : 1;
    return { row, room, speed, offset: scroller.scrollTop * speed };
  }

  function draw() {
    const { row, room, offset } = measure();
    const first = Math.max(0, Math.floor(offset / row) - SPARE_ROWS);
    const end = Math.min(count, Math.ceil((offset + room) / row) + SPARE_ROWS);
    const shift = scroller.scrollTop - offset;
    for (const [index, element] of rows) {
      if (index < first || index >= end) {
        element.remove();
        rows.delete(index);
      }
    }
    for (let index = end - 1; index >= first; index--) {
      const element = rows.get(index) ?? sheet.insertBefore(render(index), rows.get(index + 1) ?? null);
      rows.set(index, element);
      element.style.top = `${index * row + shift}px`;
    }
  }

  function refresh() {
    rows.clear();
    sheet.replaceChildren();
    draw();
  }

  scroller.addEventListener("scroll", draw, { passive: true });
  addEventListener("resize", draw);
  return {
    refresh,
    /** @param {number} length */
    reset(length) {
      count = length;
      scroller.scrollTop = 0;
      refresh();
    },
    /**
     * Scrolls as little as will show a row that is near, and centres one that is far.
     * @param {number} index
     */
    reveal(index) {
      const { row, room, speed, offset } = measure();
      const nearest = Math.min(index * row, Math.max(offset, (index + 1) * row - room));
      const wanted = Math.abs(nearest - offset) > 2 * row ? index * row - (room - row) / 2 : nearest;
      scroller.scrollTop = wanted / speed;
    },
    rowsOnScreen() {
      const { row, room } = measure();
      return Math.floor(room / row);
    },
    /** @param {number} y from the top of the window */
    rowAt(y) {
      const { row, offset } = measure();
      return Math.floor((y - scroller.getBoundingClientRect().top + offset) / row);
    },
  };
}
