// The requests and responses of procedure runs, shared by the API, the bus and the CLI.
import { LANGUAGES } from '@dod/runtime';
import * as z from 'zod';
import { rollbackOptionFields } from '../pam-deploy-options.ts';

export const MAX_TARGET_HOSTS = 1000;

export const runValueSchema = z.union([z.string(), z.array(z.string())]);
export type RunValues = Record<string, z.infer<typeof runValueSchema>>;

const shortString = z.string().min(1).max(100);
const scalar = z.union([z.string().max(65_536), z.number(), z.boolean()]);

export const paramsInputSchema = z
  .record(shortString, z.union([scalar, z.array(scalar).max(MAX_TARGET_HOSTS), z.null()]))
  .describe('By name, in any letter case or style. Values only: a client resolves {env} and {file} references itself');
export type ParamsInput = z.infer<typeof paramsInputSchema>;

export const runRequestSchema = z.strictObject({
  procedure: shortString,
  intent: shortString.optional().describe("Default: the procedure's first"),
  strategy: shortString.optional().describe("Default: the procedure's first. `fake` rehearses, and touches nothing"),
  params: paramsInputSchema.default({}),
  language: z.enum(LANGUAGES).optional().describe('Of its questions and report. Default: as configured'),
});
export type RunRequest = z.infer<typeof runRequestSchema>;

export const runStatusSchema = z.enum([
  'running',
  'waiting',
  'succeeded',
  'verified',
  'failed',
  'lapsed',
  'undone',
  'cancelled',
]);
export type RunStatus = z.infer<typeof runStatusSchema>;

export const confirmationChoiceSchema = z.enum([
  'confirm',
  'cancel',
  'retry',
  'done',
  'rollback',
  'skip',
  'continue',
  'stop',
  'keep',
  'restart',
]);
export type ConfirmationChoice = z.infer<typeof confirmationChoiceSchema>;

/** The choices of each kind of confirmation. The first means yes, and the last means no. */
export const CONFIRMATION_CHOICES = {
  parameters: ['confirm', 'cancel'],
  changed_parameters: ['keep', 'restart', 'cancel'],
  strategy: ['confirm', 'cancel'],
  scope: ['confirm', 'cancel'],
  no_targets: ['retry', 'cancel'],
  step: ['confirm', 'cancel'],
  interrupted: ['retry', 'done', 'cancel'],
  rollback: ['rollback', 'skip'],
  continue: ['continue', 'stop'],
  failed_targets: ['retry', 'stop'],
} as const satisfies Record<string, ConfirmationChoice[]>;
export type ConfirmationKind = keyof typeof CONFIRMATION_CHOICES;

export const runConfirmationSchema = z.object({
  id: z.int().describe('Counts up within a run'),
  kind: z.enum(Object.keys(CONFIRMATION_CHOICES) as ConfirmationKind[]),
  text: z.string().describe('All that a person needs to decide, over several lines'),
  choices: z.array(confirmationChoiceSchema).describe('The first is the yes, and the last the no'),
  ip: z.string().optional().describe('The host that it is about'),
  stage: z.string().optional().describe('The step that failed, or was interrupted'),
  reason: z.string().optional(),
  ...rollbackOptionFields.confirmation,
});
export type RunConfirmation = z.infer<typeof runConfirmationSchema>;

export const confirmationAnswerSchema = z.strictObject({
  questionId: z.int().describe('An answer counts only for the question that was read'),
  choice: confirmationChoiceSchema,
  ...rollbackOptionFields.answer,
});
export type ConfirmationAnswer = z.infer<typeof confirmationAnswerSchema>;

export const runEventSchema = z.object({
  run_id: z.string(),
  level: z.enum(['INFO', 'WARN', 'ERROR']),
  type: z.enum([
    'FLOW_START',
    'FLOW_DONE',
    'FLOW_FAIL',
    'ACTION_START',
    'ACTION_DONE',
    'ACTION_FAIL',
    'WAIT',
    'IP_START',
    'IP_DONE',
    'IP_FAIL',
    'CONFIRMATION_REQUIRED',
    'REPORT',
  ]),
  stage: z.string(),
  ip: z.string().nullable(),
  message: z.string(),
  next_stage: z.string().nullable(),
  wait_sec: z.number().nullable(),
  data: z
    .record(z.string(), z.unknown())
    .describe("An action's values and `raw_output`; the `question`; or, last of all, the `report`"),
  created_at: z.string(),
});
export type RunEvent = z.infer<typeof runEventSchema>;

