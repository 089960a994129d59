import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import type { Due } from "./gateway/views.ts";
import { AccountPage } from "./pages/Account.tsx";
import { AgreementPage } from "./pages/Agreement.tsx";
import { CasePage } from "./pages/Case.tsx";
import { AgreementsPage, CasesPage } from "./pages/Docket.tsx";
import { OpenPage } from "./pages/Open.tsx";
import { PopulationPage } from "./pages/Population.tsx";
import { PrecedentPage, PrecedentsPage } from "./pages/Precedents.tsx";
import { ProposePage } from "./pages/Propose.tsx";
import { RiskPage } from "./pages/Risk.tsx";
import { ToDoPage } from "./pages/ToDo.tsx";
import { Header } from "./parts/Header.tsx";
import { Failure, focusTitle, Title } from "./parts/layout.tsx";
import { head, outage } from "./state/connection.ts";
import { MyDue } from "./state/due.ts";
import { notice } from "./state/notice.ts";
import { useResource } from "./state/resource.ts";
import { type Route, route } from "./state/route.ts";
import { me } from "./state/session.ts";
import { sentence } from "./words.ts";

export function App(): VNode {
  const who = me.value;
  const due = useResource<Due>(who && `/accounts/${who.address}/due?limit=100`, { isPrivate: true });
  const place = `${route.value.section}/${route.value.id}`;
  const lastPlace = useRef(place);
  useEffect(() => {
    if (lastPlace.current === place) return;
    lastPlace.current = place;
    scrollTo(0, 0);
    focusTitle();
  }, [place]);

  return (
    <MyDue.Provider value={due}>
      <button class="skip" onClick={focusTitle}>
        Skip to content
      </button>
      <Header />
      <main>
        {outage.value && (
          <p class="problem" role="alert">
            {sentence(outage.value)} Trying again; what you have typed is kept.
          </p>
        )}
        {head.value && <Guarded key={place}>{page(route.value)}</Guarded>}
      </main>
      <div class="notice" role="status">
        {notice}
      </div>
    </MyDue.Provider>
  );
}

/** A page that cannot be drawn says so, and leaves the rest of the console working. */
function Guarded({ children }: { children: VNode }): VNode {
  const [error] = useErrorBoundary((error) => reportError(error)) as [unknown, unknown];
  return <div class="stack">{error ? <Failure error={error} /> : children}</div>;
}

function page({ section, id, query }: Route): VNode {
  const number = /^\d{1,10}$/.test(id ?? "") ? Number(id) : undefined;
  if (number !== undefined && section === "cases") return <CasePage id={number} />;
  if (number !== undefined && section === "agreements") return <AgreementPage id={number} />;
  if (number !== undefined && section === "precedents") return <PrecedentPage id={number} />;
  if (section === "risk" && id && /^\w+$/.test(id)) return <RiskPage account={id} />;
  const pages = new Map([
    ["cases", <CasesPage query={query} />],
    ["agreements", <AgreementsPage query={query} />],
    ["precedents", <PrecedentsPage query={query} />],
    ["risk", <PopulationPage />],
    ["to-do", <ToDoPage />],
    ["propose", <ProposePage />],
    ["open", <OpenPage />],
    ["account", <AccountPage />],
  ]);
  return (!id && pages.get(section)) || <Title text="There is no such page" />;
}
