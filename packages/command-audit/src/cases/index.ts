import { readFileSync } from 'node:fs';

const readCases = (name: string): string[] =>
  readFileSync(new URL(name, import.meta.url), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'));

export const EVERYDAY_COMMANDS = readCases('everyday.txt');
export const DOUBTFUL_COMMANDS = readCases('doubtful.txt');
export const HARMFUL_COMMANDS = readCases('harmful.txt');
