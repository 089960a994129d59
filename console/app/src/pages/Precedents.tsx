import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { RulingFacts } from "../case/Decision.tsx";
import { choicesOf } from "../gateway/operations.ts";
import { withQuery } from "../gateway/request.ts";
import type { Page, Precedent, WholePrecedent } from "../gateway/views.ts";
import { Card, Facts, Loaded, Table, Title } from "../parts/layout.tsx";
import { Excerpt } from "../parts/Paper.tsx";
import { Badge, Who } from "../parts/values.tsx";
import { useResource } from "../state/resource.ts";
import { go } from "../state/route.ts";
import { count, tokens, words } from "../words.ts";

export function PrecedentsPage({ query }: { query: URLSearchParams }): VNode {
  const search = {
    type: query.get("type") ?? "service_failure",
    severity: query.get("severity") ?? "",
    tags: query.get("tags") ?? "",
  };
  const tags = search.tags.match(/[^\s,]+/g)?.join();
  const found = useResource<Page<Precedent>>(withQuery("/precedents", { ...search, tags }));
  return (
    <>
      <Title text="Precedents" />
      <SearchForm search={search} />
      <Loaded from={found}>
        {({ items }) => (
          <Card title="The nearest, best first">
            {items.length === 0 ? (
              <p class="empty">No ruling of this type has become a precedent.</p>
            ) : (
              <Results items={items} />
            )}
          </Card>
        )}
      </Loaded>
    </>
  );
}

function SearchForm({ search }: { search: Record<"type" | "severity" | "tags", string> }): VNode {
  const [typed, setTyped] = useState(search);
  useEffect(() => setTyped(search), [search.type, search.severity, search.tags]);
  const bound = (name: keyof typeof search) => ({
    value: typed[name],
    onInput: (event: { currentTarget: { value: string } }) => setTyped({ ...typed, [name]: event.currentTarget.value }),
  });
  const options = (name: string) =>
    choicesOf("search_precedents", name).map((choice) => <option value={choice}>{words(choice)}</option>);
  const submit = (event: Event) => {
    event.preventDefault();
    go(withQuery("/precedents", typed));
  };
  return (
    <form class="card search" role="search" onSubmit={submit}>
      <label class="field">
        Type <select {...bound("type")}>{options("type")}</select>
      </label>
      <label class="field">
        Severity
        <select {...bound("severity")}>
          <option value="">Any</option>
          {options("severity")}
        </select>
      </label>
      <label class="field">
        Tags <input {...bound("tags")} placeholder="Up to four, with commas" />
      </label>
      <button class="primary">Search</button>
    </form>
  );
}

function Results({ items }: { items: Precedent[] }): VNode {
  return (
    <Table
      rows={items}
      keyOf={({ id }) => id}
      columns={{
        Precedent: ({ id }) => (
          <a class="record" href={`#/precedents/${id}`}>
            Precedent {id}
          </a>
        ),
        Outcome: ({ ruling }) => words(ruling.vote),
        Award: ({ ruling, claimed }) => `${tokens(ruling.award)} of ${tokens(claimed)}`,
        By: ({ ruling }) => words(ruling.forum),
        Severity: ({ severity }) => <Badge of={severity} />,
        Tags: ({ tags }) => tags.join(", "),
        Followed: ({ times_followed }) => count(times_followed, "time"),
      }}
    />
  );
}

export function PrecedentPage({ id }: { id: number }): VNode {
  return (
    <>
      <Title text={`Precedent ${id}`} />
      <Loaded from={useResource<WholePrecedent>(`/precedents/${id}`)}>
        {(it) => (
          <div class="columns">
            <Card title="Ruling">
              <RulingFacts ruling={it.ruling} />
              {it.votes.length > 0 && (
                <Table
                  rows={it.votes}
                  columns={{
                    Arbitrator: ({ arbitrator }) => <Who account={arbitrator} />,
                    Vote: ({ vote }) => words(vote),
                  }}
                />
              )}
              {it.published.map(({ kind, author, text }) => (
                <div>
                  <p>
                    {words(kind)} {author && <Who account={author} />}
                  </p>
                  <Excerpt text={text} />
                </div>
              ))}
            </Card>
            <Card title="Particulars">
              <Facts
                of={{
                  From: <a href={`#/cases/${it.case}`}>Case {it.case}</a>,
                  About: words(it.subject),
                  Severity: words(it.severity),
                  Claimed: tokens(it.claimed),
                  Parties: (
                    <span class="buttons">
                      {it.parties.map((account) => (
                        <Who account={account} />
                      ))}
                    </span>
                  ),
                  Tags: it.tags.length > 0 && it.tags.join(", "),
                  "Not for": it.exceptions.length > 0 && it.exceptions.join(", "),
                  Followed: count(it.times_followed, "time"),
                  "Overruled by": it.superseded_by !== null && (
                    <a href={`#/precedents/${it.superseded_by}`}>Precedent {it.superseded_by}</a>
                  ),
                }}
              />
            </Card>
          </div>
        )}
      </Loaded>
    </>
  );
}
