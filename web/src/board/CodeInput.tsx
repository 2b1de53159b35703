// A code, put together by tapping colors or by typing.

import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Board, Cells } from "../engine/types";
import { texts } from "../language";
import { BLANK, HOLE, hueOf, labelOf, UNKNOWN } from "./looks";
import { Peg } from "./Pegs";
import { spokenCode, spokenPeg } from "./spoken";
import { useSpelling } from "./typing";

interface Props {
  board: Board;
  label: string;
  pegs: Cells;
  cursor: number;
  /** Whether the pegs are a suggestion, which the user has not touched. */
  isSuggested: boolean;
  hasWildcards?: boolean;
  onChange: (pegs: Cells, cursor: number) => void;
}

export function CodeInput(props: Props): JSX.Element {
  return props.board.isWords ? <WordInput {...props} /> : <PegInput {...props} />;
}

function WordInput({ label, pegs, isSuggested, onChange }: Props): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const word = pegs.join("");
  // A suggestion can come after the focus. Typing must still replace it, and not add to it.
  useLayoutEffect(() => {
    if (isSuggested && box.current === document.activeElement) box.current?.select();
  }, [word, isSuggested]);
  return (
    <label class="word">
      <span>{label}</span>
      <input
        ref={box}
        value={word}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onChange([...event.currentTarget.value.normalize().trim()], 0)}
      />
    </label>
  );
}

function PegInput({ board, label, pegs, cursor, hasWildcards, onChange }: Props): JSX.Element {
  const t = texts();
  const group = useId();
  // If the rules have a blank, that stands for an empty place, so no hole is offered.
  const wildcards = hasWildcards ? [UNKNOWN, ...(board.symbols.includes(BLANK) ? [] : [HOLE])] : [];
  const palette = [...board.symbols, ...wildcards];
  const moveTo = (place: number, changed: Cells): void => {
    const slots = document.getElementsByName(group);
    if ([...slots].some((slot) => slot === document.activeElement)) slots[place]?.focus();
    onChange(changed, place);
  };
  const put = (symbol: string): void => moveTo(Math.min(cursor + 1, board.pegs - 1), pegs.with(cursor, symbol));
  const erase = (): void => {
    const place = pegs[cursor] ? cursor : Math.max(cursor - 1, 0);
    moveTo(place, pegs.with(place, ""));
  };
  const spell = useSpelling(palette.map((symbol) => labelOf(board, symbol)));
  const type = (event: KeyboardEvent): void => {
    const matches = spell(event).flatMap((index) => palette[index] ?? []);
    if (event.key === "Backspace") erase();
    else if (!matches[0]) return;
    else if (matches.length === 1) put(matches[0]);
    else moveTo(cursor, pegs.with(cursor, matches[0]));
    event.preventDefault();
  };
  const nameOf = (symbol: string): string => {
    const hue = hueOf(board, symbol);
    return hue && symbol.length <= 2 ? `${symbol}, ${t.hues[hue]}` : spokenPeg(symbol);
  };
  const button = (symbol: string): JSX.Element => (
    <button key={symbol} type="button" title={nameOf(symbol)} aria-label={nameOf(symbol)} onClick={() => put(symbol)}>
      <Peg board={board} symbol={symbol} />
    </button>
  );

  return (
    <fieldset onKeyDown={type}>
      <legend>{label}</legend>
      <div class="slots">
        {pegs.map((symbol, place) => (
          <label key={place} class="slot">
            <input
              type="radio"
              name={group}
              aria-label={t.pegAt(place + 1, spokenPeg(symbol))}
              checked={place === cursor}
              onChange={() => onChange(pegs, place)}
            />
            <Peg board={board} symbol={symbol} />
          </label>
        ))}
      </div>
      <div class="palette">
        <div>{board.symbols.map(button)}</div>
        <div>
          {wildcards.map(button)}

          <button type="button" title={t.erase} aria-label={t.erase} onClick={erase}>
            <span class="peg">←</span>
          </button>
        </div>
      </div>
      <p class="unseen" aria-live="polite">
        {pegs.some(Boolean) && spokenCode(board, pegs)}
      </p>
    </fieldset>
  );
}
