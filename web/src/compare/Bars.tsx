import type { JSX } from "preact";

export interface Bar {
  label: string;
  /** The share of the full width, from 0 to 1. */
  length: number;
  text: string;
}

/** A bar chart that is also a table, so that a screen reader can read it. */
export function Bars({ caption, bars }: { caption: string; bars: Bar[] }): JSX.Element {
  return (
    <table class="bars">
      <caption>{caption}</caption>
      <tbody>
        {bars.map(({ label, length, text }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>
              {length > 0 && <span class="bar" style={{ "--length": length }} />}
              {text}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
