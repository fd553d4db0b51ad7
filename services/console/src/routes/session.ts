import { principalSchema } from '@dod/teams';
import * as z from 'zod';
import { extractSecret, hashToken } from '../http/authenticate.ts';
import { defineRoute, type RequestContext } from '../http/route.ts';
import { closeSession, deriveCsrfToken, openSession } from '../sign-in/sessions.ts';

export const currentUserSchema = principalSchema.extend({
  csrfToken: z.string().nullable().describe('Under a session, send it as x-csrf-token with each write'),
  demo: z.boolean().describe('The incidents are recorded ones, and the cluster is not real'),
});

function describeCaller({ by, credential, demo = false }: RequestContext): z.infer<typeof currentUserSchema> {
  return { ...by, csrfToken: deriveCsrfToken(credential), demo };
}

export const sessionRoutes = [
  defineRoute('get', '/me', {
    name: 'getMe',
    summary: 'Whose token or session this is',
    role: 'viewer',
    result: currentUserSchema,
    handle: async (_input, call) => describeCaller(call),
  }),
  defineRoute('post', '/session', {
    name: 'signIn',
    summary: "Exchange a token for a browser's session cookie",
    role: 'viewer',
    signsIn: true,
    body: z.object({ token: z.string().optional().describe('Default: that of the Authorization header') }),
    result: currentUserSchema,
    async handle(_input, call) {
      const tokenHash = hashToken(extractSecret(call.credential, 'bearer') ?? '');
      return describeCaller({
        ...call,
        credential: await openSession(call, call.response, call.by.name, { tokenHash }),
      });
    },
  }),
  defineRoute('delete', '/session', {
    name: 'signOut',
    summary: 'End the session',
    role: 'viewer',
    result: z.object({}),
    async handle(_input, call) {
      await closeSession(call);
      return {};
    },
  }),
];
