import type { JSX } from "preact";
import { Code } from "../board/Pegs";
import { Detail } from "../controls/Status";
import { Table } from "../controls/Table";
import { texts } from "../language";
import type { Results } from "./state";

export function Ranking({ results: { ranking, failures, board } }: { results: Results }): JSX.Element {
  const t = texts();
  const { numbers, ranking: words } = t;
  const overLimit = board.limit ? [words.overLimit(board.limit)] : [];
  const columns = [t.strategy, words.mean, words.worst, words.atWorst, words.total, words.gap, ...overLimit];
  return (
    <section class="card stack">
      <h2 tabIndex={-1}>{words.title}</h2>
      <p class="help">
        <code>{board.rules}</code> · {t.secrets(ranking[0]?.secrets ?? board.secrets)}. {words.help}
      </p>
      <Table label={words.title} columns={[...columns, words.opener, words.basis]}>
        {ranking.map((entrant) => (
          <tr key={entrant.name}>
            <th scope="row">
              <span class="rank">{entrant.rank}</span> {entrant.name}
            </th>
            <td>
              <b>{numbers.fixed(entrant.mean, 4)}</b>
              {entrant.margin !== undefined && <small>±{numbers.fixed(entrant.margin, 4)}</small>}
            </td>
            <td>{entrant.worst}</td>
            <td>{numbers.number(entrant.atWorst)}</td>
            <td>
              {entrant.trials > 1 && "≈"}
              {numbers.fixed(entrant.total, 0)}
            </td>
            <td>{entrant.gap !== undefined && `+${numbers.percent(entrant.gap, 2)}`}</td>
            {overLimit.length > 0 && <td>{numbers.number(entrant.overLimit)}</td>}
            <td class="small">{entrant.opener && <Code board={board} pegs={entrant.opener} />}</td>
            <td>
              {words.bases[entrant.basis] ?? entrant.basis}
              {entrant.trials > 1 && <small>{words.trials(entrant.trials)}</small>}
            </td>
          </tr>
        ))}
      </Table>
      {failures.map(([name, why]) => (
        <p key={name} class="trouble" role="alert">
          {words.failed(name)} <Detail text={why} />
        </p>
      ))}
    </section>
  );
}