export const hostStatusSchema = z.enum(['PENDING', 'RUNNING', 'SUCCESS', 'FAILED', 'SKIPPED']);
export type HostStatus = z.infer<typeof hostStatusSchema>;

export const rollbackStatusSchema = z.enum([
  'ROLLBACK_NOT_RUN',
  'PENDING_AGENT_CONFIRMATION',
  'ROLLBACK_RUNNING',
  'ROLLBACK_SUCCESS',
  'ROLLBACK_FAILED',
  'ROLLBACK_REQUEST_FAILED',
  'ROLLBACK_VERIFY_FAILED',
  'ROLLBACK_SKIPPED',
]);
export type RollbackStatus = z.infer<typeof rollbackStatusSchema>;

const outcome = z.object({
  completedSteps: z.array(z.string()),
  currentStep: z.string().optional().describe('The step that has begun and has no outcome yet'),
  failedStage: z.string().optional(),
  failureReason: z.string().optional(),
  rawOutput: z.string().optional().describe('Of the step that failed, redacted'),
  rollbackStatus: rollbackStatusSchema,
  ...rollbackOptionFields.report,
  rollbackError: z.string().optional(),
  logFile: z.string().optional(),
  warnings: z.array(z.string()).describe('Failures of optional steps, such as a log download'),
});

const runSettings = z.object({
  procedure: z.string(),
  intent: z.string(),
  strategy: z.string(),
  params: z.record(z.string(), runValueSchema).describe('A secret shows only as "provided" or "not provided"'),
  actionBackends: z.record(z.string(), z.string()),
});

export const runReportSchema = runSettings.extend({
  runId: z.string(),
  status: runStatusSchema,
  reason: z.string().nullable(),
  resumed: z.boolean(),
  artifacts: z.record(z.string(), runValueSchema).describe('What the global steps produced, and the paths of files'),
  counts: z.object({
    online: z.int(),
    targets: z.int(),
    succeeded: z.int(),
    failed: z.int(),
    skipped: z.int(),
    pending: z.int(),
    rolledBack: z.int(),
  }),
  onlineIps: z.array(z.string()),
  global: outcome,
  hosts: z.array(outcome.extend({ ip: z.string(), status: hostStatusSchema })),
  nextSteps: z.array(z.string()).describe('What to do about a run that failed or was cancelled'),
  summary: z.string().describe('The outcome in a few sentences, written by code'),
  text: z.string().describe('The same, for a person'),
});
export type RunReport = z.infer<typeof runReportSchema>;

export const runPreviewSchema = runSettings.extend({
  steps: z.array(z.string()).describe('The global actions, in order'),
  targetSteps: z.array(z.string()).describe('The actions for each host, in order'),
  missing: z.array(z.string()).describe('Required parameters that were not given'),
  riskNotes: z.array(z.string()).describe('What to weigh before confirming, written by code'),
  resumesFrom: z
    .object({ step: z.string(), ip: z.string().optional() })
    .optional()
    .describe("The step from which an earlier run's checkpoint would be resumed"),
  text: z.string().describe('The same, for a person'),
});
export type RunPreview = z.infer<typeof runPreviewSchema>;

export const procedureSummarySchema = z.object({
  name: z.string(),
  description: z.string(),
  intents: z.array(z.string()),
  strategies: z.array(z.string()),
  parameters: z.array(
    z.object({
      name: z.string(),
      aliases: z.array(z.string()),
      description: z.string(),
      type: z.enum(['text', 'integer', 'seconds', 'boolean', 'list']),
      required: z.boolean(),
      secret: z.boolean(),
      hidden: z.boolean(),
      configured: z.boolean().describe('Whether the configuration gives its value'),
      default: runValueSchema.optional(),
    }),
  ),
  usage: z.string().describe('How to use it, for a person'),
});
export type ProcedureSummary = z.infer<typeof procedureSummarySchema>;
