// The evidence stage: a plan, then steps until the model is ready to report or meets a limit.
import { clip, type Language, type ModelWork } from '@dod/investigation';
import { ModelError, type Models } from '@dod/models';
import type { OfferedTool } from '@dod/tools';
import * as z from 'zod';
import { askFor, type Sitting } from '../ask.ts';
import { CALLS_AT_ONCE, type Call, type Caller } from '../calls.ts';
import type { Section } from '../fit.ts';
import type { Prompts } from '../prompts.ts';
import { MOST_IDLE, resultOf, runSubAgent } from '../sub-agent.ts';
import { HEADINGS, progress } from '../words/to-model.ts';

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

interface Step extends Pick<ModelWork['steps'][number], 'decision' | 'why'> {
  calls: Call[];
  /** What came of a deep query. */
  answer?: Section;
}

/** Filled in as the work goes, so that nothing is lost when a call fails. */
export interface Trail {
  plan: string[];
  steps: Step[];
}

interface Exploration extends Sitting {
  models: Models;
  prompts: Prompts;
  language: Language;
  caller: Caller;
  /** What is known at the start. */
  known: Section[];
  /** Hints and runbooks, which steer the plan. */
  guides: Section[];
  maxSteps: number;
}

type Stop = 'report' | 'steps' | 'circles' | 'budget';

function signatureOf({ name, description, inputSchema }: OfferedTool): string {
  const { properties = {}, required = [] } = inputSchema as z.core.JSONSchema.ObjectSchema;
  const parameters = Object.entries(properties).map(([key, schema]) => {
    const { enum: choices, description: note, type } = typeof schema === 'object' ? schema : {};
    const about = choices?.join('|') ?? [type === 'string' ? '' : type, note].filter(Boolean).join(', ');
    return `${key}${required.includes(key) ? '' : '?'}${about && `: ${about}`}`;
  });
  return `${name}(${parameters.join('; ')}) ${clip(description, LONGEST_SENTENCE)}`;
}

function historyOf(steps: Step[]): Section[] {
  const early = steps.length > COMPRESSION.after ? steps.slice(0, -COMPRESSION.recent) : [];
  const lines = early.flatMap(({ calls, answer }) => [
    ...calls.map(
      ({ label, observation }) => `${observation.id} ${label}: ${clip(observation.summary, COMPRESSION.line)}`,
    ),
    ...(answer ? [clip(answer.text, COMPRESSION.line)] : []),
  ]);
  return [
    { heading: HEADINGS.early, text: lines.join('\n'), weight: 2 },
    ...steps.slice(early.length).flatMap(({ calls, answer }, index) => {
      const sections = answer ? [answer] : calls.map(resultOf);
      return sections.map((one) => ({ ...one, weight: 1 + index }));
    }),
  ];
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text || '{}');
  } catch {
    // The toolbox tells the model what is wrong with it.
    return text;
  }
}

async function act(work: Exploration, chosen: z.infer<typeof decision>, step: Step, known: Section[]): Promise<void> {
  const { models, prompts, language, caller, session, signal } = work;
  if (chosen.decision === 'continue') {
    const wanted = (chosen.calls ?? []).slice(0, CALLS_AT_ONCE);
    step.calls = await Promise.all(
      wanted.map((one) => caller.call({ name: one.tool, args: parsed(one.args) }, signal)),
    );
    return;
  }
  const topic = clip(chosen.topic || chosen.why, LONGEST_SENTENCE);
  const before = caller.made.length;
  const { text } = await runSubAgent({
    model: models.power,
    purpose: 'deep_query',
    system: prompts.system('deep-query', language),
    sections: [...known, { heading: HEADINGS.question, text: topic, weight: 10 }],
    maxTurns: DEEP_QUERY_TURNS,
    caller,
    session,
    signal,
  }).finally(() => {
    step.calls = caller.made.slice(before);
  });
  step.answer = { heading: HEADINGS.answer(topic), text };
}

export async function explore(work: Exploration, trail: Trail): Promise<Stop> {
  const { models, prompts, language, caller, known, guides, maxSteps, session, signal } = work;
  const longestAnswer = models.power.contextTokens - models.power.roomAfter({ system: '', messages: [] });
  const keptForReport = session.tokensLeft / 3 + longestAnswer;
  const ask = <T>(purpose: string, schema: z.ZodType<T>, sections: Section[]): Promise<T> =>
    askFor(models.light, schema, { purpose, system: prompts.system(purpose, language), sections, session, signal });
  const tools = { heading: HEADINGS.tools, text: caller.tools.map(signatureOf).join('\n'), trusted: true, weight: 12 };

  const { checks } = await ask('plan', plan, [tools, ...known, ...guides]).catch((error: unknown) => {
    if (error instanceof ModelError && error.reason === 'invalid_output') return { checks: [] };
    throw error;
  });
  trail.plan = checks.slice(0, MOST_CHECKS).map((check) => clip(check, LONGEST_SENTENCE));
  const planned = { heading: HEADINGS.plan, text: trail.plan.join('\n'), weight: 2 };

  for (let idle = 0; idle < MOST_IDLE; ) {
    if (trail.steps.length === maxSteps) return 'steps';
    if (session.tokensLeft < keptForReport) return 'budget';
    const history = historyOf(trail.steps);
    const stepNumber = progress(trail.steps.length + 1, maxSteps);
    const where = { heading: HEADINGS.progress, text: stepNumber, trusted: true, weight: 10 };
    const chosen = await ask('step', decision, [tools, ...known, planned, ...history, where]);
    const step: Step = { decision: chosen.decision, why: clip(chosen.why, LONGEST_SENTENCE), calls: [] };
    trail.steps.push(step);
    if (chosen.decision === 'report') return 'report';
    await act(work, chosen, step, [...known, ...history]);
    idle = step.calls.every(({ repeated }) => repeated) ? idle + 1 : 0;
  }
  return 'circles';
}
