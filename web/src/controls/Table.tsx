import type { ComponentChildren, JSX } from "preact";

interface Props {
  label: string;
  columns: ComponentChildren[];
  children: ComponentChildren;
}

/** A table that scrolls sideways where it does not fit, by keyboard too. */
export function Table({ label, columns, children }: Props): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari lets keys scroll only what can take the focus
    <section class="scrolls" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}
