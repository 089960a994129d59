// What outlives the tab.

export function recall<Value>(key: string): Value | undefined {
  try {
    return (JSON.parse(localStorage.getItem(key) ?? "null") as Value | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** With no value it forgets. A browser whose storage is full or blocked keeps nothing, and the page works on. */
export function keep(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch (error) {
    console.warn(`cannot keep ${key}`, error);
  }
}

export function forgetAllOf(address: string): void {
  for (const key of Object.keys(localStorage).filter((key) => key.includes(address))) keep(key, undefined);
}
