// Where a procedure's actions run, other than on Kubernetes. A new back end is one file and one line here.

import type { BackendSettings } from '@dod/config';
import type { Redact } from '@dod/observations';
import type { BackendName } from '@dod/procedures';
import { type Language, SECOND, timeLimit, withTimeout } from '@dod/runtime';
import { errorText } from '../messages.ts';
import type { Answer, Backend, Backends } from './backend.ts';
import { fakeBackend } from './fake.ts';
import { httpBackend } from './http.ts';
import { mcpBackend } from './mcp.ts';
import { redisBackend } from './redis.ts';
import { resultOf } from './result.ts';
import { scriptBackend } from './script/index.ts';
import { redactorOf, secretsIn } from './secrets.ts';

export type { Backends, Call } from './backend.ts';
export { removeLeftConfigFiles } from './script/config-file.ts';
export { scriptOf } from './script/index.ts';

const CHECK_MS = 20 * SECOND;

export function createBackends(settings: BackendSettings, redactShapes: Redact, language: Language = 'en'): Backends {
  const backends: Record<BackendName, Backend> = {
    script: scriptBackend(settings),
    mcp: mcpBackend(settings),
    http: httpBackend(settings),
    redis: redisBackend(settings),
    fake: fakeBackend(settings),
  };
  const redact = redactorOf(secretsIn(settings, redactShapes), redactShapes);
  return {
    whyUnavailable: (name, routes, signal) =>
      backends[name].check(routes, withTimeout(signal, CHECK_MS)).then(
        () => undefined,
        (error) => redact(errorText(error)[language]),
      ),
    async run(call) {
      const backend = backends[call.backend];
      const timeout = timeLimit(call.timeoutMs);
      const answer = await backend
        .run({ ...call, signal: AbortSignal.any([call.signal, timeout]) })
        .catch((error): Answer => ({ toolName: call.backend, outcome: 'failed', error: errorText(error)[language] }));
      const result = resultOf(call, answer, timeout.aborted && answer.outcome === 'unknown', redact);
      // A failure to write the trace, as on a full disk, must not fail an action that has already run.
      await backend.record?.(call, result).catch(() => {});
      return result;
    },
    async close() {
      await Promise.allSettled(Object.values(backends).map(async (one) => one.close?.()));
    },
  };
}
