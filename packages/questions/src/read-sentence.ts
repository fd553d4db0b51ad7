// Sorts a question's tokens into those that say where, and those that say what is asked.
import { applyNegation, isKeptWhenNegated, type SignedToken } from './apply-negation.ts';
import { findQualifications, type Qualifications } from './find-qualifications.ts';
import type { NamedWord, NameIndex } from './resolve-place.ts';
import { type Token, tokenizeQuestion } from './tokenize.ts';

export interface SentenceReading extends Qualifications {
  /** What `chooseQuery` decides by. */
  tokens: SignedToken[];
  names: NamedWord[];
  /** What the question sets aside, as in "not shop". */
  excluded: SignedToken[];
  /** How far it widens the subject: "in this namespace", or "in all namespaces". */
  widensTo: 'namespace' | 'cluster' | undefined;
  /** It holds a word such as "it" or "there". */
  refersBack: boolean;
  isYes: boolean;
}

/** The kind that a word gives to the name beside it. */
const QUALIFIERS: Partial<Record<Token['type'], string>> = {
  namespace: 'Namespace',
  cluster: 'Cluster',
  team: 'Team',
  node: 'Node',
  pod: 'Pod',
  service: 'Workload',
  workload: 'Workload',
  deployment: 'Workload',
  statefulSets: 'Workload',
  daemonSets: 'Workload',
};

/** Whether `word` says what `name` is. In "cart pod" and "shop 服务" it does not, if cart is no pod and shop no service. */
function isQualifier(word: Token, name: Token | undefined, index: NameIndex): boolean {
  const kind = QUALIFIERS[word.type];
  if (!kind || !name || !/^(?:name|unknown|path)$/.test(name.type) || !/^[a-z\d]/.test(name.text)) return false;
  const known = index.get(name.text);
  if (!known) return kind !== 'Pod' || name.text.includes('-');
  return known.some((one) => (kind === 'Workload' ? one.namespace !== undefined : one.kind === kind));
}

/** In "ok list the pods", "ok" is no filter. In "好的 pod 有哪些" it is. */
function dropInterjection(words: SignedToken[]): SignedToken[] {
  const [first, ...rest] = words;
  const isOpener = first && !first.isNegated && /^(?:ok|okay|alright|allright|fine|good|好)$/.test(first.text);
  const describesNext = !/^(?:ok|okay)$/.test(first?.text ?? '') && /^(?:pods?|nodes?|also)$/.test(rest[0]?.type ?? '');
  return isOpener && !describesNext && rest.some(({ type }) => type !== 'pause') ? rest : words;
}

export function readSentence(question: string, index: NameIndex): SentenceReading {
  const all = applyNegation(tokenizeQuestion(question, new Set(index.keys())));
  const kinds = new Map<Token, string | undefined>();
  const used = new Set<Token>();
  let widensTo: SentenceReading['widensTo'];

  for (const [at, token] of all.entries()) {
    const name = [all[at + 1], all[at - 1]].find((one) => isQualifier(token, one, index));
    if (name) {
      kinds.set(name, QUALIFIERS[token.type]);
      name.isInNameSlot = true;
      used.add(token);
    } else if (token.type === 'name' && all[at - 1]?.text === 'on') kinds.set(token, 'Cluster');
  }

  const words = dropInterjection(all.filter((token) => token.type !== 'filler' && !used.has(token)));
  const excluded = words.filter((token) => token.isNegated && !isKeptWhenNegated(token));
  const kept = words.filter((token) => !excluded.includes(token));
  const has = (pattern: RegExp): boolean => kept.some(({ type }) => pattern.test(type));
  // "All namespaces" says where to look, unless namespaces are all that the question asks for.
  const asksForMore = has(
    /^(?:pods?|nodes?|deployments?|services?|workloads?|\w+Sets|alerts|incidents|open|bad|good|why|status|diagnose|also|and|selector|history|changes|preposition)$/,
  );
  const tokens = kept.flatMap((token, at): SignedToken[] => {
    const before = kept[at - 1];
    if (/^namespaces?$/.test(token.type)) {
      const isEvery = before && (/^(?:all|else|any)$/.test(before.type) || before.text === 'across');
      const isWhole = before && /^(?:whole|entire|整个)$/.test(before.text);
      if (
        isWhole ||
        (token.type === 'namespace' &&
          /^(?:it|also|preposition)$/.test(before?.type ?? '') &&
          !/^(?:per|by|按)$/.test(before?.text ?? ''))
      ) {
        widensTo = 'namespace';
        return [{ ...token, type: 'else' }];
      }
      const isBreakdown = has(/^(?:cpu|memory|disk|resources)$/) && /^(?:each|每个|各个?)$/.test(before?.text ?? '');
      const isList = !isEvery || isBreakdown || (!asksForMore && has(/^(?:which|look|count|what)$/));
      if (isList) return [token];
      widensTo = 'cluster';
      return [{ ...token, type: 'everywhere' }];
    }
    if (/^(?:everywhere|cluster|allClusters)$/.test(token.type)) widensTo = 'cluster';
    if (token.type === 'all' && /^(?:team|incidents|alerts|open)$/.test(kept[at + 1]?.type ?? '')) widensTo = 'cluster';
    if (token.type === 'else' && !has(/^(?:impact|fix|why|history)$/))
      widensTo ??= has(/^here$/) ? 'namespace' : 'cluster';
    return [token.type === 'allClusters' ? { ...token, type: 'everywhere' } : token];
  });

  return {
    ...findQualifications(all),
    tokens,
    names: tokens.filter(({ type }) => type === 'name').map((token) => ({ text: token.text, kind: kinds.get(token) })),
    excluded,
    widensTo,
    // Whom to call depends on what is broken, while who is on duty does not.
    refersBack:
      has(/^(?:it|here)$/) ||
      kept.some(({ type, text }) => type === 'duty' && !/oncall|duty|rota|dod|shift|pager|值|班/.test(text)),
    isYes:
      all.some(
        ({ type, text }) => type === 'yes' || (!has(/^it$/) && /^(?:是|对|好的?|ok|okay|right|please)$/.test(text)),
      ) && words.every(({ type, text }) => /^(?:yes|pause|it|thanks)$/.test(type) || /^(?:ok|okay|好|one)$/.test(text)),
  };
}
