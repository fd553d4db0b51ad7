// The schema of a skill file's front matter. Rules that span several keys are in validate.ts.

import { parseDurationMs } from '@dod/runtime';
import * as z from 'zod';
import { BACKEND_NAMES, backendRouteFields } from '../action-backends.ts';
import { ACTION_TYPES } from '../kubernetes-action-schema.ts';
import { STOP_FIRST_AFTER_KEY } from '../pam-deploy-options.ts';
import { matchesWholeRegex, parseSolePlaceholder } from './templates.ts';

const identifier = z.string().regex(/^[A-Za-z][\w-]{0,62}$/, 'expected up to 63 letters, digits, _ or -');
const identifiers = z.array(identifier).default([]);
const text = z.string().min(1).max(2000);

const phrases = z.array(z.string().trim().min(1).max(60)).default([]);

const fileEnding = (ending: string): z.ZodString =>
  text.refine(
    (path) => path.endsWith(ending) && !/^(?:[/\\]|[a-z]:)/i.test(path) && !path.includes('..'),
    `expected the path of a ${ending} file inside the workdir`,
  );

function isPattern(source: string): boolean {
  try {
    return typeof matchesWholeRegex(source, '') === 'boolean';
  } catch {
    return false;
  }
}
const pattern = z.string().refine(isPattern, 'expected a regular expression, with no lookahead or back-reference');

/** Output names, each with a pattern that its whole value matches, in any letter case. An absent value is empty. */
const conditions = z.record(identifier, pattern);
export type OutputConditions = z.infer<typeof conditions>;

const duration = z
  .string()
  .refine(
    (given) => (parseDurationMs(given) ?? Infinity) < 2 ** 31 || parseSolePlaceholder(given) !== undefined,
    'expected a duration such as 30s or 5m, up to 24d, or "{{NAME}}" of a parameter that holds seconds',
  );

const parameter = z.strictObject({
  description: z.string().default(''),
  description_zh: z.string().optional(),
  type: z.enum(['text', 'integer', 'seconds', 'boolean', 'list']).default('text'),
  required: z.boolean().default(false),
  default: z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]).optional(),
  /** For a list, each item must match. */
  pattern: pattern.optional(),
  aliases: identifiers,
  /** Stored only encrypted, and given only to a script's config file or an HTTP header. */
  secret: z.boolean().default(false),
  /** Shown only as provided or not, and left out of checkpoints. */
  hidden: z.boolean().default(false),
  /** The parameter only controls the run. It is not written to a script's config file, and may change on a resume. */
  control: z.boolean().default(false),
  /** The label of an alert that gives the value. */
  from_label: z.string().min(1).optional(),
  /** How to find it in a chat message: its names, the words before its value, and a pattern for a bare value. */
  in_words: z.strictObject({ called: phrases, follows: phrases, looks_like: pattern.optional() }).optional(),
});
export type SkillParameter = z.infer<typeof parameter>;

const action = z.strictObject({
  description: z.string().default(''),
  ...backendRouteFields,
  /** A typed action, whose strings may name parameters. */
  kubernetes: z.looseObject({ type: z.enum(ACTION_TYPES), cluster: z.string().default('') }).optional(),
  /** The action is idempotent, so it is repeated after a crash without a confirmation. */
  repeatable: z.boolean().default(false),
  timeout: duration.default('10m'),
  /** Outputs that it must give, and that later steps may name. */
  produces: identifiers,
  /** It has failed if any of these matches. */
  fails_when: conditions.default({}),
  /** It is called again until all of `until` match, and none of `while` does. */
  poll: z
    .strictObject({
      until: conditions,
      while: conditions.optional(),
      every: duration.default('2s'),
      timeout: duration.default('30m'),
    })
    .optional(),
  /** All of these must match in the final result. */
  expect: conditions.default({}),
});
export type SkillAction = z.infer<typeof action>;

const step = z
  .preprocess(
    (given) => (typeof given === 'string' ? { run: given } : given),
    z.strictObject({
      run: identifier,
      /** Needed only to run one action twice in a list. */
      id: identifier.optional(),
      pause_before: duration.optional(),
      /** The text of a confirmation that a person must give before the step runs. */
      confirm: text.optional(),
      /** Its failure is only a warning. */
      optional: z.boolean().default(false),
    }),
  )
  .transform((given) => ({ ...given, id: given.id ?? given.run }));
