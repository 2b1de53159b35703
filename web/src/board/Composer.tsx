// The form in which a guess, a secret or a whole clue is put together.

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { focusSoon } from "../controls/focus";
import { TroubleMessage } from "../controls/Status";
import type { Board, Cells, Row, Trouble } from "../engine/types";
import { texts } from "../language";
import { CodeInput } from "./CodeInput";
import type { Draft } from "./draft";
import { leastReply, ReplyInput } from "./ReplyInput";
import { emptyCode } from "./Rows";

const COMPOSER = "composer";

interface Props {
  board: Board;
  draft: Signal<Draft>;
  label: string;
  action: string;
  /** A guess that fills the pegs until the user touches them. */
  suggestion?: Cells;
  /** A clue has a reply, and may have wildcards. */
  isClue?: boolean;
  /** If it rejects with a `Trouble`, that is shown and the draft stays. */
  onSubmit: (row: Row) => Promise<void> | void;
  /** More buttons. */
  children?: ComponentChildren;
}

export function Composer({ board, draft, label, action, suggestion, isClue, onSubmit, children }: Props): JSX.Element {
  const refusal = useSignal<{ of: Draft; why: Trouble | "incomplete" }>();
  const isSending = useSignal(false);
  const given = draft.value.pegs ?? suggestion ?? [];
  const pegs = board.isWords ? given : emptyCode(board).map((_, place) => given[place] ?? "");
  const reply = leastReply(board).map((least, place) => draft.value.reply?.[place] ?? least);
  const change = (part: Draft): void => {
    draft.value = { ...draft.value, ...part };
  };

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const sent = draft.value;
    if (isSending.value) return;
    if (pegs.length !== board.pegs || pegs.includes("")) {
      refusal.value = { of: sent, why: "incomplete" };
      return;
    }
    isSending.value = true;
    try {
      await onSubmit({ pegs, reply });
      draft.value = {};
      // Whoever plays by keyboard goes on typing at the first peg.
      if (document.activeElement?.matches(`#${COMPOSER} input`)) focusComposer();
    } catch (trouble) {
      refusal.value = { of: sent, why: trouble as Trouble };
    }
    isSending.value = false;
  }

  const why = refusal.value?.of === draft.value ? refusal.value.why : undefined;
  return (
    <form id={COMPOSER} class="composer" onSubmit={submit}>
      <CodeInput
        board={board}
        label={label}
        pegs={pegs}
        cursor={draft.value.cursor ?? 0}
        isSuggested={!draft.value.pegs}
        hasWildcards={isClue}
        onChange={(pegs, cursor) => change({ pegs, cursor })}
      />
      {isClue && <ReplyInput board={board} pegs={pegs} reply={reply} onChange={(reply) => change({ reply })} />}
      {why === "incomplete" ? (
        <p class="trouble" role="alert">
          {board.isWords ? texts().needsLetters(board.pegs) : texts().needsPegs}
        </p>
      ) : (
        <TroubleMessage trouble={why} />
      )}
      <div class="buttons">
        <button type="submit" class="primary">
          {action}
        </button>
        {children}
      </div>
    </form>
  );
}

export function focusComposer(): void {
  focusSoon(`#${COMPOSER} input`);
}
