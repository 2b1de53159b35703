// A game in play. Only the secret and the guesses are stored; the engine works out the rest.

import { computed, signal } from "@preact/signals";
import { CATALOG } from "../../generated/catalog";
import type { Draft } from "../board/draft";
import { referee } from "../engine/engine";
import { Job } from "../engine/job";
import type { Advice, Cells, Game, GameReview, Row, Standing } from "../engine/types";
import { replaceWithUndo } from "../state/notices";
import { type PlayState, playSchema } from "../state/schemas";
import { boardOf, setupOf } from "../state/setup";
import { stored } from "../state/stored";

const UNPLAYED = { secret: null, guesses: [], hasGivenUp: false };

export const match = stored("play", playSchema, {
  rules: CATALOG.defaultRules,
  strategy: CATALOG.adviser,
  mode: "solo",
  ...UNPLAYED,
});
const setup = setupOf(match);
export const board = boardOf(setup);
export const draft = signal<Draft>({});

const secret = computed(() => match.value.secret ?? undefined);
const guesses = computed(() => match.value.guesses);
const strategy = computed(() => match.value.strategy);
const game = computed((): Game => ({ setup: setup.value, secret: secret.value, guesses: guesses.value }));
/** The game at the turn for which a hint was asked. */
const hinted = signal<Game>();

setup.subscribe(() => {
  draft.value = {};
});

export const standing = new Job<Standing>(() => {
  const asked = game.value;
  return board.answer && asked.guesses.length > 0 ? (engine) => engine.call("play", asked) : undefined;
}, referee);

export const isBegun = computed(() => secret.value !== undefined || guesses.value.length > 0);
export const isOver = computed(() => Boolean(standing.answer && (standing.answer.isOver || match.value.hasGivenUp)));

export const hint = new Job<Advice>(() => {
  const [{ setup }, rows, by] = [game.value, standing.answer?.rows ?? [], strategy.value];
  if (hinted.value !== game.value || standing.isRunning) return undefined;
  return (engine) => engine.call("advise", { setup, rows }, by);
});

export const review = new Job<GameReview>(() => {
  const asked = game.value;
  return isOver.value ? (engine) => engine.call("review", asked) : undefined;
});

export const modelGame = new Job<Row[]>(() => {
  const [asked, by] = [game.value, strategy.value];
  return review.answer && ((engine) => engine.call("modelGame", asked, by));
});

export function askForHint(): void {
  hinted.value = game.value;
  draft.value = {};
}

export function startGame(changes: Partial<PlayState> = {}): void {
  const next = { ...match.value, ...changes, ...UNPLAYED };
  if (isBegun.value && !isOver.value) replaceWithUndo(match, next, "guesses", (t) => t.play.abandoned);
  else match.value = next;
  draft.value = {};
}

export function giveUp(): void {
  replaceWithUndo(match, { ...match.value, hasGivenUp: true }, "hasGivenUp", (t) => t.play.givenUp);
}

/** Rejects if the code cannot be a secret. */
export async function hideSecret(secret: Cells): Promise<void> {
  await changeIfLegal({ secret, guesses: [] });
}

/** Rejects if the guess may not be played. A solo game's secret is drawn with its first guess. */
export async function playGuess(guess: Cells): Promise<void> {
  const [seed = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  const { mode, secret, guesses } = match.value;
  const drawn = mode === "solo" && !secret ? await referee.call("drawSecret", setup.value, seed) : secret;
  await changeIfLegal({ secret: drawn, guesses: [...guesses, guess] });
}

async function changeIfLegal(changes: Partial<PlayState>): Promise<void> {
  const before = match.value;
  const next = { ...before, ...changes };
  await referee.call("play", { setup: setup.value, secret: next.secret ?? undefined, guesses: next.guesses });
  if (match.value === before) match.value = next;
}
