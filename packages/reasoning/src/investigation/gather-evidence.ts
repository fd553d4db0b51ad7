// The evidence stage: a plan, then steps until the model is ready to report or meets a limit.

import { type ModelActivity, truncateEnd } from '@dod/investigation';
import { type ConfiguredModels, ModelError } from '@dod/models';
import { type Language } from '@dod/runtime';
import type { OfferedTool } from '@dod/tools';
import * as z from 'zod';
import { askStructured, type ModelCallBudgetContext } from '../ask-model.ts';
import type { Prompts } from '../load-prompts.ts';
import type { PromptSection } from '../prompt-sections.ts';
import { PROMPT_SECTION_HEADINGS, stepCountNote } from '../prompt-snippets.ts';
import { MAX_REPEATED_CALL_TURNS, runSubAgent, toolCallToSection } from '../sub-agent.ts';
import { type CompletedToolCall, MAX_PARALLEL_TOOL_CALLS, type ToolCaller } from '../tool-caller.ts';

const MOST_CHECKS = 5;
const DEEP_QUERY_TURNS = 6;
const LONGEST_SENTENCE = 300;
/** Past `after` steps, all but the `recent` last are cut to a line for each call. */
const COMPRESSION = { after: 4, recent: 3, line: 200 };

const plan = z.object({ checks: z.array(z.string()) });

/** A schema that providers can enforce has no free-form object, so arguments travel as text. An object is taken too. */
const args = z.preprocess((given) => (typeof given === 'string' ? given : JSON.stringify(given ?? {})), z.string());

const decision = z.object({
  why: z.string().default(''),
  decision: z.enum(['continue', 'deep_query', 'report']),
  calls: z.array(z.object({ tool: z.string(), args })).nullish(),
  topic: z.string().nullish(),
});

interface Step extends Pick<ModelActivity['steps'][number], 'decision' | 'why'> {
  calls: CompletedToolCall[];
  /** What came of a deep query. */
  answer?: PromptSection;
}

/** Filled in as the work goes, so that nothing is lost when a call fails. */
export interface EvidenceGatheringLog {
  plan: string[];
  steps: Step[];
}

interface GatheringOptions extends ModelCallBudgetContext {
  models: ConfiguredModels;
  prompts: Prompts;
  language: Language;
  caller: ToolCaller;
  /** What is known at the start. */
  known: PromptSection[];
  /** Hints and runbooks, which steer the plan. */
  guides: PromptSection[];
  maxSteps: number;
}

type StopReason = 'report' | 'steps' | 'circles' | 'budget';

function formatSignature({ name, description, inputSchema }: OfferedTool): string {
  const { properties = {}, required = [] } = inputSchema as z.core.JSONSchema.ObjectSchema;
  const parameters = Object.entries(properties).map(([key, schema]) => {
    const { enum: choices, description: note, type } = typeof schema === 'object' ? schema : {};
    const about = choices?.join('|') ?? [type === 'string' ? '' : type, note].filter(Boolean).join(', ');
    return `${key}${required.includes(key) ? '' : '?'}${about && `: ${about}`}`;
  });
  return `${name}(${parameters.join('; ')}) ${truncateEnd(description, LONGEST_SENTENCE)}`;
}

function buildHistory(steps: Step[]): PromptSection[] {
  const early = steps.length > COMPRESSION.after ? steps.slice(0, -COMPRESSION.recent) : [];
  const lines = early.flatMap(({ calls, answer }) => [
    ...calls.map(
      ({ label, observation }) => `${observation.id} ${label}: ${truncateEnd(observation.summary, COMPRESSION.line)}`,
    ),
    ...(answer ? [truncateEnd(answer.text, COMPRESSION.line)] : []),
  ]);
  return [
    { heading: PROMPT_SECTION_HEADINGS.early, text: lines.join('\n'), weight: 2 },
    ...steps.slice(early.length).flatMap(({ calls, answer }, index) => {
      const sections = answer ? [answer] : calls.map(toolCallToSection);
      return sections.map((one) => ({ ...one, weight: 1 + index }));
    }),
  ];
}

function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text || '{}');
  } catch {
    // The toolbox tells the model what is wrong with it.
    return text;
  }
}

async function runStep(
  work: GatheringOptions,
  chosen: z.infer<typeof decision>,
  step: Step,
  known: PromptSection[],
): Promise<void> {
  const { models, prompts, language, caller, session, signal } = work;
  if (chosen.decision === 'continue') {
    const wanted = (chosen.calls ?? []).slice(0, MAX_PARALLEL_TOOL_CALLS);
    step.calls = await Promise.all(
      wanted.map((one) => caller.call({ name: one.tool, args: parseArguments(one.args) }, signal)),
    );
    return;
  }
  const topic = truncateEnd(chosen.topic || chosen.why, LONGEST_SENTENCE);
  const before = caller.made.length;
  const { text } = await runSubAgent({
    model: models.power,
    purpose: 'deep_query',
    system: prompts.system('deep-query', language),
    sections: [...known, { heading: PROMPT_SECTION_HEADINGS.question, text: topic, weight: 10 }],
    maxTurns: DEEP_QUERY_TURNS,
    caller,
    session,
    signal,
  }).finally(() => {
    step.calls = caller.made.slice(before);
  });
  step.answer = { heading: PROMPT_SECTION_HEADINGS.answer(topic), text };
}

export async function gatherEvidence(work: GatheringOptions, log: EvidenceGatheringLog): Promise<StopReason> {
  const { models, prompts, language, caller, known, guides, maxSteps, session, signal } = work;
  const longestAnswer = models.power.contextTokens - models.power.roomAfter({ system: '', messages: [] });
  const keptForReport = session.tokensLeft / 3 + longestAnswer;
  const ask = <T>(purpose: string, schema: z.ZodType<T>, sections: PromptSection[]): Promise<T> => {
    const system = prompts.system(purpose, language);
    return askStructured(models.light, schema, { purpose, system, sections, session, signal });
  };
  const signatures = caller.tools.map(formatSignature).join('\n');
  const tools = { heading: PROMPT_SECTION_HEADINGS.tools, text: signatures, trusted: true, weight: 12 };

  const { checks } = await ask('plan', plan, [tools, ...known, ...guides]).catch((error: unknown) => {
    if (error instanceof ModelError && error.reason === 'invalid_output') return { checks: [] };
    throw error;
  });
  log.plan = checks.slice(0, MOST_CHECKS).map((check) => truncateEnd(check, LONGEST_SENTENCE));
  const planned = { heading: PROMPT_SECTION_HEADINGS.plan, text: log.plan.join('\n'), weight: 2 };

  for (let idle = 0; idle < MAX_REPEATED_CALL_TURNS; ) {
    if (log.steps.length === maxSteps) return 'steps';
    if (session.tokensLeft < keptForReport) return 'budget';
    const history = buildHistory(log.steps);
    const stepNumber = stepCountNote(log.steps.length + 1, maxSteps);
    const where = { heading: PROMPT_SECTION_HEADINGS.progress, text: stepNumber, trusted: true, weight: 10 };
    const chosen = await ask('step', decision, [tools, ...known, planned, ...history, where]);
    const step: Step = { decision: chosen.decision, why: truncateEnd(chosen.why, LONGEST_SENTENCE), calls: [] };
    log.steps.push(step);
    if (chosen.decision === 'report') return 'report';
    await runStep(work, chosen, step, [...known, ...history]);
    idle = step.calls.every(({ repeated }) => repeated) ? idle + 1 : 0;
  }
  return 'circles';
}
