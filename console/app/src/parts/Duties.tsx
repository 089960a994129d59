import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import { Actions } from "../forms/Actions.tsx";
import type { Duty } from "../gateway/views.ts";
import { MyDue } from "../state/due.ts";
import { me } from "../state/session.ts";
import { capital } from "../words.ts";
import { Card } from "./layout.tsx";
import { Countdown } from "./values.tsx";

/** The same for as long as the duty lasts, so that its form does too. */
export function keyOf(duty: Duty): string {
  const { task, agreement, receipt, debt, actions } = duty;
  return JSON.stringify([me.value?.address, task, duty.case, agreement, receipt, debt, actions[0]?.preset.panel]);
}

export function DutyForms(props: {
  duty: Duty;
  startsOpen: boolean;
  onChoose?: () => void;
  children?: ComponentChildren;
}): VNode {
  const { duty, startsOpen, onChoose, children } = props;
  const subject = duty.case ?? duty.agreement ?? duty.receipt ?? duty.debt ?? undefined;
  return (
    <div class="duty stack">
      <div class="spread">
        <h3>{capital(duty.summary)}</h3>
        {duty.deadline && <Countdown to={duty.deadline} />}
      </div>
      {children}
      {duty.actions.length ? (
        <Actions actions={duty.actions} subject={subject} startsOpen={startsOpen} onChoose={onChoose} />
      ) : (
        <p class="quiet">
          Your worker does this: run <code>assize worker</code>.
        </p>
      )}
    </div>
  );
}

export function useDuties(kind: "case" | "agreement", id: number): Duty[] {
  return useContext(MyDue).value?.items.filter((duty) => duty[kind] === id) ?? [];
}

/** What the acting account must do in one record. */
export function NextSteps({ duties }: { duties: Duty[] }): VNode | null {
  if (!duties.length) return null;
  return (
    <Card title="Your next step" tone="urgent">
      {duties.map((duty) => (
        <DutyForms key={keyOf(duty)} duty={duty} startsOpen={duty.task !== "rate"} />
      ))}
    </Card>
  );
}
