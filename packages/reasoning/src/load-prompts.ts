import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeText, errorMessage, type Language, Refusal, text } from '@dod/runtime';

const BUILT_IN = fileURLToPath(new URL('prompts', import.meta.url));
const HINTS = 'hints/';
/** Prompts are in English, so they name each language in English. */
const LANGUAGE_NAMES = text('English', 'Simplified Chinese');

export interface Prompts {
  /** The ground rules, then the prompt in the file `name`.md. It holds nothing that varies, so providers can cache it. */
  system(name: string, language: Language): string;
  /** The hints of these teams, then those for everyone. */
  hints(teams: string[]): string;
}

/** The Markdown files of a folder and of its `hints`, by their names in lower case. */
function read(folder: string): Map<string, string> {
  const paths = readdirSync(folder).flatMap((name) =>
    `${name.toLowerCase()}/` === HINTS ? readdirSync(join(folder, name)).map((hint) => `${name}/${hint}`) : [name],
  );
  function textOf(path: string): string {
    const content = decodeText(readFileSync(join(folder, path)));
    if (content === undefined) throw new Error(`${path} is not text in UTF-8 or UTF-16.`);
    return content.trim();
  }
  return new Map(
    paths.filter((path) => /\.md$/i.test(path)).map((path) => [path.slice(0, -3).toLowerCase(), textOf(path)]),
  );
}

function readOverrides(folder: string, builtIn: Map<string, string>): Map<string, string> {
  const refuse = (en: string, zh: string): Refusal =>
    new Refusal('invalid', text(`investigation.prompts: ${en}`, `investigation.prompts：${zh}`));
  let files: Map<string, string>;
  try {
    files = read(folder);
  } catch (error) {
    throw refuse(`${folder} cannot be read. ${errorMessage(error)}`, `无法读取 ${folder}。${errorMessage(error)}`);
  }
  const stray = [...files.keys()].find((name) => !builtIn.has(name) && !name.startsWith(HINTS) && name !== 'readme');
  const names = [...builtIn.keys()].join(', ');
  if (stray)
    throw refuse(
      `${stray}.md replaces no prompt. The names are ${names}.`,
      `${stray}.md 不对应任何提示词。可用的名称有：${names}。`,
    );
  return files;
}

/** The built-in prompts, each replaced by the file of the same name in `folder`. */
export function loadPrompts(folder: string | undefined): Prompts {
  const builtIn = read(BUILT_IN);
  const files = new Map([...builtIn, ...(folder === undefined ? [] : readOverrides(folder, builtIn))]);
  const joined = (names: string[]): string => names.flatMap((name) => files.get(name) || []).join('\n\n');
  return {
    system: (name, language) =>
      `${joined(['ground-rules', name])}\n\nWrite in ${LANGUAGE_NAMES[language]}, but never translate a quote or a name.`,
    hints: (teams) => joined([...teams, 'default'].map((team) => HINTS + team.toLowerCase())),
  };
}
