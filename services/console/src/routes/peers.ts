// What another dod-agent calls, besides the questions, when it lists a cluster of this one under `peer`.
import { requireNonPeerCluster } from '@dod/config';
import { diagnoseForPeerRequest, peerDiagnosisRequestSchema, peerDiagnosisSchema } from '@dod/events';
import { SECOND_MS } from '@dod/runtime';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { idParamsSchema } from '../schemas/common.ts';

/** An investigation stops reading after 20 s. */
const TIMEOUT_MS = 25 * SECOND_MS;

export const peerRoutes = [
  defineRoute('get', '/clusters/:id', {
    name: 'getOwnCluster',
    summary: 'For a peer: whether this dod-agent answers for the cluster of that name',
    role: 'viewer',
    params: idParamsSchema,
    result: z.object({ environment: z.string() }),
    handle: async ({ params }, { config }) => ({ environment: requireNonPeerCluster(config, params.id).environment }),
  }),
  defineRoute('post', '/federation/diagnose', {
    name: 'diagnoseForPeer',
    summary: 'For a peer: investigate the subject of its alert. It opens no incident here, and leads to no plan',
    role: 'viewer',
    body: peerDiagnosisRequestSchema,
    result: peerDiagnosisSchema,
    handle: ({ body }, { bus }) => bus.ask(diagnoseForPeerRequest, body, TIMEOUT_MS),
  }),
];
