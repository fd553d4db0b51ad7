import { eventually } from '@dod/servers/testing';
import { type DodOptions, spawnDod } from './dod-command.ts';

/** Starts `dod up` or `dod serve` on a free port, and waits until it is ready. */
export async function startDod(args: string[], options?: DodOptions) {
  const dod = spawnDod([...args, '--port', '0'], options);
  const readyAt = () => /"url":"([^"]+)","msg":"ready"/.exec(dod.output.stderr)?.[1];
  const printed = () => args[0] !== 'up' || dod.output.stdout !== '';
  await eventually(() => Boolean(readyAt() && printed()) || dod.child.exitCode !== null, 50_000).catch(() =>
    dod.stop(),
  );
  const url = readyAt();
  if (!url) throw new Error(`dod ${args.join(' ')} did not become ready:\n${dod.output.stderr}`);
  return { ...dod, url };
}
