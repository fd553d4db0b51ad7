import { randomUUID } from 'node:crypto';
import type { Config } from '@dod/config';
import { createRedactor, startOf } from '@dod/observations';
import { messageOf, SECOND, systemClock, timeLimit } from '@dod/runtime';
import { probesOf } from '@dod/tools';
import { type CheckResult, runCheck } from './check.ts';

/** Starting an MCP server or rendering a panel takes longer than a connection. */
const TIMEOUT_MS = 20 * SECOND;
const MAX_REASON_LENGTH = 600;

export function checkTools(config: Config): Promise<CheckResult>[] {
  const redact = createRedactor(randomUUID());
  return probesOf(config, redact, systemClock()).map(({ name, key, run }) =>
    runCheck(name, `Check it under ${key}, as in docs/tools.md.`, () =>
      run(timeLimit(TIMEOUT_MS)).catch((error) => {
        throw new Error(startOf(redact(messageOf(error)), MAX_REASON_LENGTH));
      }),
    ),
  );
}
