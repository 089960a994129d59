import { useEffect, useRef, useState } from "preact/hooks";
import { Problem, request } from "../gateway/request.ts";
import { heartbeat, revision } from "./connection.ts";
import { credentials, me } from "./session.ts";

export interface Resource<Value> {
  value?: Value;
  error?: Error;
}

interface Options {
  /** Ask as the account that is acting. */
  isPrivate?: boolean;
  /** When to read it again. What is `fixed` is read until it is found. */
  changes?: "by block" | "at any time" | "fixed";
  /** Show the last path's answer until the new one's comes. */
  keepsLast?: boolean;
}

/** What the gateway has at `path`, kept current. The last answer stays while the gateway is away. */
export function useResource<Value>(path: string | false | undefined, options: Options = {}): Resource<Value> {
  const headers = credentials(options.isPrivate ? me.value : undefined);
  const key = JSON.stringify([path, headers]);
  const [held, hold] = useState<Resource<Value> & { key?: string }>({});
  const current = held.key === key || options.keepsLast ? held : {};
  const isSettled = options.changes === "fixed" && current.value !== undefined;
  const tick = isSettled
    ? -1
    : revision.value + (options.changes && options.changes !== "by block" ? heartbeat.value : 0);
  const reload = useRef<() => void>(undefined);

  useEffect(() => {
    if (!path) return;
    const stop = new AbortController();
    let isReading = false;
    let isStale = false;
    const read = async () => {
      isStale = true;
      // Blocks can come faster than answers, so those that come during a read cause one more.
      if (isReading) return;
      isReading = true;
      while (isStale && !stop.signal.aborted) {
        isStale = false;
        try {
          const value = await request<Value>(path, { headers, signal: stop.signal });
          hold({ key, value });
        } catch (error) {
          const isRefused = error instanceof Problem && error.status < 429;
          if (stop.signal.aborted) return;
          hold((last) => ({
            key,
            error: error as Error,
            value: last.key === key && !isRefused ? last.value : undefined,
          }));
        }
      }
      isReading = false;
    };
    reload.current = () => void read();
    return () => {
      stop.abort();
      reload.current = undefined;
    };
  }, [key]);
  useEffect(() => {
    if (!isSettled) reload.current?.();
  }, [key, tick]);

  return current;
}
