// A reply, tapped in as counts or as a mark for each peg.

import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Board, Cells } from "../engine/types";
import { texts } from "../language";
import { UNKNOWN } from "./looks";
import { Peg } from "./Pegs";
import { spokenMark, spokenPeg, WIN } from "./spoken";
import { useSpelling } from "./typing";

const MARKS = ["B", "Y", "G", UNKNOWN];

interface Props {
  board: Board;
  pegs: Cells;
  reply: Cells;
  onChange: (reply: Cells) => void;
}

/** The reply to a guess that has nothing right. */
export function leastReply(board: Board): Cells {
  if (board.replies === "marks") return Array<string>(board.pegs).fill("B");
  return board.replies === "counts" ? ["0", "0"] : ["0"];
}

export function ReplyInput(props: Props): JSX.Element {
  const { board, reply, onChange } = props;
  if (board.replies === "marks") return <MarksInput {...props} />;
  const counts = Array.from({ length: board.pegs + 1 }, (_, count) => String(count));
  const kinds = { counts: ["exact", "misplaced"], exact: ["exact"], total: ["total"] } as const;
  return (
    <>
      {kinds[board.replies].map((kind, index) => (
        <CountInput
          key={kind}
          kind={kind}
          choices={kind === "total" ? [...counts, UNKNOWN, WIN] : [...counts, UNKNOWN]}
          chosen={reply[index]}
          onChoose={(count) => onChange(reply.with(index, count))}
        />
      ))}
    </>
  );
}

interface CountProps {
  kind: "exact" | "misplaced" | "total";
  choices: string[];
  chosen?: string;
  onChoose: (count: string) => void;
}

function CountInput({ kind, choices, chosen, onChoose }: CountProps): JSX.Element {
  const t = texts();
  const group = useId();
  const spell = useSpelling(choices);
  const type = (event: KeyboardEvent): void => {
    const [place = -1] = spell(event);
    const count = choices[place];
    if (!count) return;
    document.getElementsByName(group)[place]?.focus();
    onChoose(count);
  };
  return (
    <fieldset onKeyDown={type}>
      <legend>
        {kind !== "total" && <span class="key" data-key={kind === "exact" ? "black" : "white"} />}
        <b>{t.counts[kind]}</b> {t.countMeanings[kind]}
      </legend>
      <div class="segments">
        {choices.map((count) => (
          <label key={count}>
            <input
              type="radio"
              name={group}
              aria-label={count === WIN ? t.isTheSecret : spokenPeg(count)}
              checked={count === chosen}
              onChange={() => onChoose(count)}
            />
            <span>{count === WIN ? "✓" : count}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function MarksInput({ board, pegs, reply, onChange }: Props): JSX.Element {
  const t = texts();
  const after = (mark: string): string => MARKS[(MARKS.indexOf(mark) + 1) % MARKS.length] ?? UNKNOWN;
  return (
    <fieldset>
      <legend>{t.tapToMark}</legend>
      <div class="slots">
        {reply.map((mark, place) => (
          <button
            key={place}
            type="button"
            class="slot"
            aria-label={t.markAt(place + 1, spokenPeg(pegs[place] ?? ""), spokenMark(mark))}
            onClick={() => onChange(reply.with(place, after(mark)))}
          >
            <Peg board={board} symbol={pegs[place] ?? ""} mark={mark} />
          </button>
        ))}
      </div>
    </fieldset>
  );
}
