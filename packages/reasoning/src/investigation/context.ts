// What a model's diagnosis and its choice of the next change have in common.
import type { ClusterSource } from '@dod/cluster';
import { type Config, listTeamAndAncestors } from '@dod/config';
import type { BudgetSession, Models } from '@dod/models';
import type { Redact } from '@dod/observations';
import { withTimeout } from '@dod/runtime';
import { withSpan } from '@dod/telemetry';
import type { Toolbox } from '@dod/tools';
import { observationToSection, type PromptSection } from '../prompt-sections.ts';
import { HEADINGS } from '../prompt-text.ts';
import type { Prompts } from '../prompts.ts';
import type { ToolCaller } from '../tool-caller.ts';

/** The rest of the time is kept for the root-cause stage. */
const SHARE_FOR_EVIDENCE = 0.7;

export interface ReasonerContext {
  /** A new one, whose archive is empty. */
  toolbox: Toolbox;
  source: ClusterSource | undefined;
  team: string | null | undefined;
  incidentId?: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface ReasonerDependencies {
  config: Config;
  models: Models;
  redact: Redact;
}

/** When gathering must stop, and when the answer is due. */
export function createDeadlines(context: Omit<ReasonerContext, 'source'>): Record<'gathering' | 'whole', AbortSignal> {
  const { timeoutMs, signal } = context;
  const within = (share: number): AbortSignal => withTimeout(signal, Math.floor(timeoutMs * share));
  return { gathering: within(SHARE_FOR_EVIDENCE), whole: within(1) };
}

/** The hints of the team and of those above it. */
export function buildHintsSection({ teams }: Config, prompts: Prompts, team: ReasonerContext['team']): PromptSection {
  const text = prompts.hints(listTeamAndAncestors(teams, team).map(({ name }) => name));
  return { heading: HEADINGS.hints, text, trusted: true, weight: 3 };
}

export const listResultSections = ({ made }: ToolCaller): PromptSection[] =>
  made.flatMap(({ observation }) => (observation.failed ? [] : observationToSection(observation)));

/** Opens the incident's budget, and traces the work under that name. */
export function withBudgetSession<T>(
  name: string,
  models: Models,
  incidentId: string | undefined,
  work: (session: BudgetSession) => Promise<T>,
): Promise<T> {
  const session = models.session({ kind: 'investigation', incidentId });
  return withSpan(name, { type: 'agent', incident: incidentId, session: session.id }, () => work(session));
}
