import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { TroubleMessage } from "../controls/Status";
import { TextSource } from "../controls/TextSource";
import { referee } from "../engine/engine";
import type { Board, Trouble } from "../engine/types";
import { texts } from "../language";
import { notify } from "../state/notices";
import { MOST_ROWS } from "../state/schemas";
import { puzzle, setRows, setup } from "./state";

/** Clues as text, which are added below those on the board. */
export function PasteClues({ board }: { board: Board }): JSX.Element {
  const t = texts();
  const text = useSignal("");
  const trouble = useSignal<Trouble>();
  async function add(event: Event): Promise<void> {
    event.preventDefault();
    try {
      const { rows, notes } = await referee.call("readClues", setup.value, text.value);
      const all = [...puzzle.value.rows, ...rows];
      if (rows.length === 0 || all.length > MOST_ROWS) throw { cause: "clueCount", detail: "" } satisfies Trouble;
      setRows(all, (t) => t.solve.added(rows.length));
      if (notes.length > 0) notify({ text: (t) => t.solve.readWithNotes, detail: notes.join("\n"), isWarning: true });
      [text.value, trouble.value] = ["", undefined];
    } catch (refusal) {
      trouble.value = refusal as Trouble;
    }
  }
  return (
    <details class="card">
      <summary>
        <b>{t.solve.paste}</b>
      </summary>
      <form class="stack" onSubmit={add}>
        <TextSource label={t.solve.oneALine} value={text.value} onChange={(typed) => (text.value = typed)} />
        <p class="help">
          {t.solve.pasteHelp[board.replies]} {t.solve.wildcards}
        </p>
        <TroubleMessage trouble={trouble.value} />
        <button type="submit" class="primary">
          {t.solve.addPasted}
        </button>
      </form>
    </details>
  );
}
