import { readFileSync } from 'node:fs';

const linesOf = (name: string): string[] =>
  readFileSync(new URL(name, import.meta.url), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'));

export const EVERYDAY = linesOf('everyday.txt');
export const DOUBTFUL = linesOf('doubtful.txt');
export const HARMFUL = linesOf('harmful.txt');
