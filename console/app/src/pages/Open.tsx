import type { VNode } from "preact";
import { Actions } from "../forms/Actions.tsx";
import { Title } from "../parts/layout.tsx";

const OPENINGS = ["open_conflict", "complain", "report_incident"].map((operation) => ({ operation, preset: {} }));

export function OpenPage(): VNode {
  return (
    <>
      <Title text="Open a case" />
      <div class="card narrow">
        <p>
          To challenge a score, go to <a href="#/agreements?show=mine">its agreement</a>.
        </p>
        <Actions actions={OPENINGS} startsOpen />
      </div>
    </>
  );
}
