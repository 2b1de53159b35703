/** Moves the focus once the page has been drawn again, for when the control that had it is about to go. */
export function focusSoon(selector: string): void {
  setTimeout(() => document.querySelector<HTMLElement>(selector)?.focus());
}
