// A text as the vault keeps it: its words, any particulars as JSON, and a salt.

import { words } from "./words.ts";

/** What makes a short text's hash unguessable, and is no part of the text. */
export const SALT = /\n\nsalt: [0-9a-f]+\n$/;
const MARKER = "\n\nparticulars: ";

interface Particulars {
  facts?: { statement: string; confidence: number; evidence_ids: string[] }[];
  clauses?: string[];
  basis?: string;
  details?: string;
  [other: string]: unknown;
}

/** Its words, and then a paragraph for each particular. */
export function inWords(stored: string): string {
  const body = stored.replace(SALT, "");
  const at = body.lastIndexOf(MARKER);
  if (at < 0) return body;
  try {
    const {
      facts = [],
      clauses,
      basis,
      details,
      ...others
    } = JSON.parse(body.slice(at + MARKER.length)) as Particulars;
    const paragraphs = [
      body.slice(0, at),
      ...facts.map(({ statement, confidence, evidence_ids }) => {
        return `Fact (${[`${confidence}% sure`, ...evidence_ids].join(", ")}): ${statement}`;
      }),
      clauses && `Clauses broken: ${clauses.join(", ")}`,
      basis && `Basis of the amount: ${basis}`,
      details && `Remedy: ${details}`,
      ...Object.entries(others).map(([name, value]) => `${words(name)}: ${[value].flat().join(", ")}`),
    ];
    return paragraphs.filter(Boolean).join("\n\n");
  } catch {
    // Another party wrote it, with whatever program.
    return body;
  }
}
