import type { JSX } from "preact";
import { Composer, focusComposer } from "../board/Composer";
import { Wood } from "../board/Rows";
import { clueFlags, commandLine } from "../controls/command";
import { RulesForm } from "../controls/RulesForm";
import { Share } from "../controls/Share";
import { Status } from "../controls/Status";
import type { Board } from "../engine/types";
import { texts } from "../language";
import { ClueRows } from "./ClueRows";
import { Candidates, NextGuess } from "./Findings";
import { PasteClues } from "./PasteClues";
import { Slip } from "./Slip";
import { board, draft, editing, examination, puzzle, setRows, setRules, suggestions } from "./state";

export function SolveScreen(): JSX.Element {
  return (
    <>
      <RulesForm rules={puzzle.value.rules} board={board} onChange={setRules} />
      {board.latest && <Solver board={board.latest} />}
    </>
  );
}

function Solver({ board }: { board: Board }): JSX.Element {
  const t = texts();
  const { rules, strategy, rows } = puzzle.value;
  const found = examination.latest;
  const suggestion = suggestions.value[0]?.guess;
  const clear = (): void => {
    setRows([], (t) => t.solve.cleared);
    focusComposer();
  };
  return (
    <div class="columns">
      <Wood board={board} label={t.solve.clues}>
        {rows.length === 0 ? <p class="help">{t.solve.welcome}</p> : <ClueRows board={board} />}
        <Status job={examination} command={commandLine("solve", rules, "-s", strategy, ...clueFlags(rows))} />
        <div role="status">
          {found?.isWon && <p class="banner">{t.solve.solved(rows.length)}</p>}
          {found?.contradiction && <Slip board={board} contradiction={found.contradiction} />}
        </div>
        {editing.value === undefined && !found?.isWon && (
          <Composer
            board={board}
            draft={draft}
            label={suggestion && !draft.value.pegs ? t.solve.suggestedGuess : t.yourGuess}
            action={t.solve.add}
            suggestion={suggestion}
            isClue
            onSubmit={(row) => setRows([...rows, row])}
          />
        )}
        {rows.length > 0 && (
          <div class="buttons">
            <button type="button" onClick={clear}>
              {t.solve.clear}
            </button>
            <Share shared={{ screen: "solve", state: puzzle.value }} />
          </div>
        )}
      </Wood>
      <div class="stack">
        {board.canSolve && !found?.isWon && <NextGuess board={board} />}
        {found && found.left > 0 && <Candidates board={board} found={found} />}
        {board.canSolve && <PasteClues board={board} />}
      </div>
    </div>
  );
}
