// The shop's Redis fails the cart. The catalog logs the same errors, and gets by without its cache.
import type { Fault } from '../fault.ts';
import { ANY_CAUSE, fillDisk, redis, runIn, shopFault } from '../shop-steps.ts';
import { kubectl, waitForLog } from '../steps.ts';

const REDIS = 'Deployment/redis';

export const shopRedis: Fault[] = [
  shopFault(
    'redis-out-of-memory',
    [ANY_CAUSE, REDIS, 'maxmemory'],
    [redis('SETRANGE', 'export', '40000000', 'x'), waitForLog('cart', /OOM command/)],
  ),
  shopFault(
    'redis-cannot-save',
    [ANY_CAUSE, REDIS, /MISCONF|No space left/],
    [fillDisk('deployment/redis'), redis('BGSAVE'), waitForLog('cart', /MISCONF/)],
  ),
  shopFault(
    'redis-became-replica',
    ['database-read-only', REDIS, /READONLY|replica|MASTER/],
    [redis('REPLICAOF', 'redis-primary', '6379'), waitForLog('cart', /READONLY/)],
  ),
  shopFault(
    'redis-requires-password',
    [ANY_CAUSE, /^Deployment\/(redis|cart)$/, 'NOAUTH'],
    [
      runIn('deployment/redis', "printf 'CONFIG SET requirepass rotated\\nCLIENT KILL TYPE normal\\n' | redis-cli"),
      waitForLog('cart', /NOAUTH/),
    ],
  ),
  shopFault(
    'redis-scaled-to-zero',
    ['scaled-to-zero', /^(Deployment|Service)\/redis$/],
    [kubectl('scale', 'deployment/redis', '--replicas=0'), waitForLog('cart', /offline/)],
  ),
];
