import { parseConfig } from '@dod/config';
import { expect, it } from '@jest/globals';
import { getIncidentIdentity } from './incident-identity.ts';

it.each([
  [{ namespace: 'shop', deployment: 'cart' }, 'Down on shop/cart', 'Down（shop/cart）'],
  [{ service: 'cart', env: 'staging' }, 'Down on service cart in staging', 'Down（服务 cart，环境 staging）'],
  [{ host: 'db-1' }, 'Down on host db-1', 'Down（主机 db-1）'],
  [{}, 'Down', 'Down'],
])('titles an alert with %j in the configured language, and groups it alike in both', (labels, ...titles) => {
  const [english, chinese] = ['en', 'zh-CN'].map((language) =>
    getIncidentIdentity(parseConfig(`language: ${language}`), { cluster: '', name: 'Down', labels }),
  );
  expect([english?.title, chinese?.title]).toEqual(titles);
  expect(chinese?.groupKey).toBe(english?.groupKey);
});
