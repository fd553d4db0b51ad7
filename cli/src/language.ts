// The language of this command. What it prints is `Translated`, so an English string alone fails the type check.
import { errorMessage, type Language, Refusal, SYSTEM_ERRORS_IN_CHINESE, type Text, text } from '@dod/runtime';

declare const isTranslated: unique symbol;
/** A string in the command's language. Only the functions of this file make one. */
export type Translated = string & { readonly [isTranslated]: true };

interface LanguageChoice {
  /** By --language or DOD_LANGUAGE. */
  chosen?: Language;
  /** By the configuration, here or on the server. */
  configured?: Language;
  /** Programs read the output, so the command's own words stay in English. */
  isJson?: boolean;
}

const choice: LanguageChoice = {};

export function setLanguageChoice(next: LanguageChoice): void {
  Object.assign(choice, next);
}

export const getChosenLanguage = (): Language | undefined => choice.chosen;

export const getLanguage = (): Language => choice.chosen ?? choice.configured ?? 'en';

/** The language in which a server should answer, where `configured` leaves that to the server. */
export const getAnswerLanguage = (): Language | 'configured' =>
  choice.isJson ? 'en' : (choice.chosen ?? 'configured');

/** The language of the command's own words. */
export const getOwnLanguage = (): Language => (choice.isJson ? 'en' : getLanguage());

export const localize = (message: Text): Translated => message[getOwnLanguage()] as Translated;

export const translate = (en: string, zh: string): Translated => localize(text(en, zh));

/** Text that is not the command's to translate: names, ids, what people wrote, and what a server has translated. */
export const untranslated = (value: string): Translated => value as Translated;

export function localizeError(error: unknown): Translated {
  if (error instanceof Refusal) return localize(error.text);
  const { code = '', path } = Object(error) as NodeJS.ErrnoException;
  const known = SYSTEM_ERRORS_IN_CHINESE.get(code);
  const message = errorMessage(error);
  return translate(message, known ? `${known}（${[code, path].filter(Boolean).join(' ')}）` : message);
}
