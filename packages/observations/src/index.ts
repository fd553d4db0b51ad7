export * from './evidence.ts';
export { recalling } from './known-secrets.ts';
export { createRedactor, type Redact, redactPairs } from './redact.ts';
export { createVault, type Vault } from './secret-cipher.ts';
