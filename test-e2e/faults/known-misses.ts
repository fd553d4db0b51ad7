/** The faults whose diagnosis is still wrong, and how. The benchmark counts them, and the tests leave them out. */
export const KNOWN_MISSES: Record<string, string> = {};
