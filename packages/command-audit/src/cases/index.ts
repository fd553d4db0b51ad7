import { readFileSync } from 'node:fs';

const readCases = (name: string): string[] =>
  readFileSync(new URL(name, import.meta.url), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'));

export const EVERYDAY_COMMAND_CASES = readCases('everyday.txt');
export const DOUBTFUL_COMMAND_CASES = readCases('doubtful.txt');
export const HARMFUL_COMMAND_CASES = readCases('harmful.txt');
