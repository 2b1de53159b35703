import type { Row } from "../engine/types";
import { needsWords } from "../state/setup";

/** A line for a POSIX shell, that does with the command line what a screen was asked to. */
export function commandLine(command: string, rules: string, ...more: string[]): string {
  const words = needsWords(rules) ? ["--words", "words.txt"] : [];
  const quoted = (text: string): string => (/^[\w:=+.,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  return ["mastermind", command, "-r", rules, ...words, ...more].map(quoted).join(" ");
}

export function clueFlags(rows: Row[]): string[] {
  return rows.flatMap((row) => ["--clue", [...row.pegs, ...row.reply].join(" ")]);
}
