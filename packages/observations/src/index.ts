export * from './evidence.ts';
export { withRememberedSecrets } from './known-secrets.ts';
export { createRedactor, type Redact, redactRecordValues } from './redact.ts';
export { createSecretCipher, type SecretCipher } from './secret-cipher.ts';
