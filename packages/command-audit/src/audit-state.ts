import type { CommandAuditRules } from '@dod/config';
import type { ConcernCode } from './concerns.ts';

export interface AuditFinding {
  concern: ConcernCode;
  /** The part of the command. Without one, it is about the whole. */
  subject?: string | undefined;
  /** The advice from the configured rule that matched. */
  note?: string | undefined;
}

const MAX_DEPTH = 40;
const MAX_STEPS = 5000;

export class CommandTooComplexError extends Error {}

/** The state of one audit. `spend` and `nested` throw a `TooComplexError` once it has done too much work. */
export interface AuditState {
  rules: CommandAuditRules;
  findings: AuditFinding[];
  flag(concern: ConcernCode, subject?: string, note?: string): void;
  spend(steps: number): void;
  nested<T>(work: () => T): T;
}

export function createAuditState(rules: CommandAuditRules): AuditState {
  const findings: AuditFinding[] = [];
  let depth = 0;
  let spent = 0;

  function spend(steps: number): void {
    spent += steps;
    if (spent > MAX_STEPS || depth > MAX_DEPTH) throw new CommandTooComplexError();
  }

  return {
    rules,
    findings,
    spend,
    flag: (concern, subject, note) => void findings.push({ concern, subject, note }),
    nested(work) {
      depth += 1;
      spend(1);
      const result = work();
      depth -= 1;
      return result;
    },
  };
}
