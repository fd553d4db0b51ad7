import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import type { Redact } from '@dod/observations';
import { errorMessage, Refusal } from '@dod/runtime';
import type { ClusterReadListener } from '../cluster-source.ts';
import { recordingNotSavedMessage } from '../messages.ts';
import type { Recording } from './load.ts';
import { scrubKubectlOutput } from './scrub.ts';

export interface Recorder {
  /** Pass this to the cluster source that is to be recorded. */
  onRead: ClusterReadListener;
  /** Sets another key of the recording, to a value that is redacted already. */
  record(this: void, key: string, value: unknown): void;
  save(path: string, now: Date, scope: Recording['scope']): Promise<void>;
}

export function createRecorder(redact: Redact): Recorder {
  const kubectl: Record<string, string> = {};
  const others: Record<string, unknown> = {};
  return {
    onRead(command, output) {
      kubectl[command] = scrubKubectlOutput(command, output, redact);
    },

    record(key, value) {
      others[key] = value;
    },

    async save(path, now, scope) {
      const json = JSON.stringify(
        { capturedAt: now.toISOString(), scope, kubectl, ...others } satisfies Recording,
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
        throw new Refusal('invalid', recordingNotSavedMessage(path, errorMessage(error).split(',')[0] ?? ''));
      }
    },
  };
}
