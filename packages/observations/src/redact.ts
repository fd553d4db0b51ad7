import { createHmac } from 'node:crypto';

/** Replaces the secrets in a text. `name` is the label, key or variable that holds the text, when there is one. */
export type Redact = (text: string, name?: string) => string;

const SECRET_NAME = /passw(?:or)?d|secret|token|api[_-]?key/i;
const URL_PASSWORD = /(?<=:\/\/[^\s:/@]{0,200}:)[^\s@]{1,500}(?=@)/g;

/** The placeholder is a short keyed hash, so that a changed password still shows as changed. */
export function createRedactor(key: string): Redact {
  const placeholder = (secret: string): string =>
    `[redacted:${createHmac('sha256', key).update(secret).digest('hex').slice(0, 8)}]`;
  return (text, name) => (name && SECRET_NAME.test(name) ? placeholder(text) : text.replace(URL_PASSWORD, placeholder));
}
