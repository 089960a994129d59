// One agent's risk and reputation.

import type { VNode } from "preact";
import { Bars, Meter } from "../charts/Bars.tsx";
import { Line } from "../charts/Line.tsx";
import type { Profile, Reputation } from "../gateway/views.ts";
import { Card, Facts, Loaded, Table, Title } from "../parts/layout.tsx";
import { Badge, nameOf, toneOf } from "../parts/values.tsx";
import { useResource } from "../state/resource.ts";
import { capital, count, percent, words } from "../words.ts";

export const TOP_SCORE = 1000;
/** In the order of the chain's scores. */
const REPUTATION = ["Reliability", "Accuracy", "Latency", "Protocol compliance", "Cost efficiency"];

/** Estimates come as plain numbers. */
function about(amount: number): string {
  return `${amount.toLocaleString("en")} ASZ`;
}

export function RiskPage({ account }: { account: string }): VNode {
  const profile = useResource<Profile>(`/risk/${account}`);
  const reputation = useResource<Reputation>(`/reputation/${account}`).value;
  return (
    <>
      <Title text={`Risk of ${nameOf(account)}`}>
        {profile.value && <Badge of={profile.value.risk_score.level} />}
      </Title>
      {nameOf(account) !== account && <code class="quiet">{account}</code>}
      <Loaded from={profile}>
        {(it) => (
          <>
            <Score profile={it} />
            <div class="halves">
              {it.dimension_scores && <Dimensions scores={it.dimension_scores} />}
              {it.movement.length > 0 && (
                <Card title="How it moved">
                  <Line
                    title="Published score"
                    max={TOP_SCORE}
                    points={it.movement.map(({ date, overall }) => ({ label: date, value: overall }))}
                  />
                </Card>
              )}
              {reputation && (
                <Card title="Reputation">
                  <Bars
                    title={`Out of 100, where high is good, from rulings and ${count(reputation.ratings, "rating")}`}
                    max={100}
                    bars={REPUTATION.map((name, place) => ({
                      label: name,
                      value: reputation.scores[place],
                    }))}
                  />
                  {reputation.track_record.graded > 0 && (
                    <p>
                      Its work passed {reputation.track_record.passed} of{" "}
                      {count(reputation.track_record.graded, "time")}, with a mean score of{" "}
                      {reputation.track_record.mean_composite}.
                      {reputation.track_record.missed_objectives > 0 &&
                        ` It missed an objective ${count(reputation.track_record.missed_objectives, "time")}.`}
                    </p>
                  )}
                </Card>
              )}
              {it.entries.length > 0 && <Entries entries={it.entries} />}
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

function Score({
  profile: { risk_score: score, actuarial_outputs: losses, data_window },
}: {
  profile: Profile;
}): VNode {
  if (score.overall === null) return <p class="card empty">This agent has nothing on record in the last 365 days.</p>;
  return (
    <Card title="Score">
      <Facts
        look="tiles"
        of={{
          "Risk, where high is bad": `${score.overall} of ${TOP_SCORE}`,
          Trend: score.trend && words(score.trend),
          Confidence: percent(score.confidence) + (score.low_confidence ? ", low" : ""),
          "Agents that score lower": score.percentile !== null && `${score.percentile}%`,
          Interactions: data_window.interactions_count,
          "Expected loss in each": losses && about(losses.expected_loss_rate),
        }}
      />
      <Meter value={score.overall} max={TOP_SCORE} tone={toneOf(score.level)} />
    </Card>
  );
}

function Dimensions({ scores }: { scores: NonNullable<Profile["dimension_scores"]> }): VNode {
  const bars = [
    { label: "Frequency", value: scores.incident_frequency.score },
    { label: "Severity", value: scores.severity_profile.score },
    { label: "Fault", value: scores.fault_history.score },
    { label: "Lack of cooperation", value: TOP_SCORE - scores.cooperation_score.score },
    { label: "Lack of recovery", value: TOP_SCORE - scores.recovery_capability.score },
  ];
  return (
    <Card title="What makes it">
      <Bars title={`Out of ${TOP_SCORE}, where high is bad`} max={TOP_SCORE} bars={bars} />
    </Card>
  );
}

function Entries({ entries }: { entries: Profile["entries"] }): VNode {
  const linked = (reference: string) =>
    /^case \d+$/.test(reference) ? (
      <a class="record" href={`#/cases/${reference.slice(5)}`}>
        {capital(reference)}
      </a>
    ) : (
      capital(reference)
    );
  return (
    <Card title="On the record">
      <Table
        rows={entries}
        columns={{
          Entry: ({ reference }) => linked(reference),
          Date: ({ date }) => date,
          Fault: ({ type, fault_pct }) => (type === "ruling" ? `${fault_pct}%` : words(type)),
          Loss: ({ loss }) => loss && about(loss.amount),
          "Score without it": ({ overall_without }) => overall_without,
        }}
      />
    </Card>
  );
}
