// A choice of steps, and the form of the chosen one.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Payout } from "../case/Money.tsx";
import type { Schema } from "../gateway/operations.ts";
import type { Action, AgreementDocument } from "../gateway/views.ts";
import { Loaded } from "../parts/layout.tsx";
import { useResource } from "../state/resource.ts";
import { words } from "../words.ts";
import { StepForm, type StepProps, verbOf } from "./StepForm.tsx";

interface Props {
  actions: Action[];
  subject?: number;
  /** Whether the first one's form shows at once. */
  startsOpen?: boolean;
  onChoose?: () => void;
}

export function Actions({ actions, subject, startsOpen = false, onChoose }: Props): VNode {
  const [chosen, choose] = useState(startsOpen ? actions[0]?.operation : undefined);
  const action = actions.find(({ operation }) => operation === chosen);
  return (
    <>
      {(actions.length > 1 || !startsOpen) && (
        <div class="buttons">
          {actions.map(({ operation }) => (
            <button
              key={operation}
              class="choice"
              aria-expanded={operation === chosen}
              onClick={() => {
                choose(operation === chosen ? undefined : operation);
                onChoose?.();
              }}
            >
              {verbOf(operation)}…
            </button>
          ))}
        </div>
      )}
      {action && <Tailored step={action.operation} subject={subject} preset={action.preset} />}
    </>
  );
}

/** Some forms are better for knowing their record. */
function Tailored(props: StepProps): VNode {
  const { step, subject, preset } = props;
  if (step === "verify_delivery") return <Scoring {...props} />;
  if (step === "negotiate") {
    const price: Schema = { title: "Payment", type: "string", "x-widget": "tokens" };
    return <StepForm {...props} refine={naming("proposed_changes", { "escrow.payment.amount": price })} />;
  }
  if (step === "adjudicate" || (step === "vote" && preset?.panel === "merits")) {
    return <StepForm {...props} preview={(values) => <Payout id={Number(subject)} ballot={values} />} />;
  }
  return <StepForm {...props} />;
}

function Scoring(props: StepProps): VNode {
  const document = useResource<AgreementDocument>(`/agreements/${props.subject}`, {
    isPrivate: true,
    changes: "fixed",
  });
  const scores = ({ quality_criteria }: AgreementDocument) =>
    quality_criteria.dimensions.map(({ name, metric = "percentage" }): [string, Schema] => [
      name,
      metric === "boolean"
        ? { title: words(name), type: "boolean", enum: ["yes", "no"] }
        : {
            title: words(name),
            type: "number",
            description: metric === "percentage" ? "From 0 to 100." : words(metric),
          },
    ]);
  return (
    <Loaded from={document}>
      {(it) => <StepForm {...props} refine={naming("scores", Object.fromEntries(scores(it)))} />}
    </Loaded>
  );
}

/** Gives named fields to a field that takes any. */
function naming(field: string, properties: Record<string, Schema>): (schema: Schema) => Schema {
  return (schema) => ({ ...schema, properties: { ...schema.properties, [field]: { type: "object", properties } } });
}
