import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Composer, focusComposer } from "../board/Composer";
import { UNKNOWN } from "../board/looks";
import { Code } from "../board/Pegs";
import { emptyCode, Rows, Wood } from "../board/Rows";
import { Suggestion } from "../board/Suggestion";
import { spokenCode, spokenRow } from "../board/spoken";
import { commandLine } from "../controls/command";
import { Choice } from "../controls/Fields";
import { focusSoon } from "../controls/focus";
import { RulesForm } from "../controls/RulesForm";
import { Status, TroubleMessage } from "../controls/Status";
import { StrategyField } from "../controls/StrategyField";
import type { Board, Standing } from "../engine/types";
import { texts } from "../language";
import { MODES } from "../state/schemas";
import { GameReview } from "./GameReview";
import {
  askForHint,
  board,
  draft,
  giveUp,
  hideSecret,
  hint,
  isBegun,
  isOver,
  match,
  playGuess,
  standing,
  startGame,
} from "./state";

export function PlayScreen(): JSX.Element {
  const t = texts();
  return (
    <>
      <RulesForm rules={match.value.rules} board={board} onChange={(rules) => startGame({ rules })}>
        <Choice
          label={t.play.mode}
          value={match.value.mode}
          options={MODES.map((mode) => [mode, t.play.modes[mode]])}
          onChange={(mode) => startGame({ mode })}
        />
      </RulesForm>
      {board.latest && <Match board={board.latest} />}
    </>
  );
}

function Match({ board }: { board: Board }): JSX.Element {
  const t = texts();
  const { mode, rules, strategy } = match.value;
  if (mode === "adversary" && !board.canSolve) {
    const command = commandLine("play", rules, "--adversary");
    return <TroubleMessage trouble={{ cause: "tooLarge", detail: "" }} command={command} />;
  }
  return (
    <div class="columns">
      <PlayBoard board={board} />
      <div class="stack">
        {isOver.value ? (
          <GameReview board={board} />
        ) : (
          <section class="card stack">
            <h2>{t.play.howToPlay}</h2>
            <p>{t.play.aims[mode]}</p>
            <p>{t.play.replies[board.replies]}</p>
          </section>
        )}
        {board.canSolve && (
          <section class="card stack">
            <h2>{t.play.coach}</h2>
            <StrategyField strategy={strategy} onChange={(strategy) => (match.value = { ...match.value, strategy })} />
          </section>
        )}
      </div>
    </div>
  );
}

function PlayBoard({ board }: { board: Board }): JSX.Element {
  const t = texts();
  const { mode, secret } = match.value;
  const rows = standing.latest?.rows ?? [];
  const last = rows.at(-1);
  const ended = isOver.value ? standing.answer : undefined;
  const restart = (): void => {
    startGame();
    focusComposer();
  };
  return (
    <Wood board={board} label={t.play.board}>
      <div class="shield" aria-hidden={!ended}>
        <Code board={board} pegs={ended?.secret ?? emptyCode(board).fill(UNKNOWN)} />
      </div>
      {last && <Rows board={board} rows={rows} />}
      <p class="unseen" role="status">
        {last && spokenRow(board, last)}
      </p>
      <Status job={standing} />
      {ended ? (
        <Ending board={board} standing={ended} />
      ) : standing.trouble ? (
        <p>{t.play.cannotGoOn}</p>
      ) : mode === "twoPlayers" && !secret ? (
        <Composer
          board={board}
          draft={draft}
          label={t.play.chooseSecret}
          action={t.play.hideSecret}
          onSubmit={({ pegs }) => hideSecret(pegs)}
        />
      ) : (
        <Turn board={board} number={rows.length + 1} />
      )}
      {isBegun.value && (
        <div class="buttons">
          <button type="button" class={ended && "primary"} onClick={restart}>
            {t.play.newGame}
          </button>
          {last && !ended && (
            <button type="button" onClick={giveUp}>
              {t.play.giveUp}
            </button>
          )}
        </div>
      )}
    </Wood>
  );
}

function Turn({ board, number }: { board: Board; number: number }): JSX.Element {
  const t = texts();
  const advice = hint.answer;
  return (
    <>
      <Composer
        board={board}
        draft={draft}
        label={t.play.turn(number, board.guessesAllowed)}
        action={t.play.guess}
        suggestion={advice?.best.guess}
        onSubmit={({ pegs }) => playGuess(pegs)}
      >
        {board.canSolve && (
          <button type="button" onClick={askForHint}>
            {t.play.hint}
          </button>
        )}
      </Composer>
      <Status job={hint} />
      <div role="status" class="stack">
        {advice && <p>{t.solve.left(advice.left)}</p>}
        {advice && (
          <Suggestion
            board={board}
            outlook={advice.best}
            left={advice.left}
            onChoose={(pegs) => (draft.value = { pegs })}
          />
        )}
      </div>
    </>
  );
}

function Ending({ board, standing }: { board: Board; standing: Standing }): JSX.Element {
  const t = texts();
  // The control that had the focus has gone.
  useEffect(() => focusSoon("#ending"), []);
  return (
    <h2 id="ending" class="banner" tabIndex={-1} data-won={standing.isWon}>
      {standing.isWon ? t.play.won(standing.rows.length) : t.play.lost}
      {!standing.isWon && <span class="unseen"> {spokenCode(board, standing.secret)}</span>}
    </h2>
  );
}
