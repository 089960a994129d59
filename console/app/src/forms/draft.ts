// A form's state, which outlives the tab until its step is done.

import { useRef, useState } from "preact/hooks";
import { keep, recall } from "../state/storage.ts";
import type { Group } from "./values.ts";

export interface Draft {
  values: Group;
  /** The Idempotency-Key of each body whose fate is unknown, by the body's hash. */
  sent?: Record<string, string | undefined>;
}

/** The draft, and a function that replaces it, or with nothing discards it. Files are not kept. */
export function useDraft(key: string, defaults: Group): [Draft, (draft?: Draft) => void] {
  const [draft, setDraft] = useState(() => recall<Draft>(key) ?? { values: defaults });
  const initial = useRef(defaults);
  const withoutFiles = (_: string, value: unknown) =>
    Array.isArray(value) && value[0] instanceof File ? undefined : value;
  return [
    draft,
    (next) => {
      keep(key, next && JSON.parse(JSON.stringify(next, withoutFiles)));
      setDraft(next ?? { values: initial.current });
    },
  ];
}
