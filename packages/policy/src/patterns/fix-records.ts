import type { FixProposal } from '@dod/procedures';

/** One run of a fix. It worked if its check passed and the incident did not come back. */
export interface FixAttempt {
  fix: FixProposal;
  worked: boolean;
}

export interface FixTrackRecord {
  /** The fix as it was last run. */
  fix: FixProposal;
  worked: number;
  failed: number;
  /** It failed its last two runs, or three of its last five. */
  keepsFailing: boolean;
}

/** Fixes of one fault are the same if they do the same things, whatever the revision or the amount. */
export function fixKey({ kind, actions, procedure }: FixProposal): string {
  return [procedure?.name ?? kind, ...actions.map(({ type }) => type)].join(' ');
}

/** Groups the attempts at one fault by fix. The attempts must be ordered latest first. */
export function summarizeFixAttempts(attempts: FixAttempt[]): Map<string, FixTrackRecord> {
  const runs = new Map<string, { fix: FixProposal; results: boolean[] }>();
  for (const { fix, worked } of attempts) {
    const entry = runs.get(fixKey(fix)) ?? { fix, results: [] };
    entry.results.push(worked);
    runs.set(fixKey(fix), entry);
  }
  return new Map(
    [...runs].map(([key, { fix, results }]) => {
      const failures = (last: number): number => results.slice(0, last).filter((worked) => !worked).length;
      const failed = failures(results.length);
      const keepsFailing = failures(2) === 2 || failures(5) >= 3;
      return [key, { fix, worked: results.length - failed, failed, keepsFailing }];
    }),
  );
}
