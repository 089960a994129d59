import type { VNode } from "preact";
import { Bars, Meter } from "../charts/Bars.tsx";
import { download } from "../download.ts";
import { Actions } from "../forms/Actions.tsx";
import type { Agreement, AgreementDocument } from "../gateway/views.ts";
import { DevShortcuts } from "../parts/DevBar.tsx";
import { NextSteps, useDuties } from "../parts/Duties.tsx";
import { Card, Facts, Loaded, Title } from "../parts/layout.tsx";
import { Excerpt, PaperView } from "../parts/Paper.tsx";
import { Badge, Status, nameOf, Who } from "../parts/values.tsx";
import { useResource } from "../state/resource.ts";
import { me } from "../state/session.ts";
import { percent, tokens, words } from "../words.ts";

export function AgreementPage({ id }: { id: number }): VNode {
  const record = useResource<Agreement>(`/agreements/${id}/status`);
  return (
    <>
      <Title text={`Agreement ${id}`}>
        {record.value && <span class="subject">{words(record.value.service)}</span>}
        {record.value && <Badge of={record.value.status} />}
      </Title>
      <Loaded from={record}>{(it) => <AgreementView record={it} />}</Loaded>
    </>
  );
}

/** A disputed agreement waits for its cases, and a closed one only to be deleted. */
export function awaitedUntil({ stage, deadline }: Agreement): string | null {
  return ["disputed", "closed"].includes(stage) ? null : deadline;
}

function AgreementView({ record }: { record: Agreement }): VNode {
  const { id, client, provider, evaluations } = record;
  const deadline = awaitedUntil(record);
  const duties = useDuties("agreement", id);
  const evaluators = evaluations.filter(({ state }) => state !== "reserve").map(({ evaluator }) => evaluator);
  const isParty = [client, provider].includes(me.value?.address ?? "");
  const mayRead = me.value?.papersKey && (isParty || evaluators.includes(me.value.address));
  const document = useResource<AgreementDocument>(mayRead && `/agreements/${id}`, { isPrivate: true }).value;
  const optional = [
    ...(record.stage === "signed" ? [{ operation: "reject_agreement", preset: {} }] : []),
    ...(record.status === "closed" ? ["rate", "complain"] : []).map((operation) => ({
      operation,
      preset: { agreement: id, receipt: null },
    })),
  ];
  return (
    <>
      <section class="card" aria-label="Status">
        <Status summary={record.summary} deadline={deadline} />
        <DevShortcuts cast={[client, provider, ...evaluators]} deadline={deadline} />
      </section>
      <div class="columns">
        <div class="stack">
          <NextSteps duties={duties} />
          {document && <Documents record={record} document={document} />}
          <Scores record={record} document={document} />
          {isParty && optional.length > 0 && (
            <Card title="Other steps">
              <Actions actions={optional} subject={id} />
            </Card>
          )}
        </div>
        <div class="stack">
          <Terms record={record} />
          <Release record={record} />
        </div>
      </div>
    </>
  );
}

function Terms({ record }: { record: Agreement }): VNode {
  const cases = record.cases.map((id) => <a href={`#/cases/${id}`}>Case {id}</a>);
  const facts = {
    Client: <Who account={record.client} />,
    Provider: <Who account={record.provider} />,
    Payment: tokens(record.payment),
    "Market median": record.median_price && tokens(record.median_price),
    "Price flag": record.price_flag && <strong>{words(record.price_flag)}</strong>,
    Collateral: tokens(record.collateral),
    "Counter-offers": record.round > 0 && record.round,
    Disputes: cases.length > 0 && <span class="buttons">{cases}</span>,
  };
  return (
    <Card title="Terms">
      <Facts of={facts} />
    </Card>
  );
}

function Documents({ record, document }: { record: Agreement; document: AgreementDocument }): VNode {
  const { id, deliverable, provider } = record;
  const json = JSON.stringify(document, null, 2);
  return (
    <Card title="The work">
      {typeof document.service.description === "string" && <Excerpt text={document.service.description} />}
      <div>
        {deliverable && (
          <PaperView
            key={me.value?.address}
            paper={{ kind: "deliverable", item: deliverable, author: provider, is_readable: true }}
          />
        )}
        <details class="paper">
          <summary>The signed document</summary>
          <Excerpt text={json} />
          <button class="small" onClick={() => download(`agreement-${id}.json`, json)}>
            Download
          </button>
        </details>
      </div>
    </Card>
  );
}

function Scores({ record, document }: { record: Agreement; document: AgreementDocument | undefined }): VNode {
  const { dimensions, evaluations, score, result, pass_mark } = record;
  const nameAt = (place: number) =>
    words(document?.quality_criteria.dimensions[place]?.name ?? `Dimension ${place + 1}`);
  const labelled = dimensions.map(({ weight }, place) => ({ weight, label: nameAt(place) }));
  const scored = evaluations.filter(({ scores }) => scores.length > 0);
  const others = evaluations.filter(({ scores, state }) => scores.length === 0 && state !== "reserve");
  const verdict = result && <Badge of={result.toLowerCase()} />;
  return (
    <Card title="Scores">
      <Facts look="tiles" of={{ Score: score ?? "None yet", "Pass mark": pass_mark, Result: verdict }} />
      {scored.map(({ evaluator, scores }) => (
        <Bars
          title={`As scored by ${nameOf(evaluator)}, with each weight`}
          max={100}
          bars={labelled.map(({ label, weight }, place) => ({
            label: `${label} (${percent(weight)})`,
            value: scores[place] ?? 0,
          }))}
        />
      ))}
      {scored.length === 0 && (
        <Bars
          title="What counts"
          max={1}
          bars={labelled.map(({ label, weight }) => ({ label, value: weight, text: percent(weight) }))}
        />
      )}
      {others.map(({ evaluator, state }) => (
        <p key={evaluator}>
          Evaluator <Who account={evaluator} /> <Badge of={state} />
        </p>
      ))}
    </Card>
  );
}

function Release({ record }: { record: Agreement }): VNode {
  const { release, score, earned, paid } = record;
  const last = release.at(-1);
  const tiers = release.map(({ from, percent }) => ({ from, percent, label: `${from} or more` }));
  if (last && last.from > 0) tiers.push({ from: 0, percent: 0, label: `Under ${last.from}` });
  const reached = tiers.find(({ from }) => score !== null && score >= from);
  const some = (amount: string) => Number(amount) > 0 && tokens(amount);
  return (
    <Card title="Release">
      {last ? (
        <ul class="flows" aria-label="Release tiers">
          {tiers.map((tier) => (
            <li>
              <span>{tier.label}</span>
              <span>{tier === reached && <Badge of="reached" text={`Scored ${score}`} />}</span>
              <strong>{tier.percent}%</strong>
              <Meter value={tier.percent} max={100} tone={reached && tier !== reached ? "held" : ""} />
            </li>
          ))}
        </ul>
      ) : (
        <p>The provider gets the score as a percentage of the payment.</p>
      )}
      <Facts
        of={{
          "The score earns": earned && tokens(earned),
          "Paid to provider": some(paid.to_provider),
          "Paid to client": some(paid.to_client),
          "Paid in fees": some(paid.in_fees),
          "Collateral awarded": some(paid.collateral_awarded),
        }}
      />
    </Card>
  );
}