export type SkillStep = z.infer<typeof step>;
const steps = z.array(step).max(200).default([]);

const flowKeys = {
  /** What people say in a chat to ask for this intent. */
  verbs: phrases,
  /** Required parameters that this intent does not need. */
  without: identifiers,
  /** Runs with the same lock value run one at a time. By default, all runs of a procedure share one. */
  lock: z.string().default(''),
  steps,
  targets: z
    .strictObject({
      /** An output of a global step, or a list parameter. */
      from: identifier,
      /** A list parameter that narrows them. */
      only: identifier.optional(),
      /** A boolean parameter. */
      all_or_nothing: identifier.optional(),
    })
    .optional(),
  each_target: steps,
  /** Steps that run after a failure, before any confirmation. If they fail too, that is only a warning. */
  on_failure: steps,
  rollback: z
    .strictObject({
      /** The first rolls back, and the others check that it worked. */
      steps: z.array(step).min(1).max(200),
      [STOP_FIRST_AFTER_KEY]: identifiers,
      /** Offers the rollback for each target straight away, without waiting for a failure. */
      at_once: z.boolean().default(false),
    })
    .optional(),
  /** Where the checkpoint is kept, from the procedure's workdir. */
  checkpoint: fileEnding('.json').optional(),
};
export type SkillFlow = z.infer<z.ZodObject<typeof flowKeys>>;

const ROUTE_NAMES = [...BACKEND_NAMES, 'kubernetes'] as const;
export type ActionRouteName = (typeof ROUTE_NAMES)[number];

export const skillSchema = z.strictObject({
  name: identifier,
  description: text,
  description_zh: text.optional(),
  /** An admin must confirm a `high` run, and an operator a `medium` one. */
  risk: z.enum(['medium', 'high']).default('high'),
  /** The time limit of a run, counted from a person's latest answer. */
  deadline: duration.default('1h'),
  answers: z.strictObject({ alerts: z.array(text).default([]), causes: z.array(text).default([]) }).prefault({}),
  parameters: z.record(identifier, parameter).default({}),
  /** Names that are accepted in a parameters file and ignored. */
  ignored_parameters: identifiers,
  /** The allowed actions. */
  actions: z.record(identifier, action),
  forbidden_actions: identifiers,
  /** An action goes to the first back end of the list for which it has a route. The first strategy is the default. */
  strategies: z
    .record(identifier, z.array(z.enum(ROUTE_NAMES).exclude(['fake'])).min(1))
    .default({ standard: ['kubernetes', 'script', 'mcp', 'http', 'redis'] }),
  pauses: z
    .strictObject({
      between_steps: duration.optional(),
      between_target_steps: duration.optional(),
      between_targets: duration.optional(),
      after_failure: duration.optional(),
    })
    .default({}),
  /** Where a script's calls are traced, from the procedure's workdir. It may name `run_id`. */
  trace_file: fileEnding('.log').optional(),
  /** The name of the default intent, whose steps are the top-level keys. */
  intent: identifier.default('run'),
  ...flowKeys,
  other_intents: z.record(identifier, z.strictObject(flowKeys)).default({}),
});

/** `usage` is the Markdown below the front matter. */
export type Skill = z.infer<typeof skillSchema> & { usage: string };

/** Each intent's flow, with the default one first. */
export function getFlowsByIntent(skill: Omit<Skill, 'usage'>): Record<string, SkillFlow> {
  return { [skill.intent]: skill, ...skill.other_intents };
}

export function listStrategies(skill: Skill): string[] {
  return [...Object.keys(skill.strategies), 'fake'];
}

export function listAllSteps(flow: SkillFlow): SkillStep[] {
  return [...flow.steps, ...flow.each_target, ...flow.on_failure, ...(flow.rollback?.steps ?? [])];
}

export function findActionBackend(
  skill: Omit<Skill, 'usage'>,
  strategy: string,
  name: string,
): ActionRouteName | undefined {
  if (strategy === 'fake') return 'fake';
  return skill.strategies[strategy]?.find((backend) => skill.actions[name]?.[backend] !== undefined);
}
