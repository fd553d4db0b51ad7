import type { Config } from '@dod/config';
import { expect, it } from '@jest/globals';
import { createKubernetesClientLookup } from './client.ts';

it.each(['far', ''])('refuses a cluster behind a gateway, named %j, and tries no other', async (name) => {
  const config = { clusters: [{ name: 'far', gateway: { url: 'http://127.0.0.1:1', token: 't' } }] } as Config;
  const apis = createKubernetesClientLookup({
    config,
    kubeconfig: undefined,
    redact: (text) => text,
    signal: new AbortController().signal,
  });
  await expect(apis(name).get('/api/v1/pods')).rejects.toThrow('far is read through a kubectl gateway');
});
