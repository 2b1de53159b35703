// A rule set's text, such as `4x6:repeats=no`, taken apart for a form and put together again.

import type { Texts } from "../language/en";

export type Options = Partial<
  Record<"repeats" | "symbols" | "blank" | "limit" | "feedback" | "hard" | "accents", string>
>;

export interface RulesFields extends Options {
  /** `PEGSxCOLORS`, or `words`. */
  board: string;
}

export function fieldsOf(rules: string): RulesFields {
  const [board = "", ...options] = rules.split(":");
  return { ...Object.fromEntries(options.map((option) => option.split("="))), board };
}

export function textOf({ board, ...options }: RulesFields): string {
  const given = Object.entries(options).filter(([, value]) => value);
  return [board, ...given.map(([key, value]) => `${key}=${value}`)].join(":");
}

/** Each game's rules, as the engine writes them, and its name. */
export function games({ games, hues }: Texts): [rules: string, name: string][] {
  const colors = [hues.red, hues.green, hues.blue, hues.yellow, hues.black, hues.white];
  return [
    ["4x6", games.classic],
    [`4x6:symbols=${colors.join("+")}`, games.colors],
    ["5x8", games.super],
    ["4x6:symbols=A-F:limit=12:feedback=presence-marks", games.simplified],
    ["4x10:repeats=no:symbols=0-9", games.bullsAndCows],
    ["4x8:repeats=no:symbols=A-H:limit=10", games.letters],
    ["words:limit=6:feedback=wordle", "Wordle"],
    ["words:feedback=total-only", "Jotto"],
  ];
}
