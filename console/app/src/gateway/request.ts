/** The gateway's own refusal (RFC 9457), as against no answer at all. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

export interface Options {
  method?: string;
  headers?: Record<string, string>;
  /** A value, or a blob of its JSON, which Chromium sends faster when it is large. */
  body?: unknown;
  signal?: AbortSignal;
}

export async function request<Answer>(path: string, { body, headers, ...rest }: Options = {}): Promise<Answer> {
  const json = body instanceof Blob ? body : JSON.stringify(body);
  const sent =
    body === undefined ? { headers } : { headers: { ...headers, "Content-Type": "application/json" }, body: json };
  const response = await fetch(path, { ...rest, ...sent }).catch(() => {
    throw new Error("the gateway does not answer");
  });
  if (response.ok) return (await response.json()) as Answer;
  const problem = (await response.json().catch(() => ({}))) as { detail?: string };
  // With no detail, the answer is a proxy's.
  if (!problem.detail) throw new Error(`the gateway does not answer (status ${response.status})`);
  throw new Problem(response.status, problem.detail);
}

/** `path` with those of the fields that have a value. */
export function withQuery(path: string, fields: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}
