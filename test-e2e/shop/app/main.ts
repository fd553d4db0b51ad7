// The shop's programs share one bundle: node shop.cjs NAME
import { startCart } from './cart.ts';
import { startCatalog } from './catalog.ts';
import { startDiscovery } from './discovery.ts';
import { startLoad } from './load.ts';
import { startOrders } from './orders.ts';
import { startPayments } from './payments.ts';

const PROGRAMS = {
  cart: startCart,
  catalog: startCatalog,
  discovery: startDiscovery,
  load: startLoad,
  orders: startOrders,
  payments: startPayments,
};

process.on('SIGTERM', () => process.exit(0));
PROGRAMS[process.argv[2] as keyof typeof PROGRAMS]();
