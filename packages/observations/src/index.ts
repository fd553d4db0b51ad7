export * from './evidence.ts';
export { withKnownSecrets } from './known-secrets.ts';
export { createRedactor, type Redact, redactPairs } from './redact.ts';
export { createSecretCipher, type SecretCipher } from './secret-cipher.ts';
