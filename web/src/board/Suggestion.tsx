import type { JSX } from "preact";
import type { Board, Cells, Outlook } from "../engine/types";
import { texts } from "../language";
import { Code } from "./Pegs";

interface Props {
  board: Board;
  outlook: Outlook;
  /** The number of secrets that are left before this guess. */
  left?: number;
  onChoose: (guess: Cells) => void;
}

/** A guess that can be tapped into the composer, and what it may leave. */
export function Suggestion({ board, outlook, left, onChoose }: Props): JSX.Element {
  const t = texts();
  const remains = outlook.worst > 1 ? t.leaves(outlook.worst, outlook.expected) : t.settles;
  return (
    <div class="suggestion">
      <button type="button" class="chip" title={t.useGuess} onClick={() => onChoose(outlook.guess)}>
        <Code board={board} pegs={outlook.guess} />
      </button>
      <p>{left === 1 ? t.isTheLast : `${outlook.canWin ? t.canWin : t.cannotWin} ${remains}`}</p>
    </div>
  );
}
