import type { Labels } from './labels.ts';

/** The UTF-8 bytes of a text, one to a character, so that plain comparison gives byte order. */
function toByteString(text: string): string {
  return /[\u0080-\uffff]/.test(text) ? Buffer.from(text).toString('latin1') : text;
}

const SEPARATOR = 0xff;
const digest = Buffer.alloc(8);

/** Alertmanager's fingerprint of a label set: 64-bit FNV-1a, worked in two 32-bit halves. */
export function computeFingerprint(labels: Labels): string {
  const pairs = Object.keys(labels)
    .map((name) => [toByteString(name), toByteString(labels[name] ?? '')] as const)
    .sort((one, other) => (one[0] < other[0] ? -1 : 1));
  let high = 0xcbf29ce4 | 0;
  let low = 0x84222325 | 0;
  for (const pair of pairs) {
    for (const bytes of pair) {
      for (let index = 0; index <= bytes.length; index++) {
        low ^= index < bytes.length ? bytes.charCodeAt(index) : SEPARATOR;
        // The prime is 2^40 + 0x1b3.
        const carry = ((low >>> 16) * 0x1b3 + (((low & 0xffff) * 0x1b3) >>> 16)) >>> 16;
        high = (Math.imul(high, 0x1b3) + (low << 8) + carry) | 0;
        low = Math.imul(low, 0x1b3);
      }
    }
  }
  digest.writeInt32BE(high, 0);
  digest.writeInt32BE(low, 4);
  return digest.toString('hex');
}

const HIDDEN = 'redacted-';

/** Stands for a sender's id that looks like a secret. Different ids stay different. */
export const toRedactedFingerprint = (id: string): string => HIDDEN + computeFingerprint({ id });

export const isRedactedFingerprint = (fingerprint: string): boolean => fingerprint.startsWith(HIDDEN);
