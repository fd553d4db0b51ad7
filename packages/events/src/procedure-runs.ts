// The messages about runs of procedures. A request that may hold a secret crosses the bus sealed.
import {
  confirmationAnswerSchema,
  planSchema,
  procedureCallSchema,
  procedureSummarySchema,
  runPreviewSchema,
  runRequestSchema,
} from '@dod/procedures';
import { principalSchema } from '@dod/teams';
import * as z from 'zod';
import { defineBroadcast, defineRequest, defineTask } from './define-bus-messages.ts';

const run = z.object({ runId: z.string() });
const byPrincipal = run.extend({ by: principalSchema });
const sealed = z.object({ by: principalSchema, sealed: z.string() });
const nothing = z.object({});

export const listProceduresRequest = defineRequest(
  'executor',
  'procedures',
  1,
  runRequestSchema.pick({ language: true }),
  z.array(procedureSummarySchema),
);
/** Previews an encrypted `RunRequest` without calling any back end. */
export const previewRunRequest = defineRequest('executor', 'preview-run', 1, sealed, runPreviewSchema);
/** Creates a run from an encrypted `RunRequest`. The run waits for its parameters to be confirmed. */
export const createRunRequest = defineRequest(
  'executor',
  'create-run',
  1,
  sealed.extend({
    unlessRepeated: z.boolean().optional().describe('Return an equal run that still waits to be confirmed'),
  }),
  run,
);
/** Takes an encrypted `ResumeRequest`, and returns the checkpoint's own run if that is stored, or else a new one. */
export const importRunCheckpointRequest = defineRequest('executor', 'import-checkpoint', 1, sealed, run);
/** Binds a procedure for an incident, and dry-runs its Kubernetes actions. */
export const previewProcedurePlanRequest = defineRequest(
  'executor',
  'preview-sop',
  1,
  z.object({ cluster: z.string(), procedure: procedureCallSchema }),
  planSchema.pick({ actions: true, previews: true, procedure: true }),
);
export const cancelRunRequest = defineRequest('executor', 'cancel-run', 1, byPrincipal, nothing);

export const answerRunConfirmationRequest = defineRequest(
  'safety-audit',
  'answer-run',
  1,
  byPrincipal.extend(confirmationAnswerSchema.shape),
  nothing,
);
/** Resumes a run that failed or was cancelled. One that is running or waiting is left as it is. */
export const resumeRunRequest = defineRequest('safety-audit', 'resume-run', 1, byPrincipal, nothing);

/** safety-audit → executor: a confirmation is stored. The row is the authority; this only says when to look. */
export const runConfirmedTask = defineTask('work', 'confirmed', 1, run);
/** A run has new events. */
export const runProgressedEvent = defineBroadcast('run', 1, run);
