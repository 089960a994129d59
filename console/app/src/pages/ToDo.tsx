import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { OfferFacts, RulingFacts } from "../case/Decision.tsx";
import { CaseFile } from "../case/File.tsx";
import type { Agreement, Case, Debt, Duty, Receipt } from "../gateway/views.ts";
import { DutyForms, keyOf } from "../parts/Duties.tsx";
import { Card, Loaded, Title } from "../parts/layout.tsx";
import { PaperView } from "../parts/Paper.tsx";
import { Who } from "../parts/values.tsx";
import { MyDue } from "../state/due.ts";
import { useResource } from "../state/resource.ts";
import { me } from "../state/session.ts";
import { capital, tokens, words } from "../words.ts";

/** Each duty's record is another request on every block, so only the soonest come with theirs before a form opens. */
const BRIEFED = 10;

export function ToDoPage(): VNode {
  const due = useContext(MyDue);
  return (
    <>
      <Title text="What I must do next" />
      {me.value ? (
        <Loaded from={due}>
          {({ items, total }) => (
            <div class="stack narrow">
              {total === 0 && <p class="card empty">Nothing is due from {me.value?.name}.</p>}
              {items.map((duty, place) => (
                <DutyCard key={keyOf(duty)} duty={duty} isSoon={place < BRIEFED} isOnly={total === 1} />
              ))}
              {total > items.length && <p class="quiet">{total - items.length} more are due later.</p>}
            </div>
          )}
        </Loaded>
      ) : (
        <p class="card empty">
          <a href="#/account">Sign in</a> to see what is due from you.
        </p>
      )}
    </>
  );
}

function DutyCard({ duty, isSoon, isOnly }: { duty: Duty; isSoon: boolean; isOnly: boolean }): VNode {
  const [wasOpened, setOpened] = useState(false);
  const isBriefed = isSoon || wasOpened;
  const kind = (["case", "agreement", "receipt", "debt"] as const).find((kind) => duty[kind] !== null) ?? "case";
  const id = duty[kind] ?? 0;
  return (
    <Card title={`${capital(kind)} ${id}`}>
      <DutyForms duty={duty} startsOpen={isOnly} onChoose={() => setOpened(true)}>
        {isBriefed && kind === "case" && <CaseBrief id={id} task={duty.task} />}
        {isBriefed && kind === "agreement" && <AgreementBrief id={id} />}
        {kind === "debt" && <DebtBrief id={id} />}
        {kind === "receipt" && <ReceiptBrief id={id} />}
        {["case", "agreement"].includes(kind) && (
          <p>
            <a href={`#/${kind}s/${id}`}>
              Open {kind} {id}
            </a>
          </p>
        )}
      </DutyForms>
    </Card>
  );
}

function CaseBrief({ id, task }: { id: number; task: string }): VNode {
  const [isReading, setReading] = useState(false);
  return (
    <Loaded from={useResource<Case>(`/cases/${id}`)}>
      {(record) => (
        <>
          <p>
            {words(record.subject)}, brought by <Who account={record.parties[0].account} />
            {record.claim && ` for ${tokens(record.claim.amount)}`}.
          </p>
          {task === "answer_offer" && record.offer && <OfferFacts offer={record.offer} />}
          {record.ruling && <RulingFacts ruling={record.ruling} />}
          <details onToggle={(it) => setReading(it.currentTarget.open)}>
            <summary>Read the file</summary>
            <div class="stack">{isReading && <CaseFile record={record} />}</div>
          </details>
        </>
      )}
    </Loaded>
  );
}

function DebtBrief({ id }: { id: number }): VNode {
  return (
    <Loaded from={useResource<Debt>(`/debts/${id}`)}>
      {(debt) => (
        <p>
          You owe <Who account={debt.creditor} /> {tokens(debt.amount)} from{" "}
          <a href={`#/cases/${debt.case}`}>case {debt.case}</a>.
        </p>
      )}
    </Loaded>
  );
}

function ReceiptBrief({ id }: { id: number }): VNode {
  return (
    <Loaded from={useResource<Receipt>(`/receipts/${id}`, { changes: "fixed" })}>
      {({ parties, document }) => (
        <PaperView paper={{ kind: "receipt", item: document, author: parties[0], is_readable: true }} startsOpen />
      )}
    </Loaded>
  );
}

function AgreementBrief({ id }: { id: number }): VNode {
  return (
    <Loaded from={useResource<Agreement>(`/agreements/${id}/status`)}>
      {({ service, provider, client, payment, collateral, score }) => (
        <p>
          {words(service)} by <Who account={provider} /> for <Who account={client} />, at {tokens(payment)}
          {Number(collateral) > 0 && `, with ${tokens(collateral)} of collateral`}.
          {score !== null && ` It scored ${score}.`}
        </p>
      )}
    </Loaded>
  );
}
