// From what is typed to a step's body.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fromGroup, OTHERS } from "../src/forms/values.ts";
import type { Schema } from "../src/gateway/operations.ts";

const SCHEMA: Schema = {
  properties: {
    amount: { type: ["string", "number"], "x-widget": "tokens" },
    fault: { type: "integer" },
    accept: { type: "boolean" },
    at: { type: "string", format: "date-time" },
    follows: { type: "array", items: { type: "integer" } },
    rows: { type: "array", items: { properties: { step: { type: "integer" }, why: { "x-widget": "text" } } } },
    changes: { type: "object" },
  },
};

test("each field takes its schema's type, and an amount keeps every digit", async () => {
  const typed = {
    amount: " 123456789012.123456789012 ",
    fault: "0",
    accept: "no",
    at: "2026-03-02T09:30",
    follows: "7, 9,",
    rows: [{ step: "3", why: " As typed\n" }],
    changes: { [OTHERS]: "a.count = 3\r\n\r\nb = x = y" },
  };
  assert.deepEqual(await fromGroup(SCHEMA, typed), {
    amount: "123456789012.123456789012",
    fault: 0,
    accept: false,
    at: "2026-03-02T09:30:00.000Z",
    follows: [7, 9],
    rows: [{ step: 3, why: " As typed\n" }],
    changes: { "a.count": 3, b: "x = y" },
  });
});

test("blank fields are left out, and a line that is no pair is named", async () => {
  assert.deepEqual(await fromGroup(SCHEMA, { amount: " ", fault: "", accept: false }), {});
  await assert.rejects(fromGroup(SCHEMA, { changes: { [OTHERS]: "count 3" } }), /write "count 3" as name = value/);
});
