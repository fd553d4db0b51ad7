import { setAutomationPauseRequest } from '@dod/events';
import { readSetting, type Store } from '@dod/store';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { freeTextSchema, redactOptionalText } from '../schemas/common.ts';

export const automationPauseStatusSchema = z.object({
  paused: z.boolean().describe('While true, no change runs unless a person approves it'),
  by: z.string().nullable().describe('Who last moved the switch. Pausing again changes nothing'),
  at: z.iso.datetime().nullable(),
  reason: z.string().nullable(),
});

export async function readAutomationPauseStatus(store: Store): Promise<z.infer<typeof automationPauseStatusSchema>> {
  const setting = await store.query((db) => readSetting(db, 'pause'));
  return { paused: false, by: null, at: null, reason: null, ...setting };
}

export const automationPauseRoutes = [
  defineRoute('get', '/pause', {
    name: 'getPause',
    summary: 'Whether unattended changes are paused',
    role: 'viewer',
    result: automationPauseStatusSchema,
    handle: (_input, { store }) => readAutomationPauseStatus(store),
  }),
  defineRoute('post', '/pause', {
    name: 'setPause',
    action: 'agent.pause',
    summary: 'Pause unattended changes. Only an admin may lift the pause',
    role: 'operator',
    // Strict, or a misspelt key would do the opposite of what was meant.
    body: z.strictObject({ paused: z.boolean().default(true), reason: freeTextSchema.optional() }),
    result: automationPauseStatusSchema,
    async handle({ body: { paused, reason } }, { bus, store, redact, by }) {
      await bus.ask(setAutomationPauseRequest, { by, paused, reason: redactOptionalText(reason, redact) });
      return readAutomationPauseStatus(store);
    },
  }),
];
