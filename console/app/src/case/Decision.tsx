// Ballots, rulings and offers.

import type { VNode } from "preact";
import type { Ballot, Case, Ruling } from "../gateway/views.ts";
import { Facts } from "../parts/layout.tsx";
import { When, Who } from "../parts/values.tsx";
import { tokens, words } from "../words.ts";

export function Followed({ ballot }: { ballot: Ballot }): VNode {
  return (
    <span class="buttons">
      {ballot.follows.map((id) => (
        <a href={`#/precedents/${id}`}>Precedent {id}</a>
      ))}
    </span>
  );
}

function Orders({ ballot }: { ballot: Ballot }): VNode {
  return (
    <>
      {ballot.orders.map(({ party, within_hours }) => (
        <div>
          <Who account={party} /> acts within {within_hours} h
        </div>
      ))}
    </>
  );
}

function terms(ballot: Ballot) {
  return {
    Outcome: <strong>{words(ballot.vote)}</strong>,
    Award: <strong>{tokens(ballot.award)}</strong>,
    Remedy: words(ballot.remedy),
    Fault: `${ballot.respondent_fault}% respondent, ${ballot.claimant_fault}% claimant`,
    Orders: ballot.orders.length > 0 && <Orders ballot={ballot} />,
    Expires: ballot.expires_after_days !== null && `after ${ballot.expires_after_days} d`,
    Follows: ballot.follows.length > 0 && <Followed ballot={ballot} />,
    Overrules: ballot.overrules !== null && (
      <a href={`#/precedents/${ballot.overrules}`}>Precedent {ballot.overrules}</a>
    ),
  };
}

export function RulingFacts({ ruling }: { ruling: Ruling }): VNode {
  const by = words(ruling.forum) + (ruling.is_binding ? "" : ", not binding");
  return <Facts of={{ ...terms(ruling), By: by, Decided: <When time={ruling.decided_at} /> }} />;
}

export function OfferFacts({ offer }: { offer: NonNullable<Case["offer"]> }): VNode {
  const remaining = Number(offer.remaining) > 0 && tokens(offer.remaining);
  return <Facts of={{ From: <Who account={offer.by} />, ...terms(offer), "Left to judge": remaining }} />;
}
