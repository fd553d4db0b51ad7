// The payment provider fails the shop, and only the shop's own logs tell of it.
import type { Fault } from '../fault.ts';
import { runIn, shopFault } from '../shop-steps.ts';
import { waitForLog } from '../steps.ts';

const PAYMENTS_OR_ACQUIRER = /^Deployment\/(payments|acquirer)$/;

const editAcquirer = (edit: string) => runIn('deployment/acquirer', `sed -i '${edit}' /data/nginx.conf; kill -HUP 1`);

export const shopPartners: Fault[] = [
  shopFault(
    'partner-certificate-expired',
    ['app-error', PAYMENTS_OR_ACQUIRER, 'certificate has expired'],
    [editAcquirer('s/current.crt/previous.crt/'), waitForLog('payments', /expired/)],
  ),
  shopFault(
    'partner-key-revoked',
    ['requests-failing', PAYMENTS_OR_ACQUIRER, '401'],
    [editAcquirer('s/shop-test-key/another-key/'), waitForLog('payments', /401 Unauthorized/)],
  ),
  shopFault(
    'partner-throttles',
    ['requests-failing', PAYMENTS_OR_ACQUIRER, '429'],
    [editAcquirer('s/return 200 .*;/return 429;/'), waitForLog('payments', /429 Too/)],
  ),
];
