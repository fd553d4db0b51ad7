import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import type { Redact } from '@dod/observations';
import { messageOf, Refusal } from '@dod/runtime';
import { recordingNotSaved } from '../messages.ts';
import type { Prometheus } from '../prometheus.ts';
import type { Tap } from '../source.ts';
import type { Recording } from './load.ts';
import { scrubOutput } from './scrub.ts';

export interface Recorder {
  /** Pass this to the cluster source that is to be recorded. */
  tap: Tap;
  /** The same Prometheus, with its answers recorded. */
  tapped(prometheus: Prometheus): Prometheus;
  save(path: string, now: Date, scope: Recording['scope']): Promise<void>;
}

export function createRecorder(redact: Redact): Recorder {
  const kubectl: Recording['kubectl'] = {};
  let metrics: Recording['metrics'];
  return {
    tap(command, output) {
      kubectl[command] = scrubOutput(command, output, redact);
    },

    tapped: (prometheus) => async (expression, signal) => {
      const answer = await prometheus(expression, signal);
      if (answer) metrics = { ...metrics, [expression]: answer };
      return answer;
    },

    async save(path, now, scope) {
      const json = JSON.stringify(
        { capturedAt: now.toISOString(), scope, kubectl, metrics } satisfies Recording,
        null,
        1,
      );
      // Write a new file and rename it, because overwriting would keep the old file's permissions.
      const draft = `${path}.${randomUUID()}`;
      try {
        await writeFile(draft, /\.gz$/i.test(path) ? gzipSync(json) : json, { mode: 0o600, flag: 'wx' });
        await rename(draft, path);
      } catch (error) {
        await rm(draft, { force: true });
        throw new Refusal('invalid', recordingNotSaved(path, messageOf(error).split(',')[0] ?? ''));
      }
    },
  };
}
