// Works out what each "not" refers to.
import type { Token } from './tokenize.ts';

export interface SignedToken extends Token {
  isNegated?: boolean;
}

const STATES = /^(?:good|bad|slow|errors|pending|restart(?:ing)?|crashLoop|outOfMemory|imagePull|evicted)$/;
const SEVERITIES = /^(?:critical|warning|info)$/;
const NEGATED_VERB = /^(?:isnt|arent|wasnt|doesnt|didnt|wont|cant|cannot|couldnt|hasnt)$/;
const SKIPPED = /^(?:filler|preposition|any|keeps|it|look|what|how)$/;
/** "没有告警吗" and "aren't there any pods?" ask whether there are some. */
const ASKED_FOR = /^(?:alerts|incidents|pods?|nodes?|here|history|runbook|changes|impact|progress|team|who|duty|seen)$/;

export const isStateToken = ({ type }: Token): boolean => STATES.test(type);

/** Marks what is negated, and drops the "not". One that has nothing after it, as in "挂了没", only asks. */
export function applyNegation(tokens: Token[]): SignedToken[] {
  const signed: SignedToken[] = tokens.map((token) => ({ ...token }));
  for (const [at, { type, text }] of tokens.entries()) {
    if (type !== 'not') continue;
    let next = at + 1;
    while (SKIPPED.test(tokens[next]?.type ?? '')) next++;
    if (tokens[next]?.type === 'namespace' && tokens[next + 1]?.type === 'name') next++;
    // In "why can't cart start", the subject stands between the verb and what it denies.
    const verb = tokens[next + 1];
    if (NEGATED_VERB.test(text) && /^(?:name|path)$/.test(tokens[next]?.type ?? '') && verb && isStateToken(verb))
      next++;
    const object = signed[next];
    if (!object || object.type === 'pause' || ASKED_FOR.test(object.type)) continue;
    // "No, the other one" corrects the last answer, and "no failing pods?" asks for the failing ones.
    const isOpening = tokens.slice(0, at).every((one) => /^(?:filler|not|here|pause)$/.test(one.type));
    if (text === 'no' && isOpening) continue;
    object.isNegated = !signed[at]?.isNegated;
  }
  return signed.filter(({ type }) => type !== 'not');
}

/** Whether a negated token still says something: a state or a severity turns round, and anything else is set aside. */
export const isKeptWhenNegated = (token: Token): boolean =>
  isStateToken(token) || SEVERITIES.test(token.type) || /^(?:unknown|beyond|command|resolve|usage)$/.test(token.type);
