// From what a person typed to the JSON that a schema asks for.

import type { Schema } from "../gateway/operations.ts";

/** A form's state: text as typed, ticks, chosen files, and groups of these. */
export type Typed = string | boolean | File[] | Typed[] | Group | undefined;
export interface Group {
  [name: string]: Typed;
}

/** In a group, the field that takes entries which the schema does not name. */
export const OTHERS = "…";
const LARGEST_FILE_MIB = 32;

export function isA(schema: Schema | undefined, type: string): boolean {
  return [schema?.type].flat().includes(type);
}

export function takesFiles(schema: Schema): boolean {
  return (schema.items ?? schema)["x-widget"] === "file";
}

/** Undefined for a field that was left blank. */
export async function toJson(schema: Schema, typed: Typed): Promise<unknown> {
  if (typed === undefined || typed === false) return undefined;
  if (takesFiles(schema)) {
    if (typeof typed === "string") return typed ? { text: typed } : undefined;
    const files = await Promise.all((typed as File[]).map(upload));
    return schema.items && files.length ? files : files[0];
  }
  if (typeof typed === "string") return typed.trim() ? fromText(schema, typed) : undefined;
  if (Array.isArray(typed)) return Promise.all((typed as Typed[]).map((item) => toJson(schema.items ?? {}, item)));
  return typed === true || fromGroup(schema, typed);
}

export async function fromGroup(schema: Schema, group: Group): Promise<Record<string, unknown>> {
  const named = Object.entries(schema.properties ?? {}).map(async ([name, field]): Promise<[string, unknown]> => [
    name,
    await toJson(field, group[name]),
  ]);
  const entries = [...(await Promise.all(named)), ...readPairs((group[OTHERS] as string | undefined) ?? "")];
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function fromText(schema: Schema, typed: string): unknown {
  const text = typed.trim();
  if (schema["x-widget"] === "text") return typed;
  if (isA(schema, "array")) return (text.match(/[^\s,]+/g) ?? []).map((item) => fromText(schema.items ?? {}, item));
  if (isA(schema, "boolean")) return text === "yes";
  if (schema.format === "date-time") return new Date(`${text}Z`).toISOString();
  // What is no number goes as it is, for the gateway to name the field.
  return isA(schema, "string") || Number.isNaN(Number(text)) ? text : Number(text);
}

function readPairs(text: string): [string, unknown][] {
  return (text.match(/\S.*/g) ?? []).map((line) => {
    const [, name, value] = /^([^=]+?)\s*=\s*(.*?)\s*$/.exec(line) ?? [];
    if (!name || !value) throw new Error(`write "${line.slice(0, 60)}" as name = value`);
    try {
      return [name, JSON.parse(value)];
    } catch {
      return [name, value];
    }
  });
}

/** Byte for byte, since a log's hash is evidence. */
function upload(file: File): Promise<{ name: string; base64: string }> {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE_MIB << 20)
      throw new Error(`${file.name} is over ${LARGEST_FILE_MIB} MiB; use the CLI`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: (reader.result as string).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read; choose it again`));
    reader.readAsDataURL(file);
  });
}
