import { Outage, SECOND_MS } from '@dod/runtime';
import { expect, it } from '@jest/globals';
import { createDryRunnerWithBackoff } from './dry-run.ts';

it('does not wait again for a cluster that has just kept it waiting', async () => {
  let now = 0;
  const asked: string[] = [];
  const bus: any = {
    async ask(_question: unknown, { cluster }: any) {
      asked.push(cluster);
      if (cluster === 'up') return [];
      if (cluster === 'slow') now += 8 * SECOND_MS;
      throw new Outage('No answer.');
    },
  };
  const run = createDryRunnerWithBackoff(bus, () => new Date(now));
  const attempt = (cluster: string) => run(cluster, { kind: 'fix', actions: [] }).catch((error) => error);

  for (const cluster of ['slow', 'slow', 'refusing', 'refusing']) expect(await attempt(cluster)).toBeInstanceOf(Outage);
  expect(await attempt('up')).toMatchObject({ previews: [] });
  expect(asked).toEqual(['slow', 'refusing', 'refusing', 'up']);
  now += 10 * SECOND_MS;
  await attempt('slow');
  expect(asked.at(-1)).toBe('slow');
});
