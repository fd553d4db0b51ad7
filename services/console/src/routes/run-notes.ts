// A model's notes on a run. They have routes of their own, so that no run, preview or report waits for a model.
import { previewRunRequest, writeRunNotesRequest } from '@dod/events';
import { buildRunReport, runRequestSchema } from '@dod/procedures';
import { SECOND_MS } from '@dod/runtime';
import * as z from 'zod';
import { defineRoute, type RequestContext } from '../http/route.ts';
import { idParamsSchema } from '../schemas/common.ts';
import { requireRunState } from './runs.ts';

const NOTES_TIMEOUT_MS = 10 * SECOND_MS;

const result = z.object({
  notes: z.array(z.string()).describe('Unchecked. Empty with no model, or when it does not answer'),
});

const hasModel = ({ config: { models } }: RequestContext): boolean => Boolean(models.light ?? models.power);

export const runNoteRoutes = [
  defineRoute('post', '/runs/preview/notes', {
    name: 'writePreviewNotes',
    summary: "A model's notes on the risks of what a run would do",
    role: 'operator',
    body: runRequestSchema,
    result,
    async handle({ body }, call) {
      const { bus, vault, by, config } = call;
      if (!hasModel(call)) return { notes: [] };
      const { text: shown } = await bus.ask(previewRunRequest, { by, sealed: vault.encrypt(body) });
      const language = body.language ?? config.language;
      return bus.ask(writeRunNotesRequest, { about: 'plan', shown, language }, NOTES_TIMEOUT_MS);
    },
  }),
  defineRoute('post', '/runs/:id/notes', {
    name: 'writeRunNotes',
    summary: "A model's notes on a run: its risks before it begins, and later its failure or a summary",
    role: 'operator',
    params: idParamsSchema,
    result,
    async handle({ params: { id } }, call) {
      const state = await requireRunState(call.store, id);
      if (!hasModel(call)) return { notes: [] };
      const question = state.asked?.question;
      const about = question?.kind === 'parameters' ? 'plan' : question?.kind === 'rollback' ? 'failure' : 'report';
      const shown = question && about === 'plan' ? question.text : buildRunReport(state).text;
      return call.bus.ask(writeRunNotesRequest, { about, shown, language: state.binding.language }, NOTES_TIMEOUT_MS);
    },
  }),
];
