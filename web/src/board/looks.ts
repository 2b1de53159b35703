// How a symbol looks as a peg: a hue, and a label that tells it apart without one.

import type { Board } from "../engine/types";
import { TEXTS } from "../language";
import { en, type Texts } from "../language/en";

export type Hue = keyof Texts["hues"];

export const UNKNOWN = "?";
export const HOLE = "_";
export const BLANK = ".";
const HUES = Object.keys(en.hues) as Hue[];
const MOST_LETTERS = 3;

/** Finds a symbol's hue by its name in any of the page's languages, or its initial (as in `RGBY`), or its place. */
export function hueOf({ symbols, isWords }: Board, symbol: string): Hue | undefined {
  if (isWords || symbol === BLANK || !symbols.includes(symbol)) return undefined;
  const byName = HUES.find((hue) => Object.values(TEXTS).some((t) => t.hues[hue] === symbol.toLowerCase()));
  const byInitial = (name: string): Hue | undefined => HUES.find((hue) => hue[0] === name.toLowerCase());
  const areInitials = symbols.every((name) => name === BLANK || byInitial(name));
  return byName ?? (areInitials ? byInitial(symbol) : HUES[symbols.indexOf(symbol) % HUES.length]);
}

/** The shortest start of a name that no other has. If that is too long for a peg, the label is a number. */
export function labelOf({ symbols }: Board, symbol: string): string {
  const letters = [...symbol];
  if (letters.length <= 2 || !symbols.includes(symbol)) return letters.slice(0, MOST_LETTERS).join("");
  const starts = letters.slice(0, MOST_LETTERS).map((_, index) => letters.slice(0, index + 1).join(""));
  const unique = starts.find((start) => symbols.every((other) => other === symbol || !other.startsWith(start)));
  return unique ?? String(symbols.indexOf(symbol) + 1);
}
