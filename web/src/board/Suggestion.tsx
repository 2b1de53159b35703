import type { JSX } from "preact";
import type { Board, Cells, Outlook } from "../engine/types";
import { texts } from "../language";
import { Code } from "./Pegs";

interface Props {
  board: Board;
  outlook: Outlook;
  onChoose: (guess: Cells) => void;
}

/** A guess that can be tapped into the composer, and what it may leave. */
export function Suggestion({ board, outlook, onChoose }: Props): JSX.Element {
  const t = texts();
  return (
    <div class="suggestion">
      <button type="button" class="chip" title={t.useGuess} onClick={() => onChoose(outlook.guess)}>
        <Code board={board} pegs={outlook.guess} />
      </button>
      <p>
        {outlook.canWin ? t.canWin : t.cannotWin} {outlook.worst > 0 && t.leaves(outlook.worst, outlook.expected)}
      </p>
    </div>
  );
}
