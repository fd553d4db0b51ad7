const typescript = {
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  modulePathIgnorePatterns: ['<rootDir>/dist/'],
};

export default {
  testTimeout: 60_000,
  maxWorkers: 2,
  globalSetup: './scripts/test-postgres.mjs',
  globalTeardown: './scripts/test-teardown.mjs',
  projects: [
    {
      ...typescript,
      displayName: 'default',
      testMatch: ['**/*.test.ts'],
      testPathIgnorePatterns: ['/node_modules/', '<rootDir>/test-e2e/cluster/', '<rootDir>/test-e2e/prometheus/'],
    },
    { ...typescript, displayName: 'prometheus', testMatch: ['<rootDir>/test-e2e/prometheus/**/*.test.ts'] },
    {
      ...typescript,
      displayName: 'cluster',
      testMatch: ['<rootDir>/test-e2e/cluster/**/*.test.ts'],
      globalSetup: '<rootDir>/test-e2e/lab/setup.mjs',
      globalTeardown: '<rootDir>/test-e2e/lab/teardown.mjs',
    },
  ],
};
