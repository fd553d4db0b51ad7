// Chooses the language before the command line is parsed, since the help and the parser's errors need it too.
import { readFileSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { decodeText, LANGUAGES, type Language } from '@dod/runtime';
import { findLocalApiServer } from './data-folder.ts';
import { setLanguageChoice, translate } from './language.ts';

const VALUE = { type: 'string' } as const;
const OPTIONS = { language: VALUE, config: VALUE, 'data-dir': VALUE, format: VALUE, output: { ...VALUE, short: 'o' } };
const MAX_CONFIG_BYTES = 16 * 2 ** 20;
const LANGUAGE_KEY = /^["']?language["']?\s*:\s*["']?([\w-]+)/m;

/** Also reads zh, zh_CN.UTF-8 and en-US. */
function parseLanguage(given: string): Language | undefined {
  const code = /^(en|zh)(?:$|[-_.])/i.exec(given.trim())?.[1]?.toLowerCase();
  return LANGUAGES.find((language) => code && language.startsWith(code));
}

/** Loading the schema is slow, and a file with mistakes still has a language. A pipe is left for the command to read. */
function peekAtConfiguredLanguage(file: string): Language | undefined {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_CONFIG_BYTES) return undefined;
  return parseLanguage(LANGUAGE_KEY.exec(decodeText(readFileSync(file)) ?? '')?.[1] ?? '');
}

export function chooseLanguage(args: string[], env: NodeJS.ProcessEnv): void {
  const { values } = parseArgs({ args, options: OPTIONS, strict: false });
  const read = (name: keyof typeof OPTIONS): string | undefined =>
    typeof values[name] === 'string' ? values[name] : undefined;
  const given = read('language') ?? (env.DOD_LANGUAGE?.trim() || undefined);
  const chosen = given === undefined ? undefined : parseLanguage(given);
  const isJson = Boolean(values.json) || (read('output') ?? read('format')) === 'json';
  const file = values.demo ? undefined : read('config') || env.DOD_CONFIG;
  let configured: Language | undefined;
  try {
    if (file) configured = peekAtConfiguredLanguage(file);
    else if (!isJson && !values.demo) configured = findLocalApiServer(read('data-dir'))?.language;
  } catch {
    // A command that needs the file or the data folder reports what is wrong with it.
  }
  setLanguageChoice({ chosen, configured, isJson });
  if (given !== undefined && !chosen)
    throw new Error(
      translate(
        `There is no language "${given}". Set --language or DOD_LANGUAGE to en or zh-CN.`,
        `不支持语言 "${given}"。请把 --language 或 DOD_LANGUAGE 设为 en 或 zh-CN。`,
      ),
    );
}
