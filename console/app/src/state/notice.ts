import { signal } from "@preact/signals";

const SHOWN_MS = 5000;

/** The last thing done, which screen readers announce too. */
export const notice = signal("");
let timer: ReturnType<typeof setTimeout> | undefined;

export function announce(text: string): void {
  notice.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (notice.value = ""), SHOWN_MS);
}
