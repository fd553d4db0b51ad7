// The language of this command. What it prints is `Translated`, so an English string alone fails the type check.
import { errorText, type Language, type Text, text } from '@dod/runtime';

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

export const localizeError = (error: unknown): Translated => localize(errorText(error));
