// Releases of the shop whose pods are Ready, and whose requests fail.

import { BUGGY_VERSIONS } from '../../shop/releases.ts';
import type { Fault } from '../fault.ts';
import { ANY_CAUSE, release, shopFault } from '../shop-steps.ts';
import { waitForLog } from '../steps.ts';

const { cart, catalog, orders, payments } = BUGGY_VERSIONS;

export const shopReleases: Fault[] = [
  shopFault(
    'release-throws',
    ['app-error', 'Deployment/orders', "reading 'code'"],
    [release('orders', orders.throws), waitForLog('orders', /TypeError/)],
  ),
  shopFault(
    'release-lacks-migration',
    ['app-error', 'Deployment/catalog', /column \W*brand\W* does not exist/],
    [release('catalog', catalog.needsMigration), waitForLog('catalog', /does not exist/)],
  ),
  shopFault(
    'release-exhausts-pool',
    [ANY_CAUSE, 'Deployment/orders', 'timeout exceeded when trying to connect'],
    [release('orders', orders.leaksConnections), waitForLog('orders', /timeout exceeded/)],
  ),
  shopFault(
    'release-leaks-files',
    ['app-error', 'Deployment/catalog', /too many open files/i],
    [release('catalog', catalog.leaksFiles), waitForLog('catalog', /EMFILE/)],
  ),
  shopFault(
    'release-breaks-one-channel',
    ['app-error', 'Deployment/payments', 'BigInt'],
    [release('payments', payments.breaksWallet), waitForLog('payments', /BigInt/)],
  ),
  // cart logs no error. Its caller does, from the moment of cart's release.
  shopFault(
    'release-breaks-caller',
    ['bad-release', 'Deployment/cart', "reading 'reduce'", 'orders'],
    [release('cart', cart.renamesField), waitForLog('orders', /TypeError/)],
  ),
];
