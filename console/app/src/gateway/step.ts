// A step: the gateway prepares each call, and the browser signs it.

import { sign } from "../state/connection.ts";
import { credentials, type Identity } from "../state/session.ts";
import { Problem, request } from "./request.ts";

export interface Step {
  method: string;
  path: string;
  body: unknown;
  /** With the same key, the gateway takes the step once however often it is sent. */
  key: string;
  onProgress: (stage: "signing" | "sending") => void;
}

interface SignatureRequest {
  signature_request: string;
  call: string;
}

export async function takeStep(who: Identity, { method, path, body, key, onProgress }: Step): Promise<object> {
  const headers = credentials(who);
  let answer = await request<object>(path, { method, body, headers: { ...headers, "Idempotency-Key": key } });
  while ("signature_request" in answer) {
    const { signature_request, call } = answer as SignatureRequest;
    onProgress("signing");
    const transaction = await sign(who, call);
    onProgress("sending");
    answer = await request(`/signatures/${signature_request}`, { method: "POST", headers, body: { transaction } });
  }
  return answer;
}

/** Whether the gateway said no for good. After any other failure the step may yet have been taken. */
export function isRefusal(error: unknown): boolean {
  if (!(error instanceof Problem)) return false;
  const isRunning = error.status === 409 && error.message.includes("still running");
  return error.status < 500 && error.status !== 429 && !isRunning;
}

/** Not `crypto.randomUUID`, which a page served over plain HTTP lacks. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
