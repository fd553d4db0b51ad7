import { createRedactor } from '@dod/observations';
import { Refusal, text } from '@dod/runtime';
import { expect, it } from '@jest/globals';
import { KubeApiError } from './client.ts';
import { createApiClusterSource } from './cluster-source.ts';

it('redacts why a read failed, and keeps its status', async () => {
  const refuse = () => {
    throw new KubeApiError(403, 'HTTP 403 denied for token=Zx81kQ27mmPa');
  };
  const source = createApiClusterSource(
    { pages: refuse, text: refuse } as any,
    createRedactor('key'),
    new AbortController().signal,
  );
  const refusal = { status: 403, message: expect.stringMatching(/^HTTP 403 denied for token=\[redacted:\w+\]$/) };
  const pod = { kind: 'Pod', namespace: 'shop', name: 'cart' };

  await expect(source.list('Pod', 'shop')).rejects.toMatchObject(refusal);
  await expect(source.log({ pod, container: 'api', previous: false })).rejects.toMatchObject(refusal);
});

it('redacts a refusal in every language', async () => {
  const pages = () => {
    throw new Refusal('unauthenticated', text('failed: token=Zx81kQ27mmPa', '失败：token=Zx81kQ27mmPa'));
  };
  const source = createApiClusterSource({ pages } as any, createRedactor('key'), new AbortController().signal);
  const redacted = expect.stringMatching(/token=\[redacted:\w+\]$/);

  await expect(source.list('Pod', 'shop')).rejects.toMatchObject({ text: { en: redacted, 'zh-CN': redacted } });
});
