import { useRef } from "preact/hooks";

const PAUSE_MILLISECONDS = 1000;

/**
 * Returns a handler that gives the indices of the labels that a key may stand for. Keys that are typed in quick
 * succession spell one label, as in `12` or `bla`.
 */
export function useSpelling(labels: string[]): (event: KeyboardEvent) => number[] {
  const last = useRef({ text: "", time: 0 });
  const startingWith = (text: string): number[] =>
    labels.flatMap((label, index) => (label.toLowerCase().startsWith(text) ? [index] : []));
  return ({ key, timeStamp, ctrlKey, metaKey, altKey }) => {
    const longer = last.current.text + key.toLowerCase();
    const isRecent = last.current.text !== "" && timeStamp - last.current.time < PAUSE_MILLISECONDS;
    const isSpelt = isRecent && startingWith(longer).length > 0;
    const text = isSpelt ? longer : key.toLowerCase();
    const matches = ctrlKey || metaKey || altKey ? [] : startingWith(text);
    last.current = { text: matches.length > 1 ? text : "", time: timeStamp };
    return matches;
  };
}
