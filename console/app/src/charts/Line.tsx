import type { VNode } from "preact";
import { Table } from "../parts/layout.tsx";

interface Props {
  title: string;
  points: { label: string; value: number }[];
  max?: number;
}

/** Values in order, evenly spaced. It is laid out in percentages, so its text keeps its size on a phone. */
export function Line({
  title,
  points,
  max = 2 * Math.ceil(Math.max(1, ...points.map((it) => it.value)) / 2),
}: Props): VNode {
  const x = (place: number) => `${points.length > 1 ? 16 + (80 * place) / (points.length - 1) : 56}%`;
  const y = (value: number) => 150 - (135 * value) / max;
  const [first, last] = [points[0], points.at(-1)];
  const described = `${title}: from ${first?.value} in ${first?.label} to ${last?.value} in ${last?.label}`;
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <svg class="line" height="180" role="img" aria-label={described}>
        {[0, max / 2, max].map((value) => (
          <>
            <line class="grid" x1="13%" x2="100%" y1={y(value)} y2={y(value)} />
            <text x="11%" y={y(value) + 4} text-anchor="end">
              {value.toLocaleString("en", { notation: "compact" })}
            </text>
          </>
        ))}
        {points.map(({ label, value }, place) => (
          <>
            {place > 0 && <line x1={x(place - 1)} y1={y(points[place - 1].value)} x2={x(place)} y2={y(value)} />}
            <circle cx={x(place)} cy={y(value)} r="4">
              <title>{`${label}: ${value}`}</title>
            </circle>
          </>
        ))}
        <text x={points.length > 1 ? "13%" : x(0)} y="173" text-anchor={points.length > 1 ? "start" : "middle"}>
          {first?.label}
        </text>
        <text x="100%" y="173" text-anchor="end">
          {points.length > 1 && last?.label}
        </text>
      </svg>
      <details>
        <summary>As a table</summary>
        <Table rows={points} columns={{ When: (it) => it.label, [title]: (it) => it.value }} />
      </details>
    </figure>
  );
}
