import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it } from '@jest/globals';
import { combineSignalWithTimeout, raceWithAbort } from './abort-signals.ts';

const forever = new Promise(() => {});

it('times out even after a garbage collection', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const signal = combineSignalWithTimeout(new AbortController().signal, 200);
  await nextTurn();
  collect();
  await expect(raceWithAbort(forever, signal)).rejects.toMatchObject({ name: 'TimeoutError' });
});

it('stops waiting for the reason of a signal that has aborted already', async () => {
  await expect(raceWithAbort(forever, combineSignalWithTimeout(AbortSignal.abort('stopping'), 60_000))).rejects.toBe(
    'stopping',
  );
});
