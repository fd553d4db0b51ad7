import { expect, it } from '@jest/globals';
import { withRememberedSecrets } from './known-secrets.ts';
import { createRedactor } from './redact.ts';

it('hides a secret that it has seen under a name, wherever it stands later', () => {
  const redact = withRememberedSecrets(createRedactor('key'));
  const short = redact('s3cr3t!x9', 'DB_PASSWORD');
  const long = redact('s3cr3t!x9-b', 'API_TOKEN');
  expect(redact("login with 's3cr3t!x9' or s3cr3t!x9-b failed")).toBe(`login with '${short}' or ${long} failed`);
});

it('leaves ordinary words, and values that are no secret', () => {
  const redact = withRememberedSecrets(createRedactor('key'));
  redact('postgres', 'DB_PASSWORD');
  redact('orders-db-01', 'DB_HOST');
  expect(redact('postgres on orders-db-01 is down')).toBe('postgres on orders-db-01 is down');
});
