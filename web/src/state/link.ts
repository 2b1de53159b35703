// Links, such as `#solve?rules=4x6&clue=1+1+2+2:1+0`. A game in play has none, so no link holds a secret.

import * as v from "valibot";
import { type CompareState, compareSchema, MOST_ROWS, type SolveState, solveSchema } from "./schemas";

export const SCREENS = ["solve", "play", "compare"] as const;
export const MOST_CHARACTERS = 20_000;
export const NUMBERS = ["seed", "trials", "sample"] as const;

export type Screen = (typeof SCREENS)[number];

/** `words` is the hash of the word list, which is too long to carry. */
export type Shared = { words?: string } & (
  | { screen: "solve"; state: SolveState }
  | { screen: "compare"; state: CompareState }
);

export function writeLink(shared: Shared): string {
  const query = new URLSearchParams({ rules: shared.state.rules });
  if (shared.screen === "solve") {
    query.append("strategy", shared.state.strategy);
    for (const row of shared.state.rows) query.append("clue", `${row.pegs.join(" ")}:${row.reply.join(" ")}`);
  } else {
    for (const strategy of shared.state.strategies) query.append("strategy", strategy);
    if (shared.state.own) query.append("own", shared.state.own);
    for (const key of NUMBERS) if (shared.state[key] !== undefined) query.append(key, String(shared.state[key]));
  }
  if (shared.words) query.append("words", shared.words);
  return `#${shared.screen}?${query}`.replaceAll("%3A", ":");
}

/** Returns nothing if the link is damaged. */
export function readLink(hash: string): Shared | { screen: Screen; state?: undefined } | undefined {
  const [, name, search] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const screen = SCREENS.find((screen) => screen === (name || "solve"));
  if (!screen || hash.length > MOST_CHARACTERS) return undefined;
  if (!search || screen === "play") return { screen };

  const query = new URLSearchParams(search);
  const [rules, words] = [query.get("rules"), query.get("words") ?? undefined];
  if (screen === "solve") {
    const rows = query.getAll("clue").map((clue) => {
      const [pegs, reply] = clue.split(":").map((cells) => cells.split(" "));
      return { pegs, reply };
    });
    const parsed = v.safeParse(solveSchema, { rules, rows, strategy: query.get("strategy") ?? "knuth" });
    return parsed.success && rows.length <= MOST_ROWS ? { screen, state: parsed.output, words } : undefined;
  }
  const numbers = NUMBERS.filter((key) => query.get(key)).map((key) => [key, Number(query.get(key))]);
  const strategies = [...new Set(query.getAll("strategy"))];
  const own = query.get("own") ?? "";
  const parsed = v.safeParse(compareSchema, { rules, strategies, own, ...Object.fromEntries(numbers) });
  return parsed.success && (strategies.length > 0 || own.trim()) ? { screen, state: parsed.output, words } : undefined;
}
