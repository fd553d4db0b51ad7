// Notices that the configuration file has changed. It compares the text, since a ConfigMap changes by swapping a
// symlink in a folder above the file, of which a watch on the file hears nothing.
import { type Config, loadConfigText, readConfigFile } from '@dod/config';
import { errorMessage } from '@dod/runtime';
import type { Logger } from '@dod/telemetry';

/** A refused file is tried again after this many checks, as the fault may lie in a file that it names. */
const RETRY_AFTER_CHECKS = 30;
/** A blank line, a comment, or the mark at a YAML document's start or end. */
const LINE_WITHOUT_CONTENT = /^(?:---|\.\.\.)?\s*(?:#|$)/;

export interface ConfigWatcher {
  /** Reads the file. A change is applied once two checks in a row have seen it, so that no half-written file is. */
  check(): Promise<void>;
  /** Whether the file on disk was refused, so that an earlier one is in force. */
  isRefused(): boolean;
}

interface WatcherOptions {
  file: string;
  /** The text of the configuration that is in force. */
  text: string;
  log: Pick<Logger, 'info' | 'error'>;
  /** If it rejects, the configuration before it must still be in force. */
  apply(config: Config): Promise<void>;
}

export function createConfigWatcher({ file, text, log, ...options }: WatcherOptions): ConfigWatcher {
  let applied = text;
  let lastSeen: string | undefined = text;
  let sightings = 0;
  let refusal: string | undefined;

  async function load(found: string | Error): Promise<void> {
    if (found instanceof Error) throw found;
    // An empty file is valid, and would page nobody. A full disk or a failed template leaves one behind,
    // perhaps with the comments at its top.
    if (found.split(/[\r\n]/).every((line) => LINE_WITHOUT_CONTENT.test(line)))
      throw new Error(`${file} is empty, or holds only comments. To return to the defaults, write {} in it.`);
    await options.apply(loadConfigText(found, file));
    applied = found;
  }

  return {
    isRefused: () => refusal !== undefined,
    async check() {
      const found = await readConfigFile(file).catch((error: unknown) => new Error(errorMessage(error)));
      const seen = found instanceof Error ? undefined : found;
      sightings = seen === lastSeen ? sightings + 1 : 0;
      lastSeen = seen;
      if (seen === applied) refusal = undefined;
      if (seen === applied || sightings % RETRY_AFTER_CHECKS !== 1) return;

      const reason = await load(found).then(() => undefined, errorMessage);
      if (reason === undefined) log.info({ file }, 'applied the changed configuration');
      else if (reason !== refusal)
        log.error({ file, reason }, 'refused the changed configuration; the one before it stays in force');
      refusal = reason;
    },
  };
}
