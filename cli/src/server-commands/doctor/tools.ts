import { randomUUID } from 'node:crypto';
import type { Config } from '@dod/config';
import { createRedactor, truncateText } from '@dod/observations';
import { errorMessage, SECOND_MS, systemClock, timeoutSignal } from '@dod/runtime';
import { listBackendProbes } from '@dod/tools';
import { localize, translate } from '../../language.ts';
import { type DoctorCheckResult, runDoctorCheck } from './run-check.ts';

/** Starting an MCP server or rendering a panel takes longer than a connection. */
const TIMEOUT_MS = 20 * SECOND_MS;
const MAX_REASON_LENGTH = 600;

export function checkTools(config: Config): Promise<DoctorCheckResult>[] {
  const redact = createRedactor(randomUUID());
  return listBackendProbes(config, redact, systemClock()).map(({ name, key, run }) =>
    runDoctorCheck(
      name,
      translate(
        `Check it under ${key}, as in docs/reference/tools.md.`,
        `请按 docs/reference/tools.md 检查 ${key} 下的配置。`,
      ),
      () =>
        run(timeoutSignal(TIMEOUT_MS)).then(localize, (error) => {
          throw new Error(truncateText(redact(errorMessage(error)), MAX_REASON_LENGTH));
        }),
    ),
  );
}
