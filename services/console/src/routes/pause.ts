import { setPause } from '@dod/events';
import { readSetting, type Store } from '@dod/store';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { freeTextSchema, redactOptional } from '../schemas/common.ts';

export const pauseSchema = z.object({
  paused: z.boolean().describe('While true, no change runs unless a person approves it'),
  by: z.string().nullable().describe('Who last moved the switch. Pausing again changes nothing'),
  at: z.iso.datetime().nullable(),
  reason: z.string().nullable(),
});

export async function readPause(store: Store): Promise<z.infer<typeof pauseSchema>> {
  const setting = await store.query((db) => readSetting(db, 'pause'));
  return { paused: false, by: null, at: null, reason: null, ...setting };
}

export const pauseRoutes = [
  defineRoute('get', '/pause', {
    name: 'getPause',
    summary: 'Whether unattended changes are paused',
    role: 'viewer',
    result: pauseSchema,
    handle: (_input, { store }) => readPause(store),
  }),
  defineRoute('post', '/pause', {
    name: 'setPause',
    action: 'agent.pause',
    summary: 'Pause unattended changes. Only an admin may lift the pause',
    role: 'operator',
    // Strict, or a misspelt key would do the opposite of what was meant.
    body: z.strictObject({ paused: z.boolean().default(true), reason: freeTextSchema.optional() }),
    result: pauseSchema,
    async handle({ body: { paused, reason } }, { bus, store, redact, by }) {
      await bus.ask(setPause, { by, paused, reason: redactOptional(reason, redact) });
      return readPause(store);
    },
  }),
];
