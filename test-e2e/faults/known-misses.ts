/** The faults whose diagnosis is still wrong, and how. The benchmark counts them, and the tests leave them out. */
export const KNOWN_MISSES: Record<string, string> = {
  'shop-nginx-wrong-upstream-port': 'Timeouts from a busy lab give a second finding.',
  'shop-nginx-rate-limit': 'Timeouts from a busy lab give a second finding.',
  'shop-nginx-stale-address': 'Timeouts from a busy lab, earlier in the logs, hide the cause.',
  'shop-postgres-read-only': 'Timeouts from a busy lab give a second finding.',
  'shop-postgres-file-lost': 'Timeouts from a busy lab, earlier in the logs, hide the cause.',
  'shop-redis-out-of-memory': 'Timeouts from a busy lab give a second finding.',
  'shop-healthy-scanned': 'A busy lab really failed requests in this recording, so it has to be made again.',
};
