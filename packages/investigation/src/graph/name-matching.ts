// Fuzzy matching of names. People name Services, variables and routes after each other, and mistype them.

import type { ObjectRef } from '@dod/cluster';
import { groupBy } from '@dod/runtime';

const GENERIC_WORDS = new Set([
  'service',
  'svc',
  'host',
  'hostname',
  'addr',
  'address',
  'url',
  'uri',
  'endpoint',
  'port',
  'route',
]);
const MIN_USES_OF_COMMON_WORD = 4;

/** The words of a name in any style, without those that say nothing of which service it is. */
const splitName = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .map((word) => word.replace(/service$/, ''))
    .filter((word) => word !== '' && !GENERIC_WORDS.has(word));

/** Reduces a name to what tells it from its peers: `acme-order-service`, `ORDER_SERVICE_HOST` and `orderservice` to `order`. */
export function createNameStemmer(peers: ObjectRef[]): (name: string) => string {
  const uses = groupBy(
    peers.flatMap(({ name }) => [...new Set(splitName(name))]),
    String,
  );
  const isCommon = (word: string): boolean =>
    (uses.get(word)?.length ?? 0) >= Math.max(MIN_USES_OF_COMMON_WORD, peers.length / 2);
  return (name) =>
    splitName(name)
      .filter((word) => !isCommon(word))
      .join('');
}

const indexes = new WeakMap<ObjectRef[], (name: string) => ObjectRef | undefined>();

/** Finds the peer with the same stem as `name`. It is called for every address, so each list is indexed once. */
export function findByNameStem<T extends ObjectRef>(peers: T[], name: string): T | undefined {
  if (!indexes.has(peers)) {
    const stem = createNameStemmer(peers);
    const byStem = groupBy(peers, (one) => stem(one.name));
    byStem.delete('');
    indexes.set(peers, (wanted) => byStem.get(stem(wanted))?.[0]);
  }
  return indexes.get(peers)?.(name) as T | undefined;
}

export function commonPrefixLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** They differ only in punctuation, by a word added at either end, or by a slip of up to two adjacent letters. */
export function isSimilarName(one: string, other: string): boolean {
  const [short = '', long = ''] = [one, other]
    .map((name) => name.toLowerCase().replace(/[_.]/g, '-'))
    .sort((a, b) => a.length - b.length);
  if (
    long.startsWith(`${short}-`) ||
    long.endsWith(`-${short}`) ||
    long.replaceAll('-', '') === short.replaceAll('-', '')
  )
    return true;
  const backwards = (name: string): string => name.split('').reverse().join('');
  const alike = Math.min(
    short.length,
    commonPrefixLength(short, long) + commonPrefixLength(backwards(short), backwards(long)),
  );
  return long.length - alike <= (long.length > 5 ? 2 : long.length > 3 ? 1 : 0);
}
