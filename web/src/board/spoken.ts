// What a screen reader says for pegs and replies.

import type { Board, Cells, Row } from "../engine/types";
import { texts } from "../language";
import { BLANK, HOLE, UNKNOWN } from "./looks";

export const WIN = "win";

export function spokenPeg(symbol: string): string {
  const { unknown, hole, blank, empty } = texts().pegs;
  const names = new Map([
    [UNKNOWN, unknown],
    [HOLE, hole],
    [BLANK, blank],
    ["", empty],
  ]);
  return names.get(symbol) ?? symbol;
}

export function spokenCode(board: Board, pegs: Cells): string {
  return board.isWords ? pegs.join("") : pegs.map(spokenPeg).join(" ");
}

export function spokenMark(mark: string): string {
  const { marks, pegs } = texts();
  return mark === "G" || mark === "Y" || mark === "B" ? marks[mark] : pegs.unknown;
}

export function spokenReply(board: Board, reply: Cells): string {
  const t = texts();
  if (board.replies === "marks") return reply.map(spokenMark).join(", ");
  if (reply[0] === WIN) return t.isTheSecret;
  const names = board.replies === "total" ? [t.counts.total] : [t.counts.exact, t.counts.misplaced];
  return names
    .map((name, index) => reply[index] && `${name} ${spokenPeg(reply[index])}`)
    .filter(Boolean)
    .join(", ");
}

export function spokenRow(board: Board, row: Row): string {
  return `${spokenCode(board, row.pegs)}: ${spokenReply(board, row.reply)}`;
}
