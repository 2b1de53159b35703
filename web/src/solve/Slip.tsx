import type { JSX } from "preact";
import type { Board, Contradiction } from "../engine/types";
import { texts } from "../language";
import { replaceWithUndo } from "../state/notices";
import { fieldsOf, textOf } from "../state/rulesText";
import { puzzle, setRows, suggestions } from "./state";

/** Says that no secret fits, and offers the repairs that change more than one row. */
export function Slip({ board, contradiction }: { board: Board; contradiction: Contradiction }): JSX.Element {
  const t = texts();
  const { repairs, ifSwapped, otherFeedback, unlisted } = contradiction;
  const swap = (): void => {
    const swapped = puzzle.value.rows.map((row) => ({ ...row, reply: row.reply.toReversed() }));
    setRows(swapped, (t) => t.solve.swapped);
  };
  const adoptFeedback = (feedback: string): void => {
    const rules = textOf({ ...fieldsOf(board.rules), feedback });
    replaceWithUndo(puzzle, { ...puzzle.value, rules }, "rows", (t) => t.solve.rulesChanged);
  };
  return (
    <div class="trouble stack">
      <p>
        <b>{t.solve.noneFits}</b> {repairs.length > 0 ? t.solve.checkMarked : t.solve.severalSlips}{" "}
        {suggestions.value.length > 0 && t.solve.playOn}
      </p>
      {unlisted.length > 0 && <p>{t.solve.unlisted(unlisted.map((word) => word.join("")).join(", "))}</p>}
      {ifSwapped > 0 && (
        <button type="button" onClick={swap}>
          {t.solve.swap} ({t.solve.leftShort(ifSwapped)})
        </button>
      )}
      {otherFeedback.map(([kind, left]) => (
        <button key={kind} type="button" onClick={() => adoptFeedback(kind)}>
          {t.rules.feedback}: {t.feedbacks[kind]} ({t.solve.leftShort(left)})
        </button>
      ))}
    </div>
  );
}
