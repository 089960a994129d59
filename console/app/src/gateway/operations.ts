// The gateway's operations, by their ids in its OpenAPI document.

import { request } from "./request.ts";

export interface Schema {
  type?: string | string[];
  title?: string;
  description?: string;
  enum?: (string | null)[];
  format?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  "x-widget"?: "text" | "file" | "tokens" | "account";
}

export interface Operation {
  method: string;
  path: string;
  summary: string;
  body: Schema;
  parameters: { name: string; schema: Schema }[];
}

interface Described extends Pick<Operation, "summary"> {
  operationId: string;
  parameters?: Operation["parameters"];
  requestBody?: { content: { "application/json": { schema: Schema } } };
}

const operations = new Map<string, Operation>();

export async function loadOperations(): Promise<void> {
  if (operations.size) return;
  const { paths } = await request<{ paths: Record<string, Record<string, Described>> }>("/openapi.json");
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { operationId, summary, parameters = [], requestBody }] of Object.entries(methods)) {
      const body = requestBody?.content["application/json"].schema ?? {};
      operations.set(operationId, { method: method.toUpperCase(), path, summary, parameters, body });
    }
  }
}

export function operation(id: string): Operation {
  const found = operations.get(id);
  if (!found) throw new Error(`this gateway has no operation ${id}`);
  return found;
}

/** The values that a parameter of an operation can take. */
export function choicesOf(id: string, parameter: string): string[] {
  const { schema } = operation(id).parameters.find(({ name }) => name === parameter) ?? {};
  return schema?.enum?.filter((choice) => choice !== null) ?? [];
}
