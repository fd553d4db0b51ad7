/** Every service works at these versions. The chart installs the first. */
export const GOOD_VERSIONS = ['1.4.0', '1.4.1'] as const;

/** The versions that have a bug. Their pods are Ready all the same. */
export const BUGGY_VERSIONS = {
  cart: { renamesField: '1.5.0' },
  catalog: { needsMigration: '1.5.0', leaksFiles: '1.6.0' },
  orders: { throws: '1.5.0', leaksConnections: '1.6.0' },
  payments: { breaksWallet: '1.5.0' },
} as const;
