import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, jest } from '@jest/globals';
import { DEMO_SCENARIOS } from './scenarios.ts';
import { startDemoCluster } from './simulated-cluster.ts';

it('keeps a crash as recent as it was recorded, however long the demo has run', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'dod-scenes-'));
  const kubeconfig = join(folder, 'kubeconfig');
  const now = jest.spyOn(Date, 'now').mockReturnValue(Date.parse('2030-01-01T00:00:00Z'));
  const cluster = await startDemoCluster(kubeconfig, DEMO_SCENARIOS, () => {});
  try {
    const { server } = JSON.parse(readFileSync(kubeconfig, 'utf8')).clusters[0].cluster;
    now.mockReturnValue(Date.parse('2030-01-01T01:00:00Z'));
    const { items }: any = await (await fetch(`${server}/api/v1/namespaces/demo-media/pods`)).json();
    expect(items[0].status.containerStatuses[0].lastState.terminated).toMatchObject({
      reason: 'OOMKilled',
      finishedAt: expect.stringContaining('2030-01-01T00:59:'),
    });
  } finally {
    now.mockRestore();
    await cluster.stop();
    rmSync(folder, { recursive: true });
  }
});
