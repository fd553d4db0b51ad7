// What a model's diagnosis and its choice of the next change have in common.
import type { ClusterSource } from '@dod/cluster';
import { type Config, listTeamAndAncestors } from '@dod/config';
import type { BudgetSession, ConfiguredModels } from '@dod/models';
import type { Redact } from '@dod/observations';
import { combineSignalWithTimeout } from '@dod/runtime';
import { withSpan } from '@dod/telemetry';
import type { Toolbox } from '@dod/tools';
import type { Prompts } from '../load-prompts.ts';
import { observationToSection, type PromptSection } from '../prompt-sections.ts';
import { PROMPT_SECTION_HEADINGS } from '../prompt-snippets.ts';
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
  models: ConfiguredModels;
  redact: Redact;
}

/** When gathering must stop, and when the answer is due. */
export function createDeadlineSignals(
  context: Omit<ReasonerContext, 'source'>,
): Record<'gathering' | 'whole', AbortSignal> {
  const { timeoutMs, signal } = context;
  const within = (share: number): AbortSignal => combineSignalWithTimeout(signal, Math.floor(timeoutMs * share));
  return { gathering: within(SHARE_FOR_EVIDENCE), whole: within(1) };
}

/** The hints of the team and of those above it. */
export function buildTeamHintsSection(
  { teams }: Config,
  prompts: Prompts,
  team: ReasonerContext['team'],
): PromptSection {
  const text = prompts.hints(listTeamAndAncestors(teams, team).map(({ name }) => name));
  return { heading: PROMPT_SECTION_HEADINGS.hints, text, trusted: true, weight: 3 };
}

export const listToolResultSections = ({ made }: ToolCaller): PromptSection[] =>
  made.flatMap(({ observation }) => (observation.failed ? [] : observationToSection(observation)));

/** Opens the incident's budget, and traces the work under that name. */
export function withBudgetSession<T>(
  name: string,
  models: ConfiguredModels,
  incidentId: string | undefined,
  work: (session: BudgetSession) => Promise<T>,
): Promise<T> {
  const session = models.session({ kind: 'investigation', incidentId });
  return withSpan(name, { type: 'agent', incident: incidentId, session: session.id }, () => work(session));
}
