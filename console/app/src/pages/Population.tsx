// The risk of all agents.

import type { VNode } from "preact";
import { Bars } from "../charts/Bars.tsx";
import { Line } from "../charts/Line.tsx";
import type { Population } from "../gateway/views.ts";
import { Card, Facts, Loaded, Table, Tabs, Title } from "../parts/layout.tsx";
import { Badge, toneOf } from "../parts/values.tsx";
import { useResource } from "../state/resource.ts";
import { go, route } from "../state/route.ts";
import { count, percent, shorten, words } from "../words.ts";
import { TOP_SCORE } from "./Risk.tsx";

const GROUPINGS = ["type", "model", "domain", "operator"] as const;
const GROUPS_SHOWN = 12;

function lookUp(event: Event & { currentTarget: HTMLFormElement }): void {
  event.preventDefault();
  go(`/risk/${(new FormData(event.currentTarget).get("agent") as string).trim()}`);
}

export function PopulationPage(): VNode {
  return (
    <>
      <Title text="Risk">
        <form class="buttons last" role="search" onSubmit={lookUp}>
          <input name="agent" aria-label="Agent" placeholder="An agent's address" required pattern="\s*\w+\s*" />
          <button>Look up</button>
        </form>
      </Title>
      <Loaded from={useResource<Population>("/risk")}>
        {(it) =>
          it.summary.agents > 0 ? <Charts population={it} /> : <p class="card empty">No agent is rated yet.</p>
        }
      </Loaded>
    </>
  );
}

function Charts({ population }: { population: Population }): VNode {
  const { summary, trend, systemic } = population;
  const by = GROUPINGS.find((name) => name === route.value.query.get("by")) ?? "type";
  const groups = population[by].toSorted((one, other) => other.agents - one.agents).slice(0, GROUPS_SHOWN);
  const rate = (share: number | null) => (share === null ? "None" : percent(share));
  return (
    <div class="halves">
      <Card title="All agents">
        <Facts
          look="tiles"
          of={{ Rated: summary.agents, "Mean score": summary.average_score, Highest: summary.max_score }}
        />
        <Bars
          title="Agents at each level"
          bars={Object.entries(summary.levels).map(([level, value]) => ({
            label: words(level),
            value,
            tone: toneOf(level),
          }))}
        />
      </Card>
      {trend.length > 0 && (
        <Card title="Trend">
          <Line
            title="Incidents a month"
            points={trend.map(({ month, incidents }) => ({ label: month, value: incidents }))}
          />
        </Card>
      )}
      <Card title="Groups">
        <Tabs
          label="Grouping"
          current={words(by)}
          links={Object.fromEntries(GROUPINGS.map((name) => [words(name), `#/risk?by=${name}`]))}
        />
        <Bars
          title={`Mean score of the largest groups, out of ${TOP_SCORE}`}
          max={TOP_SCORE}
          bars={groups.map(({ name, agents, average_score }) => ({
            label: `${shorten(name ?? "Not stated")} (${count(agents, "agent")})`,
            value: average_score,
          }))}
        />
      </Card>
      <Card title="Signs of stress">
        <Table
          rows={systemic}
          columns={{
            Rate: ({ indicator, is_rising }) => (
              <>
                {words(indicator)} {is_rising && <Badge of="rising" />}
              </>
            ),
            "Last 30 days": ({ recent }) => rate(recent),
            Before: ({ baseline }) => rate(baseline),
          }}
        />
      </Card>
    </div>
  );
}
