import { computed } from "@preact/signals";
import { LANGUAGES, type Language, languageSchema } from "../state/schemas";
import { stored } from "../state/stored";
import { ca } from "./ca";
import { en, type Texts } from "./en";
import { es } from "./es";

export const TEXTS: Record<Language, Texts> = { en, es, ca };

const preferred = navigator.languages.flatMap((tag) => LANGUAGES.filter((known) => known === tag.split("-")[0]));
export const chosenLanguage = stored("language", languageSchema, null);
export const language = computed(() => chosenLanguage.value ?? preferred[0] ?? "en");

/** A component that calls this is drawn again when the language changes. */
export function texts(): Texts {
  return TEXTS[language.value];
}
