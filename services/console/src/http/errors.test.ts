import { createLogger } from '@dod/telemetry';
import { expect, it } from '@jest/globals';
import { INTERNAL_ERROR_MESSAGE, toApiErrorBody } from './errors.ts';

it("does not blame the client for another server's 4xx", () => {
  const error = Object.assign(new Error('stream not found'), { status: 404 });
  expect(toApiErrorBody(error, { method: 'GET', path: '/' }, createLogger('silent'))).toEqual({
    status: 500,
    error: INTERNAL_ERROR_MESSAGE,
    code: 'fault',
  });
});
