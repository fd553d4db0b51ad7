// What a model's diagnosis and its choice of the next change have in common.
import type { ClusterSource } from '@dod/cluster';
import { type Config, lineage } from '@dod/config';
import type { Models, Session } from '@dod/models';
import type { Redact } from '@dod/observations';
import { withTimeout } from '@dod/runtime';
import { withSpan } from '@dod/telemetry';
import type { Toolbox } from '@dod/tools';
import type { Caller } from '../calls.ts';
import { type Section, sectionOf } from '../fit.ts';
import type { Prompts } from '../prompts.ts';
import { HEADINGS } from '../words/to-model.ts';

/** The rest of the time is kept for the root-cause stage. */
const SHARE_FOR_EVIDENCE = 0.7;

export interface Setting {
  /** A new one, whose archive is empty. */
  toolbox: Toolbox;
  source: ClusterSource | undefined;
  team: string | null | undefined;
  incidentId?: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface Parts {
  config: Config;
  models: Models;
  redact: Redact;
}

/** When gathering must stop, and when the answer is due. */
export function timeLimits({ timeoutMs, signal }: Omit<Setting, 'source'>): Record<'gathering' | 'whole', AbortSignal> {
  const within = (share: number): AbortSignal => withTimeout(signal, Math.floor(timeoutMs * share));
  return { gathering: within(SHARE_FOR_EVIDENCE), whole: within(1) };
}

/** The hints of the team and of those above it. */
export function hintsFor({ teams }: Config, prompts: Prompts, team: Setting['team']): Section {
  const text = prompts.hints(lineage(teams, team).map(({ name }) => name));
  return { heading: HEADINGS.hints, text, trusted: true, weight: 3 };
}

export const gatheredBy = ({ made }: Caller): Section[] =>
  made.flatMap(({ observation }) => (observation.failed ? [] : sectionOf(observation)));

/** Opens the incident's budget, and traces the work under that name. */
export function inSession<T>(
  name: string,
  models: Models,
  incidentId: string | undefined,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const session = models.session({ kind: 'investigation', incidentId });
  return withSpan(name, { type: 'agent', incident: incidentId, session: session.id }, () => work(session));
}
