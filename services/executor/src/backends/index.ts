// Where a procedure's actions run, other than on Kubernetes. A new back end is one file and one line here.

import type { ProcedureBackendSettings } from '@dod/config';
import type { Redact } from '@dod/observations';
import type { BackendName } from '@dod/procedures';
import { combineSignalWithTimeout, errorText, type Language, SECOND_MS, timeoutSignal } from '@dod/runtime';
import type { ActionBackend, BackendDispatcher, BackendOutput } from './backend.ts';
import { createFakeBackend } from './fake.ts';
import { createHttpBackend } from './http.ts';
import { createMcpBackend } from './mcp.ts';
import { listConfiguredSecrets, withKnownSecrets } from './redact-known-secrets.ts';
import { createRedisBackend } from './redis.ts';
import { buildActionResult } from './sanitize-output.ts';
import { createScriptBackend } from './script/index.ts';

export type { BackendCall, BackendDispatcher } from './backend.ts';
export { findScript } from './script/index.ts';
export { removeStaleParameterFiles } from './script/temp-parameter-file.ts';

const CHECK_MS = 20 * SECOND_MS;

export function createBackendDispatcher(
  settings: ProcedureBackendSettings,
  redactShapes: Redact,
  language: Language = 'en',
): BackendDispatcher {
  const backends: Record<BackendName, ActionBackend> = {
    script: createScriptBackend(settings),
    mcp: createMcpBackend(settings),
    http: createHttpBackend(settings),
    redis: createRedisBackend(settings),
    fake: createFakeBackend(settings),
  };
  const redact = withKnownSecrets(listConfiguredSecrets(settings, redactShapes), redactShapes);
  return {
    checkAvailability: (name, routes, signal) =>
      backends[name].check(routes, combineSignalWithTimeout(signal, CHECK_MS)).then(
        () => undefined,
        (error) => redact(errorText(error)[language]),
      ),
    async run(call) {
      const backend = backends[call.backend];
      const timeout = timeoutSignal(call.timeoutMs);
      const answer = await backend.run({ ...call, signal: AbortSignal.any([call.signal, timeout]) }).catch(
        (error): BackendOutput => ({
          toolName: call.backend,
          outcome: 'failed',
          error: errorText(error)[language],
        }),
      );
      const result = buildActionResult(call, answer, timeout.aborted && answer.outcome === 'unknown', redact);
      // A failure to write the trace, as on a full disk, must not fail an action that has already run.
      await backend.record?.(call, result).catch(() => {});
      return result;
    },
    async close() {
      await Promise.allSettled(Object.values(backends).map(async (one) => one.close?.()));
    },
  };
}
