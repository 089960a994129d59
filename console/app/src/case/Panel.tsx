import type { VNode } from "preact";
import type { Panel } from "../gateway/views.ts";
import { Card } from "../parts/layout.tsx";
import { Badge, Countdown, Who } from "../parts/values.tsx";
import { tokens, words } from "../words.ts";
import { Followed } from "./Decision.tsx";

export function PanelCard({ panel }: { panel: Panel }): VNode {
  const seats = panel.seats.filter(({ state }) => state !== "recused");
  const having = (...states: string[]) => seats.filter(({ state }) => states.includes(state)).length;
  return (
    <Card title={panel.purpose === "merits" ? "Panel" : `Panel on ${panel.purpose}`}>
      <p class="spread quiet">
        {panel.phase === "committing"
          ? `${having("committed")} of ${seats.length} have committed. Votes stay sealed until reveals open.`
          : `${having("revealed")} of ${seats.length} have revealed.`}
        {panel.deadline && panel.phase !== "closed" && <Countdown to={panel.deadline} />}
      </p>
      <ul class="seats">
        {panel.seats.map(({ arbitrator, kind, state, ballot }) => (
          <li key={arbitrator} class={ballot?.vote}>
            <Who account={arbitrator} />
            {kind !== "drawn" && <small class="quiet">{words(kind)}</small>}
            {ballot ? (
              <>
                <strong>{words(ballot.vote)}</strong>
                <small class="quiet">
                  {tokens(ballot.award)}, {ballot.respondent_fault}% fault
                </small>
                {ballot.follows.length > 0 && <Followed ballot={ballot} />}
              </>
            ) : (
              <Badge of={state} />
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
