import { createRedactor } from '@dod/observations';
import { expect, it, jest } from '@jest/globals';
import { createCachedRedactor } from './cached-redactor.ts';

const redact = createRedactor('key');

it('hides a value under a secret name, although it was harmless under another name or none', () => {
  const cached = createCachedRedactor(redact);
  const value = 'Tr0ub4dor-and-3';
  for (let round = 0; round < 2; round++) {
    expect([cached(value), cached(value, 'pod')]).toEqual([value, value]);
    expect(cached(value, 'password')).toMatch(/^\[redacted:/);
    expect(cached(`password=${value}`)).not.toContain(value);
  }
});

it('searches a repeated text once, and forgets it after many others', () => {
  const counted = jest.fn(redact);
  const cached = createCachedRedactor(counted);
  cached('shop', 'namespace');
  cached('shop', 'namespace');
  expect(counted).toHaveBeenCalledTimes(1);
  for (let index = 0; index < 2000; index++) cached('value', `label${index}`);
  counted.mockClear();
  cached('shop', 'namespace');
  expect(counted).toHaveBeenCalledTimes(1);
});
