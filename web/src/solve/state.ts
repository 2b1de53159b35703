// The clues that the user has entered, and what the engine makes of them.

import { computed, signal } from "@preact/signals";
import { CATALOG } from "../../generated/catalog";
import type { Draft } from "../board/draft";
import { HOLE, UNKNOWN } from "../board/looks";
import { Job } from "../engine/job";
import type { Advice, Board, Examination, Outlook, Row } from "../engine/types";
import type { Texts } from "../language/en";
import { replaceWithUndo } from "../state/notices";
import { solveSchema } from "../state/schemas";
import { boardOf, setupOf } from "../state/setup";
import { stored } from "../state/stored";

export const puzzle = stored("solve", solveSchema, {
  rules: CATALOG.defaultRules,
  strategy: CATALOG.adviser,
  rows: [],
});
export const setup = setupOf(puzzle);
export const board = boardOf(setup);
export const draft = signal<Draft>({});
/** The place of the row that is being changed. */
export const editing = signal<number>();

const rows = computed(() => puzzle.value.rows);
const strategy = computed(() => puzzle.value.strategy);
const position = computed(() => ({ setup: setup.value, rows: rows.value }));

setup.subscribe(() => {
  draft.value = {};
});
position.subscribe(() => {
  editing.value = undefined;
});

export const examination = new Job<Examination>(() => {
  const asked = position.value;
  return board.answer && ((engine) => engine.call("examine", asked));
});

/** To save time, the advice does not wait for the examination. It is shown only if the game goes on. */
export const advice = new Job<Advice>(() => {
  const [asked, by] = [position.value, strategy.value];
  return board.answer && ((engine) => engine.call("advise", asked, by));
});

export const goesOn = computed(() => {
  const found = examination.answer;
  return found !== undefined && found.left > 0 && !found.isWon && !found.faults.some(Boolean);
});

/** The strategy's guess and, if that cannot win, the best that can. After a slip, it is a guess that allows for one. */
export const suggestions = computed((): Outlook[] => {
  const { best, bestThatCanWin } = advice.answer ?? {};
  const { isWon, contradiction } = examination.answer ?? {};
  const offered = goesOn.value ? [best, bestThatCanWin] : [isWon ? undefined : contradiction?.nextGuess];
  return offered.filter((outlook) => outlook !== undefined);
});

/** Replaces the rows. If `undoable` gives a message, that is shown with an Undo button. */
export function setRows(rows: Row[], undoable?: (t: Texts) => string): void {
  if (undoable) replaceWithUndo(puzzle, { ...puzzle.value, rows }, "rows", undoable);
  else puzzle.value = { ...puzzle.value, rows };
}

/** Changes the rules. The rows stay if the new board can show them. */
export function setRules(rules: string, next?: Board): void {
  const isKnown = (peg: string): boolean => next?.isWords || [...(next?.symbols ?? []), UNKNOWN, HOLE].includes(peg);
  const fits = (row: Row): boolean =>
    next?.replies === board.answer?.replies && row.pegs.length === next?.pegs && row.pegs.every(isKnown);
  if (rows.value.every(fits)) puzzle.value = { ...puzzle.value, rules };
  else replaceWithUndo(puzzle, { ...puzzle.value, rules, rows: [] }, "rows", (t) => t.solve.cleared);
}
