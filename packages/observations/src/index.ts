export {
  createEvidenceFile,
  type Evidence,
  type EvidenceFile,
  LONGEST_QUOTE,
  type Observation,
  type Quote,
  startOf,
} from './observation.ts';
export { createRedactor, type Redact, redactPairs } from './redact.ts';
export { recalling } from './redact-known.ts';
export { createVault, type Vault } from './vault.ts';
