// The one way to translate. The dashboard imports this file too, so it must not import anything from Node.

export const LANGUAGES = ['en', 'zh-CN'] as const;
export type Language = (typeof LANGUAGES)[number];

/** One message in every language. Code makes it where the facts are, and whoever shows it reads `message[language]`. */
export type Text = Record<Language, string>;

export const text = (en: string, zh: string): Text => ({ en, 'zh-CN': zh });

/** Text that is not ours to translate, such as a name, a person's note or a message from Kubernetes. */
export const untranslatedText = (value: string): Text => text(value, value);

/** Builds a text that holds other texts: compose((t) => `${t(name)} failed`, (t) => `${t(name)}失败`). */
export function composeText(
  en: (t: (part: Text) => string) => string,
  zh: (t: (part: Text) => string) => string,
): Text {
  return text(
    en((part) => part.en),
    zh((part) => part['zh-CN']),
  );
}

export const mapText = (given: Text, change: (words: string) => string): Text =>
  text(change(given.en), change(given['zh-CN']));

/** Joins the parts that are present. */
export function joinTexts(parts: (Text | false | undefined)[], separator: Text): Text {
  const present = parts.filter((part) => typeof part === 'object');
  const joined = (t: (part: Text) => string): string => present.map(t).join(t(separator));
  return composeText(joined, joined);
}

export const joinSentences = (...parts: (Text | false | undefined)[]): Text => joinTexts(parts, text(' ', ''));

export const hasChinese = (value: string): boolean => /\p{Script=Han}/u.test(value);

/** A reason as rows and the API hold it. Those that were stored before 0.3.0 have no Chinese. */
export interface StoredReason {
  reason: string;
  reasonZh?: string | null;
}

export function toStoredReason(reason: Text): { reason: string; reasonZh: string } {
  return { reason: reason.en, reasonZh: reason['zh-CN'] };
}

export const fromStoredReason = ({ reason, reasonZh }: StoredReason): Text => text(reason, reasonZh ?? reason);

/** Like `fromStoredReason`, for the list of reasons of a decision. */
export function fromStoredReasons({ reasons, reasonsZh }: { reasons: string[]; reasonsZh?: string[] }): Text[] {
  return reasons.map((reason, index) => fromStoredReason({ reason, reasonZh: reasonsZh?.[index] }));
}
