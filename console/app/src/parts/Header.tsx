import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { head, outage } from "../state/connection.ts";
import { MyDue } from "../state/due.ts";
import { route } from "../state/route.ts";
import { devAccounts, me } from "../state/session.ts";
import scales from "../styles/scales.svg";
import { DevBar } from "./DevBar.tsx";

const SECTIONS = { cases: "Cases", agreements: "Agreements", "to-do": "To do", precedents: "Precedents", risk: "Risk" };

export function Header(): VNode {
  const due = useContext(MyDue).value?.total;
  const current = (section: string) => (route.value.section === section ? "page" : undefined);
  return (
    <header>
      <div class="bar">
        <a class="brand" href="#/cases">
          <img src={scales} alt="" width="28" height="28" />
          Assize
        </a>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([section, name]) => (
            <a href={`#/${section}`} aria-current={current(section)}>
              {name} {section === "to-do" && !!due && <span class="count">{due}</span>}
            </a>
          ))}
        </nav>
        {head.value && (
          <span class={outage.value ? "link lost" : "link"}>
            {outage.value ? "Offline" : `Block ${head.value.block}`}
          </span>
        )}
        <a class="button account" href="#/account" aria-current={current("account")}>
          {me.value && <span class="wide-only">Account: </span>}
          {me.value?.name ?? "Sign in"}
        </a>
      </div>
      {devAccounts.value.length > 0 && <DevBar />}
    </header>
  );
}
