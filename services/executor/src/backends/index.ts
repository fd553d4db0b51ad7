// Where a procedure's actions run, other than on Kubernetes. A new back end is one file and one line here.
import type { BackendSettings } from '@dod/config';
import type { Redact } from '@dod/observations';
import type { BackendName } from '@dod/procedures';
import { messageOf, SECOND, timeLimit, withTimeout } from '@dod/runtime';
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

export function createBackends(settings: BackendSettings, redactShapes: Redact): Backends {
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
        (error) => redact(messageOf(error)),
      ),
    async run(call) {
      const backend = backends[call.backend];
      const timeout = timeLimit(call.timeoutMs);
      const answer = await backend
        .run({ ...call, signal: AbortSignal.any([call.signal, timeout]) })
        .catch((error): Answer => ({ toolName: call.backend, outcome: 'failed', error: messageOf(error) }));
      const result = resultOf(call, answer, timeout.aborted && answer.outcome === 'unknown', redact);
      // A full disk must not turn what has happened into a failure.
      await backend.record?.(call, result).catch(() => {});
      return result;
    },
    async close() {
      await Promise.allSettled(Object.values(backends).map(async (one) => one.close?.()));
    },
  };
}
