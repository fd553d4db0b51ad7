import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import type { Command } from 'commander';
import { chooseLanguage } from './choose-language.ts';
import { getOwnLanguage } from './language.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-language-'));
const file = join(folder, 'dod.yaml');
writeFileSync(file, '\ufefflanguage: "ZH-cn" # 中文\r\nteams: [\r\n');
afterAll(() => rmSync(folder, { recursive: true }));

function choose(line: string, env = {}): string {
  chooseLanguage(['--data-dir', folder, ...line.split(' ')], env);
  return getOwnLanguage();
}

it.each([
  ['incidents', {}, 'en'],
  ['incidents', { DOD_LANGUAGE: 'zh_CN.UTF-8' }, 'zh-CN'],
  ['incidents --language=en', { DOD_LANGUAGE: 'zh' }, 'en'],
  ['incidents --json', { DOD_LANGUAGE: 'zh' }, 'en'],
  ['doctor', { DOD_CONFIG: file }, 'zh-CN'],
  ['doctor', { DOD_CONFIG: file, DOD_LANGUAGE: 'en' }, 'en'],
  ['doctor --config absent', {}, 'en'],
  ['up --demo', { DOD_CONFIG: file }, 'en'],
  ['audit -- ls --language zh', {}, 'en'],
])('chooses for dod %s', (line, env, language) => expect(choose(line, env)).toBe(language));

it('refuses a language that it lacks', () => expect(() => choose('--language fr')).toThrow('en or zh-CN'));

it('has Chinese help for every command, argument and option', async () => {
  choose('--language zh-CN');
  const { createProgram } = await import('./program.ts');
  const listCommands = (command: Command): Command[] => [command, ...command.commands.flatMap(listCommands)];
  const commands = listCommands(createProgram('0'));
  const described = commands.flatMap((one) => [
    one.description(),
    ...[...one.registeredArguments, ...one.options].flatMap(({ description }) => description || []),
  ]);
  expect(described.filter((one) => !/\p{Script=Han}/u.test(one))).toEqual(['output the version number']);
  for (const command of commands)
    expect(command.helpInformation()).not.toMatch(
      /Usage:|Options:|Commands:|Arguments:|default:|display help|output the/,
    );
});
