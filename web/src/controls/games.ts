// The games to choose from, which are the library's presets under names in the reader's language.

import { CATALOG } from "../../generated/catalog";
import { TEXTS, texts } from "../language";
import type { Texts } from "../language/en";
import { fieldsOf, textOf } from "../state/rulesText";

type Game = [rules: string, name: string];

/** The games, with the present rules among them. They take the place of a preset that differs only in hard mode. */
export function gamesWith(rules: string): Game[] {
  const t = texts();
  const isPresent = ([own]: Game): boolean => essenceOf(own) === essenceOf(rules);
  // Color names stay in the language in which they were chosen.
  const place = Math.max(...Object.values(TEXTS).map((any) => games(any).findIndex(isPresent)));
  const name = games(t)[place]?.[1];
  return name ? games(t).with(place, [rules, name]) : [...games(t), [rules, t.ownRules]];
}

/** A text that is equal for rules that differ only in hard mode, or in the order of their options. */
function essenceOf(rules: string): string {
  const text = textOf({ ...fieldsOf(rules), hard: undefined });
  return text.split(":").sort().join(":");
}

function games(t: Texts): Game[] {
  const hues: Record<string, string> = t.hues;
  return CATALOG.presets.map(([name, rules]) => {
    const fields = fieldsOf(rules);
    const symbols = fields.symbols?.replace(/\w+/g, (symbol) => hues[symbol] ?? symbol);
    return [textOf({ ...fields, symbols }), t.games[name] ?? name];
  });
}
