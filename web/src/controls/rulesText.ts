// A rule set's text, such as `4x6:repeats=no`, taken apart for a form and put together again.

import { TEXTS, texts } from "../language";
import type { Texts } from "../language/en";

export type Options = Partial<
  Record<"repeats" | "symbols" | "blank" | "limit" | "feedback" | "hard" | "accents" | "alike", string>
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

/** The games to choose from, with the present one among them. */
export function gamesWith(rules: string): [rules: string, name: string][] {
  const t = texts();
  const ordinary = textOf({ ...fieldsOf(rules), hard: undefined });
  // Color names stay in the language in which they were chosen.
  const place = Math.max(...Object.values(TEXTS).map((any) => games(any).findIndex(([own]) => own === ordinary)));
  const name = games(t)[place]?.[1];
  return name ? games(t).with(place, [rules, name]) : [...games(t), [rules, t.games.own]];
}

/** Each game's rules, as the engine writes them, and its name. */
function games({ games, hues }: Texts): [rules: string, name: string][] {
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
