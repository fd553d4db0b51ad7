import { principal } from '@dod/teams';
import * as z from 'zod';
import { hashToken, secretIn } from '../http/authenticate.ts';
import { type Call, route } from '../http/route.ts';
import { closeSession, csrfTokenOf, openSession } from '../sign-in/sessions.ts';

export const me = principal.extend({
  csrfToken: z.string().nullable().describe('Under a session, send it as x-csrf-token with each write'),
  demo: z.boolean().describe('The incidents are recorded ones, and the cluster is not real'),
});

function describeCaller({ by, credential, demo = false }: Call): z.infer<typeof me> {
  return { ...by, csrfToken: csrfTokenOf(credential), demo };
}

export const sessionRoutes = [
  route(
    {
      method: 'get',
      path: '/me',
      name: 'getMe',
      summary: 'Whose token or session this is',
      role: 'viewer',
      result: me,
    },
    async (_input, call) => describeCaller(call),
  ),
  route(
    {
      method: 'post',
      path: '/session',
      name: 'signIn',
      summary: "Exchange a token for a browser's session cookie",
      role: 'viewer',
      signsIn: true,
      body: z.object({ token: z.string().optional().describe('Default: that of the Authorization header') }),
      result: me,
    },
    async (_input, call) => {
      const tokenHash = hashToken(secretIn(call.credential, 'bearer') ?? '');
      return describeCaller({
        ...call,
        credential: await openSession(call, call.response, call.by.name, { tokenHash }),
      });
    },
  ),
  route(
    {
      method: 'delete',
      path: '/session',
      name: 'signOut',
      summary: 'End the session',
      role: 'viewer',
      result: z.object({}),
    },
    async (_input, call) => {
      await closeSession(call);
      return {};
    },
  ),
];
