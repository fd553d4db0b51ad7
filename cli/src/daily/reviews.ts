import type { Draft, FallBack, Tuning } from '@dod/console';
import { behind, print, table } from '../terminal.ts';
import { at, connect, type Options } from './client.ts';
import { readSavedText } from './saved-text.ts';
import { localTime } from './times.ts';

const NO_TEAM = '(no team)';

export async function listDrafts(options: Options & { all?: boolean }): Promise<void> {
  const page = await connect(options).all<Draft>('/drafts', { status: options.all ? undefined : 'pending' });
  const rows = page.items.map(({ id, kind, status, createdAt, title }) => [
    `${id}`,
    kind,
    status,
    localTime(createdAt),
    title,
  ]);
  print(options, page, () =>
    rows.length === 0
      ? [options.all ? 'No drafts.' : 'No draft waits for review.']
      : table([['ID', 'KIND', 'STATUS', 'WRITTEN', 'TITLE'], ...rows]),
  );
}

/** Only the text, so that it can be saved, corrected and approved. */
export async function showDraft(options: Options, id: string): Promise<void> {
  const draft = await connect(options).get<Draft>(at`/drafts/${id}`);
  print(options, draft, () => behind('', draft.text));
}

export function reviewDraft(
  act: 'approve' | 'reject',
): (options: Options & { file?: string; reason?: string }, id: string) => Promise<void> {
  return async (options, id) => {
    const { file, reason } = options;
    const text = file === undefined ? undefined : await readSavedText(file);
    const draft = await connect(options).post<Draft>(at`/drafts/${id}/${act}`, { text, reason });
    print(options, draft, () => [`Draft ${draft.id} is ${draft.status}.`]);
  };
}

export async function listTunings(options: Options): Promise<void> {
  const page = await connect(options).all<Tuning>('/tunings');
  const rows = page.items.map((one) => [
    `${one.id}`,
    localTime(one.createdAt),
    one.team ?? NO_TEAM,
    one.threshold,
    `${one.from} → ${one.to} (${one.to > one.from ? 'freer' : 'stricter'})`,
    `${one.wrongBefore} → ${one.wrongAfter} of ${one.samples}`,
    one.decidedBy ? `${one.status} by ${one.decidedBy}` : one.status,
  ]);
  const heading = ['ID', 'PROPOSED', 'TEAM', 'THRESHOLD', 'STEP', 'WRONG', 'STATUS'];
  print(options, page, () => (rows.length === 0 ? ['No threshold has been tuned.'] : table([heading, ...rows])));
}

export function decideTuning(act: 'approve' | 'reject' | 'revert'): (options: Options, id: string) => Promise<void> {
  return async (options, id) => {
    const one = await connect(options).post<Tuning>(at`/tunings/${id}/${act}`, {}, 'See them with: dod tuning');
    print(options, one, () => [`The step of ${one.threshold} from ${one.from} to ${one.to} is ${one.status}.`]);
  };
}

export async function listFallBacks(options: Options): Promise<void> {
  const page = await connect(options).all<FallBack>('/fall-backs');
  const rows = page.items.map(({ id, createdAt, team, liftedBy, reasons }) => [
    `${id}`,
    localTime(createdAt),
    team ?? NO_TEAM,
    liftedBy ? `lifted by ${liftedBy}` : 'in force',
    reasons.join(' '),
  ]);
  print(options, page, () =>
    rows.length === 0
      ? ['No team has fallen back to approve.']
      : table([['ID', 'SINCE', 'TEAM', 'STATUS', 'WHY'], ...rows]),
  );
}

export async function liftFallBack(options: Options, id: string): Promise<void> {
  const one = await connect(options).post<FallBack>(at`/fall-backs/${id}/lift`);
  print(options, one, () => [`Lifted. The configured autonomy holds again for ${one.team ?? NO_TEAM}.`]);
}
