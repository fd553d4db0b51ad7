import type { Labels } from './labels.ts';

/** The UTF-8 bytes of a text, one to a character, so that plain comparison gives byte order. */
function bytesOf(text: string): string {
  return /[\u0080-\uffff]/.test(text) ? Buffer.from(text).toString('latin1') : text;
}

/** Alertmanager's fingerprint of a label set: 64-bit FNV-1a, worked in two 32-bit halves. */
export function fingerprintOf(labels: Labels): string {
  const pairs = Object.entries(labels)
    .map(([name, value]) => [bytesOf(name), bytesOf(value)] as const)
    .sort(([one], [other]) => (one < other ? -1 : 1));
  const bytes = pairs.map(([name, value]) => `${name}\xff${value}\xff`).join('');
  let high = 0xcbf29ce4 | 0;
  let low = 0x84222325 | 0;
  for (let index = 0; index < bytes.length; index++) {
    low ^= bytes.charCodeAt(index);
    // The prime is 2^40 + 0x1b3.
    const carry = ((low >>> 16) * 0x1b3 + (((low & 0xffff) * 0x1b3) >>> 16)) >>> 16;
    high = (Math.imul(high, 0x1b3) + (low << 8) + carry) | 0;
    low = Math.imul(low, 0x1b3);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
