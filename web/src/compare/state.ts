// The settings of a comparison, and its results. It runs only when it is asked to, since it may take long.

import { signal } from "@preact/signals";
import { CATALOG } from "../../generated/catalog";
import { Job } from "../engine/job";
import type { Board, Comparison, Setup } from "../engine/types";
import { type CompareState, compareSchema } from "../state/schemas";
import { boardOf, setupFor, setupOf } from "../state/setup";
import { stored } from "../state/stored";

export const settings = stored("compare", compareSchema, {
  rules: CATALOG.defaultRules,
  strategies: CATALOG.defaultStrategies,
  own: "",
});
export const board = boardOf(setupOf(settings));

/** The results keep the settings and the board that they came from, since the form may have changed. */
export interface Results extends Comparison {
  settings: CompareState;
  board: Board;
}

export const asked = signal<{ settings: CompareState; setup: Setup }>();

export const results = new Job<Results>(() => {
  if (!asked.value) return undefined;
  const { settings, setup } = asked.value;
  return async (engine) => {
    const comparison = await engine.call("compare", { ...settings, setup, strategies: entrantsOf(settings) });
    return { ...comparison, settings, board: await engine.call("describe", setup) };
  };
});

export function entrantsOf({ strategies, own }: CompareState): string[] {
  return [...new Set([...strategies, ...own.split("\n").map((line) => line.trim())])].filter(Boolean);
}

export function change(part: Partial<CompareState>): void {
  settings.value = { ...settings.value, ...part };
}

export function compare(chosen: CompareState = settings.value): void {
  asked.value = { settings: chosen, setup: setupFor(chosen.rules) };
}
