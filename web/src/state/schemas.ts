// The shapes of what is stored, and of what a link carries. Whether it makes sense is for the engine to say.
// These are format version 1. A key may be added if it is optional; any other change needs a new version.

import * as v from "valibot";

export const MOST_WHOLE = 2 ** 32 - 1;
export const MOST_ROWS = 200;
export const LANGUAGES = ["en", "es", "ca"] as const;
export const MODES = ["solo", "twoPlayers", "adversary"] as const;

const cells = v.array(v.string());
const whole = v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MOST_WHOLE)));

export const languageSchema = v.nullable(v.picklist(LANGUAGES));
export const wordsSchema = v.nullable(v.object({ secrets: v.string(), guesses: v.string(), length: whole }));

export const solveSchema = v.object({
  rules: v.string(),
  strategy: v.string(),
  rows: v.array(v.object({ pegs: cells, reply: cells })),
});

export const playSchema = v.object({
  rules: v.string(),
  strategy: v.string(),
  mode: v.picklist(MODES),
  secret: v.nullable(cells),
  guesses: v.array(cells),
  hasGivenUp: v.boolean(),
});

export const compareSchema = v.object({
  rules: v.string(),
  strategies: v.array(v.string()),
  /** Formulas, and strategies with options, one a line. */
  own: v.string(),
  seed: whole,
  trials: whole,
  sample: whole,
});

export type Language = (typeof LANGUAGES)[number];
export type Mode = (typeof MODES)[number];
export type WordLists = NonNullable<v.InferOutput<typeof wordsSchema>>;
export type SolveState = v.InferOutput<typeof solveSchema>;
export type PlayState = v.InferOutput<typeof playSchema>;
export type CompareState = v.InferOutput<typeof compareSchema>;
