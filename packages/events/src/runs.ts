// The messages about runs of procedures. A request that may hold a secret crosses the bus sealed.
import { plan, procedureSummary, procedureUse, runAnswer, runPreview } from '@dod/procedures';
import { principal } from '@dod/teams';
import * as z from 'zod';
import { broadcast, question, task } from './declare.ts';

const run = z.object({ runId: z.string() });
const asked = run.extend({ by: principal });
const sealed = z.object({ by: principal, sealed: z.string() });
const nothing = z.object({});

export const listProcedures = question('executor', 'procedures', 1, nothing, z.array(procedureSummary));
/** Of a sealed `RunRequest`. It calls no back end. */
export const previewRun = question('executor', 'preview-run', 1, sealed, runPreview);
/** Of a sealed `RunRequest`. The run waits for its parameters to be confirmed. */
export const createRun = question('executor', 'create-run', 1, sealed, run);
/** Of a sealed `ResumeRequest`. Answers with the checkpoint's own run if that is on record, or else with a new one. */
export const importCheckpoint = question('executor', 'import-checkpoint', 1, sealed, run);
/** Binds a procedure for an incident, and dry-runs its Kubernetes actions. */
export const previewProcedurePlan = question(
  'executor',
  'preview-sop',
  1,
  z.object({ cluster: z.string(), procedure: procedureUse }),
  plan.pick({ actions: true, previews: true, procedure: true }),
);
export const cancelRun = question('executor', 'cancel-run', 1, asked, nothing);

export const answerRun = question('safety-audit', 'answer-run', 1, asked.extend(runAnswer.shape), nothing);
/** Takes up a run that failed or was cancelled. One that is running or waiting is left as it is. */
export const resumeRun = question('safety-audit', 'resume-run', 1, asked, nothing);

/** safety-audit → executor: a confirmation is stored. The row is the authority; this only says when to look. */
export const runConfirmed = task('work', 'confirmed', 1, run);
/** A run has new events. */
export const runProgressed = broadcast('run', 1, run);
