// Follows the page's address: which screen it names, and what it shares.

import { type Signal, signal } from "@preact/signals";
import { compare, settings } from "../compare/state";
import { referee } from "../engine/engine";
import type { Trouble } from "../engine/types";
import { puzzle } from "../solve/state";
import { readLink, type Screen, type Shared } from "../state/link";
import { dismissAllButWarnings, notify, replaceWithUndo } from "../state/notices";
import { checkRules, wordLists } from "../state/setup";

export const screen = signal<Screen>("solve");

export async function openAddress(): Promise<void> {
  const link = readLink(location.hash);
  dismissAllButWarnings();
  screen.value = link?.screen ?? screen.value;
  // Otherwise a reload would open the link again, over what the user has done since.
  history.replaceState(null, "", `#${screen.value}`);
  if (!link) refuse();
  else if (link.state) await open(link).catch((trouble: Trouble) => refuse(trouble.detail));
}

function refuse(detail?: string): void {
  notify({ text: (t) => t.badLink, detail });
}

async function open(shared: Shared): Promise<void> {
  const rules = (await checkRules(shared.state.rules))?.rules ?? shared.state.rules;
  if (shared.screen === "solve") adopt(puzzle, { ...shared.state, rules }, "rows");
  else {
    adopt(settings, { ...shared.state, rules }, "own");
    compare();
  }
  const ownWords = shared.words && wordLists.value && (await referee.call("readWords", wordLists.value));
  if (ownWords && ownWords.hash !== shared.words) notify({ text: (t) => t.otherWords, isWarning: true });
}

function adopt<Work extends string, T extends Record<Work, { length: number }>>(
  state: Signal<T>,
  shared: T,
  work: Work,
): void {
  if (state.value[work].length > 0) replaceWithUndo(state, shared, work, (t) => t.linkOpened);
  else state.value = shared;
}
