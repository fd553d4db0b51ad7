import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';

export type { Logger };

/** The lines of one turn of the event loop share a write. */
function stderrByTurns(): DestinationStream {
  // A log that cannot be written, as on a full disk, must neither end the process nor pile up in its memory.
  const open = (): DestinationStream => destination({ fd: 2, sync: true }).on('error', () => (stderr = open()));
  let stderr = open();
  let lines = '';
  const flush = (): void => {
    if (lines) stderr.write(lines);
    lines = '';
  };
  process.on('exit', flush);
  return {
    write(line) {
      if (!lines) process.nextTick(flush);
      lines += line;
    },
  };
}

let sharedStderr: DestinationStream | undefined;

/** JSON lines, on stderr unless told otherwise. A line about an incident carries its id as `incident`. */
export function createLogger(level: string, stream = (sharedStderr ??= stderrByTurns())): Logger {
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    stream,
  );
}
