// Healthy controls: the shop works, and its logs are full of errors.

import { GOOD_VERSIONS } from '../../shop/releases.ts';
import type { Fault } from '../fault.ts';
import { release, shopFault, upgrade } from '../shop-steps.ts';
import { kubectl, waitForLog, waitSeconds } from '../steps.ts';

/** The noise begins while the shop runs, as it would in production. */
const startVisits = (load: object) => upgrade({ load });

export const shopNoise: Fault[] = [
  shopFault('healthy-scanned', null, [startVisits({ scan: 180 }), waitForLog('web', /No such file/, 20)]),
  shopFault('healthy-bad-input', null, [waitForLog('orders', /SyntaxError/, 10)], {
    load: { badInput: 40, expiredToken: 30 },
  }),
  shopFault('healthy-hang-ups', null, [startVisits({ hangUp: 40 }), waitForLog('orders', /client closed/)]),
  shopFault('healthy-declined-cards', null, [waitForLog('payments', /declined/, 10)], { load: { declinedCard: 30 } }),
  shopFault('healthy-double-submits', null, [waitForLog('postgres', /duplicate key/, 10)], {
    load: { doubleSubmit: 30 },
  }),
  shopFault('healthy-release', null, [release('orders', GOOD_VERSIONS[1])], {
    load: { badInput: 20, declinedCard: 10, hangUp: 10 },
  }),
  shopFault('healthy-after-redis-restart', null, [
    kubectl('delete', 'pod', '-l', 'app=redis'),
    ({ shop }) => shop.waitUntilHealthy(),
    waitSeconds(45),
  ]),
];
