import { procedureBackendSchemaFields } from '@dod/config';
import { createRedactor } from '@dod/observations';
import { type BackendName, backendRouteFields } from '@dod/procedures';
import * as z from 'zod';
import { type BackendCall, createBackendDispatcher } from '../backends/index.ts';

export const SECRET = "pl4nted s3cret/'&$(x)";

/** One back end, with settings and routes as a person would write them. */
export function createTestBackend(backend: BackendName, settings: object) {
  const backends = createBackendDispatcher(
    z.object(procedureBackendSchemaFields).parse(settings),
    createRedactor('key'),
  );
  const parseRoutes = (route: object | undefined) => z.object(backendRouteFields).parse({ [backend]: route });
  const signal = new AbortController().signal;
  return {
    close: () => backends.close(),
    whyUnavailable: (...routes: object[]) => backends.checkAvailability(backend, routes.map(parseRoutes), signal),
    run: (action: string, route: object | undefined, rest: Partial<BackendCall> = {}) =>
      backends.run({
        action,
        backend,
        routes: parseRoutes(route),
        parameters: { APP_NAME: 'PAM' },
        secrets: { CLIENT_SECRET: SECRET },
        variables: {},
        timeoutMs: 40_000,
        signal,
        ...rest,
      }),
  };
}
