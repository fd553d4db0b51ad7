import { KINDS, parseKind } from '@dod/cluster';
import type { InvestigationRequest } from '@dod/investigation';
import { Refusal } from '@dod/runtime';
import { refusals } from './messages.ts';

export type Target = NonNullable<InvestigationRequest['scope']['target']>;

const CUSTOM_KIND = /^(?!secrets?$)[a-z][a-z\d.-]*$/i;
const NOT_TARGETS = new Set([
  'Namespace',
  'ConfigMap',
  'ControllerRevision',
  'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration',
]);

export function invalidTarget(what: string): Refusal {
  const kinds = Object.keys(KINDS).filter((one) => !NOT_TARGETS.has(one));
  return new Refusal('invalid', refusals.invalidTarget(what, kinds.join(', ')));
}

function parseTarget(what: string): Target {
  const [word = '', name, ...rest] = what.split('/');
  if (word && name === undefined) return { kind: 'Workload', name: word };
  // Only the cluster knows its custom kinds.
  const kind = parseKind(word) ?? (CUSTOM_KIND.test(word) ? word : undefined);
  if (kind && !NOT_TARGETS.has(kind) && name && rest.length === 0) return { kind, name };
  throw invalidTarget(what);
}

const SELECTOR_TERM = /^(?:![\w./-]+|[\w./-]+(?: ?(?:!=|==?) ?[\w.-]*| (?:in|notin) ?\(\))?)$/;

/** What the command line names, by KIND/NAME or by labels. */
export function chooseTarget(what: string | undefined, selector: string | undefined): Target | undefined {
  if (selector === undefined) return what === undefined ? undefined : parseTarget(what);
  if (what !== undefined) throw new Refusal('invalid', refusals.targetAndSelector);
  const terms = selector.replace(/\([\w., -]*\)/g, '()').split(',');
  if (!terms.every((term) => SELECTOR_TERM.test(term.trim())))
    throw new Refusal('invalid', refusals.invalidSelector(selector));
  return { kind: 'Workload', name: selector, isSelector: true };
}
