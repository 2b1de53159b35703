// The word lists: opened or pasted, and how they were read.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { referee } from "../engine/engine";
import type { Trouble } from "../engine/types";
import { texts } from "../language";
import type { WordLists } from "../state/schemas";
import { wordLists, wordsRead } from "../state/setup";
import { WholeField } from "./Fields";
import { Detail, TroubleMessage } from "./Status";
import { TextSource } from "./TextSource";

export function WordsForm(): JSX.Element {
  const t = texts();
  const draft = useSignal<WordLists>(wordLists.value ?? { secrets: "", guesses: "" });
  const trouble = useSignal<Trouble>();
  const isOpen = useSignal(!wordLists.value);
  const read = wordsRead.answer;
  const change = (part: Partial<WordLists>): void => {
    draft.value = { ...draft.value, ...part };
  };
  async function use(event: Event): Promise<void> {
    event.preventDefault();
    const lists = draft.value;
    try {
      await referee.call("readWords", lists);
      [wordLists.value, trouble.value, isOpen.value] = [lists, undefined, false];
    } catch (refusal) {
      trouble.value = refusal as Trouble;
    }
  }
  return (
    <div class="card">
      <details open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
        <summary>
          <b>{t.words.title}</b> {read && t.words.summary(read.secrets, read.guesses, read.length, read.dropped)}
        </summary>
        <form class="stack" onSubmit={use}>
          <TextSource label={t.words.secrets} value={draft.value.secrets} onChange={(secrets) => change({ secrets })} />
          <TextSource label={t.words.guesses} value={draft.value.guesses} onChange={(guesses) => change({ guesses })} />
          <WholeField
            label={t.words.length}
            least={1}
            example={t.automatic}
            value={draft.value.length}
            onChange={(length) => change({ length })}
          />
          <TroubleMessage trouble={trouble.value} />
          <button type="submit" class="primary">
            {t.words.use}
          </button>
        </form>
      </details>
      {read?.notes.map((note) => (
        <Detail key={note} text={note} />
      ))}
    </div>
  );
}
