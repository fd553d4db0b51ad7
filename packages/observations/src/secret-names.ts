// Whether a name and its value make a secret. A diagnosis needs the names of Secrets and the text of errors, so those stay.

/** Every secret name holds one of these, in some letter case. */
export const SECRET_NAME_HINT_PATTERN = /pass|pwd|sessi|jwt|secret|token|key|cred|auth|cookie|密[码钥]|口令|令牌/i;

const PASSWORD = String.raw`password|passwd|passphrase|passcode|pwd|(?<![a-z])pass|requirepass|masterauth|密码|口令`;
const KEY = String.raw`(?:api|access|secret|private|signing|encryption|master|account|license|app|auth|hmac|session|routing|client|subscription|integration|service|shared)_?key`;
const OTHER = String.raw`secret|token|credentials?|authorization|cookie|jwt|jsessionid|phpsessid|(?:basic|rediscli|^)_?auth|密钥|令牌`;
const QUALIFIER = String.raw`(?:_?\d{1,3}|_(?:b64|base64|base|data|hash|value|plain|old|new|prod|live|staging|test|dev))?$`;
const PASSWORD_NAME = new RegExp(`(?:${PASSWORD})${QUALIFIER}`);
const OTHER_NAME = new RegExp(`(?:${KEY}|${OTHER})${QUALIFIER}`);
/** Fields that name a Kubernetes Secret. */
const REFERENCE = /(?:existing|pull|tls|exported|external|sealed)_secret$/;

/** Values that are not secrets: a flag, a variable, a mask, kubectl's note of a source, or our own placeholder. */
const PLACEHOLDER =
  /^(?:(?:true|false|yes|no|null|nil|none|undefined|\*+|\$\{[\w.]+\}|\$\(\w+\)|\$[a-z]+_\w+|(?:(?:bearer|basic) )?\[(?:filtered|redacted(?::[\da-f]{8})?)\]|filtered)[.,;)]*$|<(?:set|none|nil|unset|redacted|hidden)\b|\{\{|$)/i;
const PATH = /^(?:\/(?:var|etc|run|home|root|opt|srv|usr|mnt|tmp|app|vault|secrets?)\/|https?:\/\/)/;

/** `reference` is the bare word `secret`, which as often names a Kubernetes Secret as holds one. */
export type SecretKind = 'password' | 'key' | 'reference';

export function classifySecretName(name: string): SecretKind | undefined {
  if (!SECRET_NAME_HINT_PATTERN.test(name) || name === 'PWD' || name === 'OLDPWD' || name === 'PASS') return undefined;
  if (name === 'secret' || name === 'Secret') return 'reference';
  const words = name
    .slice(-64)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[-. ]/g, '_')
    .toLowerCase();
  if (PASSWORD_NAME.test(words)) return 'password';
  return OTHER_NAME.test(words) && !REFERENCE.test(words) ? 'key' : undefined;
}

export function isSecretPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Words joined by hyphens, dots or a slash, as in `shop/db-creds`. Long runs of letters and digits are no words. */
export function looksLikeObjectName(value: string): boolean {
  return value.length <= 253 && /^[a-z][a-z\d]{0,19}(?:[-./][a-z\d]{1,20})*$/.test(value);
}

export function isSecretValue(kind: SecretKind, value: string): boolean {
  if (isSecretPlaceholder(value) || (kind !== 'password' && PATH.test(value))) return false;
  return !(kind === 'reference' && looksLikeObjectName(value) && /[-./]/.test(value));
}
