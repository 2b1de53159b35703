// Messages at the foot of the page.

import { type Signal, signal } from "@preact/signals";
import type { Texts } from "../language/en";

export interface Notice {
  /** A function, so that the notice follows the language. */
  text: (t: Texts) => string;
  /** In English. */
  detail?: string;
  undo?: () => void;
  /** One that is not goes when the next one comes. */
  isWarning?: boolean;
}

export const notices = signal<Notice[]>([]);

export function notify(notice: Notice): void {
  notices.value = [...notices.value.filter((old) => old.isWarning && old.text !== notice.text), notice];
}

export function dismissAllButWarnings(): void {
  notices.value = notices.value.filter((notice) => notice.isWarning);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** Replaces something that the user made, and offers it back until they do new work, which is under that key. */
export function replaceWithUndo<T>(state: Signal<T>, next: T, work: keyof T, text: Notice["text"]): void {
  const before = state.value;
  state.value = next;
  const notice = { text, undo: () => (state.value = before) };
  notify(notice);
  const unsubscribe = state.subscribe((now) => {
    if (now !== before && now[work] === next[work]) return;
    dismiss(notice);
    unsubscribe();
  });
}
