import assert from "node:assert/strict";
import { test } from "node:test";
import { inWords } from "../src/prose.ts";

test("particulars follow the words, and the salt is left out", () => {
  const facts = [{ statement: "It timed out.", confidence: 90, evidence_ids: ["e1"] }];
  const stored = `Late.\n\nparticulars: ${JSON.stringify({ facts, details: "Retry." })}\n\nsalt: ab\n`;
  assert.equal(inWords(stored), "Late.\n\nFact (90% sure, e1): It timed out.\n\nRemedy: Retry.");
});

test("any other field is shown by its name, and broken particulars as they are", () => {
  const conflict = 'Mine.\n\nparticulars: {"resource_identifiers":["gpu0","gpu1"]}\n\nsalt: ab\n';
  assert.equal(inWords(conflict), "Mine.\n\nResource identifiers: gpu0, gpu1");
  const broken = 'Late.\n\nparticulars: {"facts": 1}';
  assert.equal(inWords(`${broken}\n\nsalt: ab\n`), broken);
});
