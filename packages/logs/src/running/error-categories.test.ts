import { describe, expect, it } from '@jest/globals';
import { categorizeError } from './error-categories.ts';

describe('categorizeError', () => {
  it.each([
    ['expected', 'type="LOGIN_ERROR", error="invalid_user_credentials"'],
    ['expected', 'checkout failed: OUT_OF_STOCK'],
    ['expected', 'push failed: messaging/registration-token-not-registered'],
    ['expected', 'error while decoding MB 88 24, bytestream -5'],
    ['harmless', "IP address '10.4.6.2' could not be resolved: Name or service not known"],
    ['harmless', 'failed to acquire lease prod/ctl: lock is held by ctl-2 and has not yet expired'],
    ['exhausted', 'pooler error: no more connections allowed (max_client_conn)'],
    ['call', 'dial tcp: lookup orders-db on 10.96.0.10:53: no such host'],
    ['other', 'migration failed: the lock is held by orders-2'],
    ['exhausted', 'TimeoutError: QueuePool limit of size 5 overflow 10 reached, connection timed out, timeout 30.00'],
    ['exhausted', 'The connection pool has been exhausted ---> System.TimeoutException: The operation has timed out.'],
    ['harmless', 'Connection pool is full, discarding connection: api.example.com. Connection pool size: 10'],
    ['broken', 'Net::SMTPAuthenticationError: 535 5.7.8 Authentication credentials invalid'],
    ['broken', 'smtp send failed: Invalid login: 535-5.7.8 Username and Password not accepted.'],
    ['broken', 'Topic authorization failed for topics [clicks]'],
    ['expected', 'invalid login for user u17'],
    ['other', 'user u17 is not authorized to edit topic 12'],
    ['bug', 'production.ERROR: ErrorException: Undefined array key "ref"'],
    ['broken', 'Error: spawn ffmpeg ENOENT'],
    ['broken', 'exec: "git": executable file not found in $PATH'],
    ['broken', 'OSError: libvips.so.42: cannot open shared object file'],
    ['broken', "PRECONDITION_FAILED - inequivalent arg 'x-queue-type' for queue 'orders' in vhost '/'"],
    ['broken', "NOT_FOUND - no exchange 'billing' in vhost '/'"],
    ['other', 'PRECONDITION_FAILED - unknown delivery tag 4'],
    ['exhausted', 'Error code: 429 - You exceeded your current quota, please check your plan and billing details.'],
    ['exhausted', 'ERROR:  database is not accepting commands to avoid wraparound data loss in database "shop"'],
    ['other', 'automatic aggressive vacuum to prevent wraparound of table "shop.public.orders"'],
  ])('gives %s for %s', (category, text) => {
    expect(categorizeError(text)).toBe(category);
  });
});
