// The only way that anything gets onto the page: strings become text nodes, never markup.

/** Characters that are invisible or reorder their neighbours. The joiners stay, as scripts and emoji need them. */
const UNSEEN = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
const MORE_AT_ONCE = 200;

/**
 * Spells out what could not be seen, as the terminal does.
 * @param {string} text
 * @param {string} [kept] characters to leave as they are
 */
export function visible(text, kept = "") {
  return text.replace(UNSEEN, (it) => (kept.includes(it) ? it : `\\u{${it.codePointAt(0)?.toString(16)}}`));
}

/**
 * @param {string} selector a tag and its classes, as in `p.quiet`
 * @param {...Child} children
 */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return add(element, ...children);
}

/**
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function add(parent, ...children) {
  for (const child of children) {
    if (child) parent.append(typeof child === "string" ? visible(child) : child);
  }
  return parent;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Terms and their values, less those that have none.
 * @param {string} selector
 * @param {[string, Child][]} pairs
 */
export function facts(selector, pairs) {
  return el(selector, ...pairs.map(([term, value]) => value && el("div", el("dt", term), el("dd", value))));
}

/**
 * Adds the first few of any number of items, and a button for more.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {number} first
 * @param {(item: T, index: number) => Child} render
 */
export function addSome(list, items, first, render) {
  const button = el("button.link.more");
  const last = el("li.rest", button);
  let shown = 0;
  /** @param {number} count */
  const show = (count) => {
    add(list, ...items.slice(shown, shown + count).map((item, index) => render(item, shown + index)));
    shown += count;
    button.textContent = `and ${(items.length - shown).toLocaleString("en")} more`;
    if (shown < items.length) list.append(last);
    else last.remove();
  };
  button.onclick = () => {
    const firstNew = shown;
    show(MORE_AT_ONCE);
    // The button has moved or gone, and the keyboard must not lose its place.
    const next = /** @type {HTMLElement} */ (list.children[firstNew]);
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
  };
  show(first);
  return list;
}
