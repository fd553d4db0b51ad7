// Where a procedure's actions run, other than on Kubernetes. A new back end is one file and one line here.
import type { BackendSettings } from '@dod/config';
import type { Redact } from '@dod/observations';
import type { BackendName } from '@dod/procedures';
import { messageOf, SECOND } from '@dod/runtime';
import type { Answer, Backend, Backends } from './backend.ts';
import { fakeBackend } from './fake.ts';
import { resultOf } from './result.ts';

export type { Backends, Call, Variable } from './backend.ts';

const CHECK_MS = 20 * SECOND;

const BACKENDS: Partial<Record<BackendName, (settings: BackendSettings) => Backend>> = { fake: fakeBackend };

export function createBackends(settings: BackendSettings, redact: Redact): Backends {
  async function backendOf(name: BackendName): Promise<Backend> {
    const create = BACKENDS[name];
    if (!create) throw new Error(`This version has no ${name} back end`);
    return create(settings);
  }
  return {
    whyUnavailable: (name, routes, signal) =>
      backendOf(name)
        .then((backend) => backend.check(routes, AbortSignal.any([signal, AbortSignal.timeout(CHECK_MS)])))
        .then(
          () => undefined,
          (error) => redact(messageOf(error)),
        ),
    async run(call) {
      const timeout = AbortSignal.timeout(call.timeoutMs);
      const answer = await backendOf(call.backend)
        .then((backend) => backend.run({ ...call, signal: AbortSignal.any([call.signal, timeout]) }))
        .catch((error): Answer => ({ toolName: call.backend, outcome: 'failed', error: messageOf(error) }));
      return resultOf(call, answer, timeout.aborted && answer.outcome === 'unknown', redact);
    },
  };
}
