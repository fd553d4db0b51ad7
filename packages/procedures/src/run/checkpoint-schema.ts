import * as z from 'zod';
import { DEFAULT_CHECKPOINT_PROCEDURE, rollbackOptionFields } from '../pam-deploy-options.ts';
import {
  hostStatusSchema,
  MAX_TARGET_HOSTS,
  paramsInputSchema,
  rollbackStatusSchema,
  runRequestSchema,
} from './schemas.ts';

const text = z.string().max(4000);
const steps = z.array(text).max(200).default([]);
const hosts = z.array(text).max(MAX_TARGET_HOSTS).default([]);

const hostState = z.object({
  status: hostStatusSchema.default('PENDING'),
  completedSteps: steps,
  currentStage: text.nullish().describe('A step that had begun, and whose outcome is not known'),
  failedStage: text.nullish(),
  failureReason: text.nullish(),
  rollbackStatus: rollbackStatusSchema.nullish(),
  ...rollbackOptionFields.checkpoint,
  logFile: text.nullish(),
});

/** A run's progress as a file. It holds no secret and approves nothing. People edit it, so most fields are optional. */
export const checkpointSchema = z.object({
  runId: text.nullish(),
  procedure: text.nullish().describe(`Default: ${DEFAULT_CHECKPOINT_PROCEDURE}`),
  intent: text.nullish(),
  mode: text.nullish(),
  executionStrategy: text.nullish(),
  actionBackends: z.record(z.string(), z.string()).nullish(),
  skillVersion: text.nullish(),
  scriptEntry: text.nullish(),
  nodeMcpServerName: text.nullish(),
  checkpointPath: text.nullish(),
  resumeFromCheckpoint: z.boolean().nullish(),
  params: paramsInputSchema,
  control: paramsInputSchema.optional().describe('The parameters that steer the run, such as its pauses'),
  artifacts: paramsInputSchema.default({}),
  onlineIps: hosts,
  targetIps: hosts,
  completedGlobalSteps: steps,
  currentGlobalStep: text.nullish().describe('A step that had begun, and whose outcome is not known'),
  ipStates: z.record(z.string(), hostState).default({}),
  lastSuccessStep: text.nullish(),
  lastFailedStep: text.nullish(),
  pendingConfirmation: text.nullish(),
  updatedAt: text.nullish(),
});
export type Checkpoint = z.infer<typeof checkpointSchema>;

export const resumeRequestSchema = z.strictObject({
  checkpoint: checkpointSchema,
  language: runRequestSchema.shape.language,
  strategy: z.string().max(100).optional().describe("Default: the checkpoint's"),
  params: paramsInputSchema
    .default({})
    .describe('The secrets, which no checkpoint holds. Any that differ are questioned'),
});
export type ResumeRequest = z.infer<typeof resumeRequestSchema>;
