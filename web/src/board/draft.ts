import type { Cells } from "../engine/types";

/** A row that is being put together. A part that the user has not touched is missing. */
export interface Draft {
  pegs?: Cells;
  reply?: Cells;
  /** The place of the next peg. */
  cursor?: number;
}
