const typescript = {
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  modulePathIgnorePatterns: ['<rootDir>/dist/'],
};

/** Each is a folder of test-e2e that `npm test` leaves to `npm run test:NAME`, with its own settings. */
const SUITES = {
  browser: {},
  chaos: {},
  cluster: {
    globalSetup: '<rootDir>/test-e2e/lab/setup.mjs',
    globalTeardown: '<rootDir>/test-e2e/lab/teardown.mjs',
  },
  deploy: {},
  package: {},
  postgres: {},
  procedures: {},
  prometheus: {},
  vectors: {},
};

export default {
  testTimeout: 60_000,
  // Tests of running services spend much of their time waiting.
  maxWorkers: 3,
  globalSetup: './scripts/test-postgres.mjs',
  globalTeardown: './scripts/test-teardown.mjs',
  projects: [
    {
      ...typescript,
      displayName: 'default',
      testMatch: ['**/*.test.ts'],
      testPathIgnorePatterns: ['/node_modules/', ...Object.keys(SUITES).map((name) => `<rootDir>/test-e2e/${name}/`)],
    },
    ...Object.entries(SUITES).map(([name, settings]) => ({
      ...typescript,
      displayName: name,
      testMatch: [`<rootDir>/test-e2e/${name}/**/*.test.ts`],
      ...settings,
    })),
  ],
};
