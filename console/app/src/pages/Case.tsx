import type { VNode } from "preact";
import { OfferFacts, RulingFacts } from "../case/Decision.tsx";
import { CaseFile } from "../case/File.tsx";
import { History } from "../case/History.tsx";
import { Flows } from "../case/Money.tsx";
import { optionalSteps } from "../case/optional.ts";
import { PanelCard } from "../case/Panel.tsx";
import { Stages } from "../case/Stages.tsx";
import { Actions } from "../forms/Actions.tsx";
import type { Case, Movement, Party, Timeline } from "../gateway/views.ts";
import { DevShortcuts } from "../parts/DevBar.tsx";
import { NextSteps, useDuties } from "../parts/Duties.tsx";
import { Card, Facts, Loaded, Title } from "../parts/layout.tsx";
import { Badge, Status, When, Who } from "../parts/values.tsx";
import { withQuery } from "../gateway/request.ts";
import { type Resource, useResource } from "../state/resource.ts";
import { me } from "../state/session.ts";
import { tokens, words } from "../words.ts";

export function CasePage({ id }: { id: number }): VNode {
  const record = useResource<Case>(`/cases/${id}`);
  const timeline = useResource<Timeline>(`/cases/${id}/timeline`);
  return (
    <>
      <Title text={`Case ${id}`}>
        {record.value && <span class="subject">{words(record.value.subject)}</span>}
        {record.value && <Badge of={record.value.stage} />}
      </Title>
      <Loaded from={record}>{(it) => <CaseView record={it} timeline={timeline} />}</Loaded>
    </>
  );
}

function CaseView({ record, timeline }: { record: Case; timeline: Resource<Timeline> }): VNode {
  const { id, parties, panels, ruling, offer, deadline } = record;
  const duties = useDuties("case", id);
  const optional = optionalSteps(record, duties);
  const investigator = record.stage === "investigating" ? record.investigator : null;
  const cast = [...parties.map(({ account }) => account), investigator, ...record.judges];
  return (
    <>
      <section class="card" aria-label="Status">
        <Stages record={record} entries={timeline.value?.entries ?? []} />
        <Status summary={record.summary} deadline={deadline} />
        {record.warning && <p class="quiet">Note: {record.warning}.</p>}
        <DevShortcuts cast={cast} deadline={deadline} />
      </section>
      <div class="columns">
        <div class="stack">
          <NextSteps duties={duties} />
          {offer && (
            <Card title={`Offer ${offer.number}`}>
              <OfferFacts offer={offer} />
            </Card>
          )}
          {ruling && (
            <Card title="Ruling">
              <RulingFacts ruling={ruling} />
            </Card>
          )}
          {panels.map((panel) => (
            <PanelCard key={panel.purpose} panel={panel} />
          ))}
          <CaseFile record={record} />
          {optional.length > 0 && (
            <Card title="Other steps">
              <Actions key={me.value?.address} actions={optional} subject={id} />
            </Card>
          )}
        </div>
        <div class="stack">
          <Particulars record={record} />
          <MoneyCard record={record} timeline={timeline} />
          <Card title="Timeline">
            <Loaded from={timeline}>{({ entries }) => <History entries={entries} />}</Loaded>
          </Card>
        </div>
      </div>
    </>
  );
}

function Parties({ parties }: { parties: Party[] }): VNode {
  return (
    <>
      {parties.map(({ account, lapses, has_waived, compliance }) => (
        <div key={account}>
          <Who account={account} /> {lapses.length > 0 && <small>{lapses.join(", ")}</small>}{" "}
          {compliance ? <Badge of={compliance} /> : has_waived && <small class="quiet">accepts the ruling</small>}
        </div>
      ))}
    </>
  );
}

function Particulars({ record }: { record: Case }): VNode {
  const { parties, claim, agreement, tags, precedent, subject, severity } = record;
  const similar = withQuery("#/precedents", { type: subject, severity, tags: tags.join() });
  const facts = {
    Claimant: <Parties parties={parties.slice(0, 1)} />,
    Respondent: <Parties parties={parties.slice(1)} />,
    Claim: claim && `${tokens(claim.amount)}, ${words(claim.remedy).toLowerCase()}`,
    Severity: words(severity),
    Tags: tags.length > 0 && tags.join(", "),
    Under: agreement !== null && <a href={`#/agreements/${agreement}`}>Agreement {agreement}</a>,
    Opened: <When time={record.opened_at} />,
    Precedent:
      precedent === null ? (
        <a href={similar}>Similar cases</a>
      ) : (
        <a href={`#/precedents/${precedent}`}>Precedent {precedent}</a>
      ),
  };
  return (
    <Card title="Particulars">
      <Facts of={facts} />
    </Card>
  );
}

function MoneyCard({ record, timeline }: { record: Case; timeline: Resource<Timeline> }): VNode {
  const { id, stage, money } = record;
  const coming = useResource<{ movements: Movement[] }>(stage === "ruled" && `/cases/${id}/payout`);
  const movements = timeline.value?.movements ?? [];
  const isOpen = !["complying", "closed"].includes(stage);
  const paid = movements.filter(({ kind }) => kind !== "held");
  const held = movements.filter(({ kind }) => kind === "held" && isOpen && !coming.value);
  const totals = isOpen ? { Frozen: tokens(money.frozen) } : { "Paid to the claimant": tokens(money.paid) };
  return (
    <Card title="Money">
      <Facts look="tiles" of={{ ...totals, Costs: tokens(money.costs) }} />
      <Flows title="If the ruling stands" movements={coming.value?.movements ?? []} beside={paid} />
      <Flows title="Paid out" movements={paid} beside={coming.value?.movements ?? held} />
      <Flows title="Put up" movements={held} beside={paid} />
    </Card>
  );
}
