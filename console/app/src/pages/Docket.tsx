// The lists of cases and of agreements.

import type { ComponentChildren, VNode } from "preact";
import { withQuery } from "../gateway/request.ts";
import type { Agreement, CaseSummary, Page } from "../gateway/views.ts";
import { Loaded, Table, Tabs, Title } from "../parts/layout.tsx";
import { Badge, Countdown, Who } from "../parts/values.tsx";
import { useResource } from "../state/resource.ts";
import { me } from "../state/session.ts";
import { tokens, words } from "../words.ts";
import { awaitedUntil } from "./Agreement.tsx";

interface Props<Row> {
  section: "cases" | "agreements";
  query: URLSearchParams;
  columns: Record<string, (row: Row) => ComponentChildren>;
  children: ComponentChildren;
}

function Docket<Row extends { id: number }>({ section, query, columns, children }: Props<Row>): VNode {
  const [show, before] = [query.get("show"), query.get("before")];
  const party = show === "mine" ? me.value?.address : undefined;
  const page = useResource<Page<Row>>(withQuery(`/${section}`, { party, before }), { keepsLast: true });
  const link = (fields: Record<string, string | number | null>) => withQuery(`#/${section}`, fields);
  return (
    <>
      <Title text={words(section)}>
        {me.value && (
          <Tabs
            label="Whose"
            current={party ? "Mine" : "All"}
            links={{ All: link({}), Mine: link({ show: "mine" }) }}
          />
        )}
        {children}
      </Title>
      <Loaded from={page}>
        {({ items, next }) => (
          <>
            <div class="card">
              {items.length > 0 ? (
                <Table rows={items} columns={columns} keyOf={({ id }) => id} />
              ) : (
                <p class="empty">
                  There are no {section} here. A dispute starts with an agreement: <a href="#/propose">propose one</a>.
                </p>
              )}
            </div>
            {(before !== null || next !== null) && (
              <nav class="spread" aria-label="Pages">
                <span>
                  {before !== null && (
                    <a class="button" href={link({ show })}>
                      Newest
                    </a>
                  )}
                </span>
                {next !== null && (
                  <a class="button" href={link({ show, before: next })}>
                    Older
                  </a>
                )}
              </nav>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

export function CasesPage({ query }: { query: URLSearchParams }): VNode {
  return (
    <Docket<CaseSummary>
      section="cases"
      query={query}
      columns={{
        Case: ({ id }) => (
          <a class="record" href={`#/cases/${id}`}>
            Case {id}
          </a>
        ),
        About: ({ subject }) => words(subject),
        Parties: ({ parties }) => (
          <span>
            {parties.map(({ account }, place) => (
              <>
                {["", " v. "][place] ?? ", "}
                <Who account={account} />
              </>
            ))}
          </span>
        ),
        Claim: ({ claim }) => claim && tokens(claim.amount),
        Stage: ({ stage }) => <Badge of={stage} />,
        "Deadline or outcome": ({ deadline, ruling, ending }) =>
          deadline ? <Countdown to={deadline} /> : words(ruling?.vote ?? ending ?? ""),
      }}
    >
      <a class="button last" href="#/open">
        Open a case
      </a>
    </Docket>
  );
}

export function AgreementsPage({ query }: { query: URLSearchParams }): VNode {
  return (
    <Docket<Agreement>
      section="agreements"
      query={query}
      columns={{
        Agreement: ({ id }) => (
          <a class="record" href={`#/agreements/${id}`}>
            Agreement {id}
          </a>
        ),
        Service: ({ service }) => words(service),
        Client: ({ client }) => <Who account={client} />,
        Provider: ({ provider }) => <Who account={provider} />,
        Payment: ({ payment }) => tokens(payment),
        Score: ({ score }) => score,
        Status: ({ status }) => <Badge of={status} />,
        Deadline: (it) => awaitedUntil(it) && <Countdown to={it.deadline!} />,
      }}
    >
      <a class="button primary last" href="#/propose">
        Propose an agreement
      </a>
    </Docket>
  );
}
