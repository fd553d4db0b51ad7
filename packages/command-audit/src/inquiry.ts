import type { CommandRules } from '@dod/config';
import type { Concern } from './concerns.ts';

export interface Finding {
  concern: Concern;
  /** The part of the command. Without one, it is about the whole. */
  subject?: string | undefined;
  /** The words of a user's rule. */
  note?: string | undefined;
}

const MAX_DEPTH = 40;
const MAX_STEPS = 5000;

export class TooIntricate extends Error {}

/** One audit: its rules, what it has found, and the work that it may still do. */
export interface Inquiry {
  rules: CommandRules;
  findings: Finding[];
  flag(concern: Concern, subject?: string, note?: string): void;
  spend(steps: number): void;
  deeper<T>(work: () => T): T;
}

export function openInquiry(rules: CommandRules): Inquiry {
  const findings: Finding[] = [];
  let depth = 0;
  let spent = 0;

  function spend(steps: number): void {
    spent += steps;
    if (spent > MAX_STEPS || depth > MAX_DEPTH) throw new TooIntricate();
  }

  return {
    rules,
    findings,
    spend,
    flag: (concern, subject, note) => void findings.push({ concern, subject, note }),
    deeper(work) {
      depth += 1;
      spend(1);
      const result = work();
      depth -= 1;
      return result;
    },
  };
}
