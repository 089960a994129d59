import type { VNode } from "preact";

export interface Bar {
  label: string;
  value: number;
  /** The value in words, if the number will not do. */
  text?: string;
  tone?: string;
}

/** How far `value` is toward `max`. Its text must stand beside it. */
export function Meter({ value, max, tone = "" }: { value: number; max: number; tone?: string }): VNode {
  return (
    <svg class={`meter ${tone}`} aria-hidden="true">
      <rect class="track" width="100%" height="100%" rx="4" />
      <rect class="mark" width={`${max > 0 ? Math.min(100, (100 * value) / max) : 0}%`} height="100%" rx="4" />
    </svg>
  );
}

/** A bar chart that is also a table of its values. */
export function Bars(props: { title: string; bars: Bar[]; max?: number }): VNode {
  const { title, bars, max = Math.max(...bars.map(({ value }) => value)) } = props;
  return (
    <table class="bars">
      <caption>{title}</caption>
      <tbody>
        {bars.map(({ label, value, text, tone }) => (
          <tr>
            <th scope="row">{label}</th>
            <td>
              <Meter value={value} max={max} tone={tone} />
            </td>
            <td>{text ?? value.toLocaleString("en")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
