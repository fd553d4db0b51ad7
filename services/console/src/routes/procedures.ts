// Routes that start, confirm, resume and cancel runs of procedures.

import {
  answerRunConfirmationRequest,
  cancelRunRequest,
  continueRunDialogueRequest,
  createRunRequest,
  importRunCheckpointRequest,
  listProceduresRequest,
  previewRunRequest,
  resumeRunRequest,
  runDialogueInputSchema,
  runDialogueReplySchema,
} from '@dod/events';
import {
  confirmationAnswerSchema,
  procedureSummarySchema,
  resumeRequestSchema,
  rollbackOptionFields,
  runPreviewSchema,
  runRequestSchema,
} from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import * as z from 'zod';
import { getAnswerLanguage } from '../http/answer-language.ts';
import { defineRoute } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import { idParamsSchema } from '../schemas/common.ts';
import { runSchema } from '../schemas/run.ts';
import { requireRun } from './runs.ts';

const runControl = { role: 'operator', params: idParamsSchema, result: runSchema } as const;

/** Covers a model's help, and the executor's answer after it. */
const DIALOGUE_TIMEOUT_MS = 28_000;

export const procedureRoutes = [
  defineRoute('post', '/dialogue', {
    name: 'speak',
    summary: 'Ask for a run in words. It confirms nothing: a new run waits at its first question',
    role: 'viewer',
    body: runDialogueInputSchema,
    result: runDialogueReplySchema,
    handle: ({ body }, { bus, vault, by }) =>
      bus.ask(continueRunDialogueRequest, { by, sealed: vault.encrypt(body) }, DIALOGUE_TIMEOUT_MS),
  }),
  defineRoute('get', '/procedures', {
    name: 'listProcedures',
    summary: 'The procedures that can be run, with their parameters and usage',
    role: 'viewer',
    result: z.object({ items: z.array(procedureSummarySchema) }),
    handle: async (_input, { bus, request }) => ({
      items: await bus.ask(listProceduresRequest, { language: getAnswerLanguage(request) }),
    }),
  }),
  defineRoute('post', '/runs/preview', {
    name: 'previewRun',
    summary: 'What a run would do. Nothing is called or stored',
    role: 'viewer',
    body: runRequestSchema,
    result: runPreviewSchema,
    handle: ({ body }, { bus, vault, by }) => bus.ask(previewRunRequest, { by, sealed: vault.encrypt(body) }),
  }),
  defineRoute('post', '/runs', {
    name: 'createRun',
    action: 'run.request',
    summary: 'Make a run of a procedure. It waits until its parameters are confirmed',
    role: 'operator',
    body: runRequestSchema,
    result: runSchema,
    status: 201,
    async handle({ body }, { bus, vault, store, by }) {
      const { runId } = await bus.ask(createRunRequest, { by, sealed: vault.encrypt(body), unlessRepeated: true });
      return requireRun(store, runId);
    },
  }),
  defineRoute('post', '/runs/resume', {
    name: 'resumeCheckpoint',
    action: 'run.request',
    summary: 'Resume from a checkpoint: its own run if that is on record and unchanged, or else a new one',
    role: 'operator',
    body: resumeRequestSchema,
    result: runSchema,
    async handle({ body }, { bus, vault, store, by }) {
      const { runId } = await bus.ask(importRunCheckpointRequest, { by, sealed: vault.encrypt(body) });
      await bus.ask(resumeRunRequest, { runId, by });
      return requireRun(store, runId);
    },
  }),
  defineRoute('post', '/runs/:id/confirm', {
    ...runControl,
    name: 'answerRun',
    action: 'run.confirm',
    summary: "Answer a run's question, of any kind",
    body: confirmationAnswerSchema,
    async handle({ params: { id }, body }, { bus, store, by }) {
      await bus.ask(answerRunConfirmationRequest, { runId: id, by, ...body });
      return requireRun(store, id);
    },
  }),
  defineRoute('post', '/runs/:id/rollback/confirm', {
    ...runControl,
    name: 'answerRollback',
    action: 'run.confirm',
    summary: 'Say yes or no to the rollback of one host',
    body: z.strictObject({ ip: z.string().optional(), approve: z.boolean(), ...rollbackOptionFields.answer }),
    async handle({ params: { id }, body: { ip, approve, ...options } }, { bus, store, by }) {
      const { question } = await requireRun(store, id);
      if (question?.kind !== 'rollback') throw new Refusal('conflict', refusalMessages.noRollbackPending(id));
      if (question.ip !== ip) throw new Refusal('conflict', refusalMessages.wrongRollbackHost(id, question.ip));
      const choice = approve ? 'rollback' : 'skip';
      await bus.ask(answerRunConfirmationRequest, { runId: id, by, questionId: question.id, choice, ...options });
      return requireRun(store, id);
    },
  }),
  defineRoute('post', '/runs/:id/resume', {
    ...runControl,
    name: 'resumeRun',
    action: 'run.reopen',
    summary: 'Take up a run that failed or was cancelled',
    async handle({ params: { id } }, { bus, store, by }) {
      await bus.ask(resumeRunRequest, { runId: id, by });
      return requireRun(store, id);
    },
  }),
  defineRoute('post', '/runs/:id/cancel', {
    ...runControl,
    name: 'cancelRun',
    action: 'run.cancel',
    summary: 'Stop a run at its next safe point',
    async handle({ params: { id } }, { bus, store, by }) {
      await bus.ask(cancelRunRequest, { runId: id, by });
      return requireRun(store, id);
    },
  }),
];
