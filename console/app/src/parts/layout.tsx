// The frames that every page is made of.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId } from "preact/hooks";
import type { Resource } from "../state/resource.ts";
import { sentence } from "../words.ts";

interface Parent {
  children?: ComponentChildren;
}

export function Title({ text, children }: Parent & { text: string }): VNode {
  useEffect(() => void (document.title = `${text} · Assize`), [text]);
  return (
    <div class="title">
      <h1 tabIndex={-1}>{text}</h1>
      {children}
    </div>
  );
}

export function focusTitle(): void {
  document.querySelector("h1")?.focus({ preventScroll: true });
}

export function Card({ title, tone = "", children }: Parent & { title: string; tone?: "urgent" | "" }): VNode {
  const id = useId();
  return (
    <section class={`card ${tone}`} aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

export function Failure({ error }: { error: unknown }): VNode | null {
  return error === undefined ? null : (
    <p class="problem" role="alert">
      {sentence(error)}
    </p>
  );
}

export function Loaded<Value>(props: { from: Resource<Value>; children: (value: Value) => ComponentChildren }): VNode {
  const { value, error } = props.from;
  if (value !== undefined) return <>{props.children(value)}</>;
  return error ? <Failure error={error} /> : <p class="quiet">Loading…</p>;
}

/** Labelled values. One that is absent or false is left out. */
export function Facts({
  of,
  look = "rows",
}: {
  of: Record<string, ComponentChildren>;
  look?: "rows" | "tiles";
}): VNode {
  const facts = Object.entries(of).filter(([, value]) => (value ?? false) !== false);
  return (
    <dl class={look}>
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface TableProps<Row> {
  rows: Row[];
  columns: Record<string, (row: Row) => ComponentChildren>;
  /** Keeps a row, and the focus in it, in place when others come and go. */
  keyOf?: (row: Row) => string | number;
}

/** On a phone each row becomes a block, in which every cell bears its column's name. */
export function Table<Row>({ rows, columns, keyOf }: TableProps<Row>): VNode {
  const cells = Object.entries(columns);
  return (
    <table class={cells.length > 3 ? "wide" : undefined}>
      <thead>
        <tr>
          {cells.map(([name]) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, place) => (
          <tr key={keyOf?.(row) ?? place}>
            {cells.map(([name, cell]) => (
              <td data-name={name}>{cell(row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Links of which one is the present view. */
export function Tabs(props: { label: string; links: Record<string, string>; current: string }): VNode {
  return (
    <nav class="tabs" aria-label={props.label}>
      {Object.entries(props.links).map(([text, href]) => (
        <a key={text} href={href} aria-current={text === props.current}>
          {text}
        </a>
      ))}
    </nav>
  );
}
