import type { Row } from "../engine/types";
import { needsWords } from "../state/rulesText";

/** The command that does a screen's work in a terminal, quoted for a POSIX shell. */
export function commandLine(command: string, rules: string, ...more: string[]): string {
  const words = needsWords(rules) ? ["--words", "words.txt"] : [];
  const quoted = (text: string): string => (/^[\w:=+.,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  return ["mastermind", command, "-r", rules, ...words, ...more].map(quoted).join(" ");
}

export function clueFlags(rows: Row[]): string[] {
  return rows.flatMap((row) => ["--clue", [...row.pegs, ...row.reply].join(" ")]);
}
