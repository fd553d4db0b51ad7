// Asking for a run of a procedure, and steering it.
import {
  answerRun,
  cancelRun,
  createRun,
  importCheckpoint,
  listProcedures,
  previewRun,
  resumeRun,
  said,
  speak,
  spoken,
} from '@dod/events';
import {
  procedureSummary,
  resumeRequest,
  rollbackOptionFields,
  runAnswer,
  runPreview,
  runRequest,
} from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import * as z from 'zod';
import { route } from '../http/route.ts';
import { run } from '../shapes/run.ts';
import { byId } from '../shapes/values.ts';
import { requireRun } from './runs.ts';

const steering = { method: 'post', role: 'operator', params: byId, result: run } as const;

/** Covers a model's help, and the executor's answer after it. */
const DIALOGUE_TIMEOUT_MS = 28_000;

export const procedureRoutes = [
  route(
    {
      method: 'post',
      path: '/dialogue',
      name: 'speak',
      summary: 'Ask for a run in words. It confirms nothing: a new run waits at its first question',
      role: 'viewer',
      body: spoken,
      result: said,
    },
    ({ body }, { bus, vault, by }) => bus.ask(speak, { by, sealed: vault.seal(body) }, DIALOGUE_TIMEOUT_MS),
  ),
  route(
    {
      method: 'get',
      path: '/procedures',
      name: 'listProcedures',
      summary: 'The procedures that can be run, with their parameters and usage',
      role: 'viewer',
      result: z.object({ items: z.array(procedureSummary) }),
    },
    async (_input, { bus }) => ({ items: await bus.ask(listProcedures, {}) }),
  ),
  route(
    {
      method: 'post',
      path: '/runs/preview',
      name: 'previewRun',
      summary: 'What a run would do. Nothing is called or stored',
      role: 'viewer',
      body: runRequest,
      result: runPreview,
    },
    ({ body }, { bus, vault, by }) => bus.ask(previewRun, { by, sealed: vault.seal(body) }),
  ),
  route(
    {
      method: 'post',
      path: '/runs',
      name: 'createRun',
      summary: 'Make a run of a procedure. It waits until its parameters are confirmed',
      role: 'operator',
      body: runRequest,
      result: run,
      status: 201,
    },
    async ({ body }, { bus, vault, store, by }) => {
      const { runId } = await bus.ask(createRun, { by, sealed: vault.seal(body) });
      return requireRun(store, runId);
    },
  ),
  route(
    {
      method: 'post',
      path: '/runs/resume',
      name: 'resumeCheckpoint',
      summary: 'Resume from a checkpoint: its own run if that is on record and unchanged, or else a new one',
      role: 'operator',
      body: resumeRequest,
      result: run,
    },
    async ({ body }, { bus, vault, store, by }) => {
      const { runId } = await bus.ask(importCheckpoint, { by, sealed: vault.seal(body) });
      await bus.ask(resumeRun, { runId, by });
      return requireRun(store, runId);
    },
  ),
  route(
    {
      ...steering,
      path: '/runs/:id/confirm',
      name: 'answerRun',
      summary: "Answer a run's question, of any kind",
      body: runAnswer,
    },
    async ({ params: { id }, body }, { bus, store, by }) => {
      await bus.ask(answerRun, { runId: id, by, ...body });
      return requireRun(store, id);
    },
  ),
  route(
    {
      ...steering,
      path: '/runs/:id/rollback/confirm',
      name: 'answerRollback',
      summary: 'Say yes or no to the rollback of one host',
      body: z.strictObject({ ip: z.string().optional(), approve: z.boolean(), ...rollbackOptionFields.answer }),
    },
    async ({ params: { id }, body: { ip, approve, ...options } }, { bus, store, by }) => {
      const { question } = await requireRun(store, id);
      if (question?.kind !== 'rollback') throw new Refusal('conflict', `${id} is not asking about a rollback.`);
      if (question.ip !== ip) throw new Refusal('conflict', `${id} asks about ${question.ip}. Give that as the ip.`);
      const choice = approve ? 'rollback' : 'skip';
      await bus.ask(answerRun, { runId: id, by, questionId: question.id, choice, ...options });
      return requireRun(store, id);
    },
  ),
  route(
    { ...steering, path: '/runs/:id/resume', name: 'resumeRun', summary: 'Take up a run that failed or was cancelled' },
    async ({ params: { id } }, { bus, store, by }) => {
      await bus.ask(resumeRun, { runId: id, by });
      return requireRun(store, id);
    },
  ),
  route(
    { ...steering, path: '/runs/:id/cancel', name: 'cancelRun', summary: 'Stop a run at its next safe point' },
    async ({ params: { id } }, { bus, store, by }) => {
      await bus.ask(cancelRun, { runId: id, by });
      return requireRun(store, id);
    },
  ),
];
