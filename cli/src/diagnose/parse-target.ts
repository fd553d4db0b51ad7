import { API_NAMES_BY_KIND, parseKind } from '@dod/cluster';
import type { InvestigationRequest } from '@dod/investigation';
import { Refusal } from '@dod/runtime';
import { diagnoseRefusals } from './messages.ts';

export type DiagnosisTarget = NonNullable<InvestigationRequest['scope']['target']>;

const CUSTOM_KIND = /^(?!secrets?$)[a-z][a-z\d.-]*$/i;
const NOT_TARGETS = new Set([
  'Namespace',
  'ConfigMap',
  'ControllerRevision',
  'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration',
]);

export function invalidTargetRefusal(what: string): Refusal {
  const kinds = Object.keys(API_NAMES_BY_KIND).filter((one) => !NOT_TARGETS.has(one));
  return new Refusal('invalid', diagnoseRefusals.invalidTarget(what, kinds.join(', ')));
}

function parseTarget(what: string): DiagnosisTarget {
  const [word = '', name, ...rest] = what.split('/');
  if (word && name === undefined) return { kind: 'Workload', name: word };
  // Only the cluster knows its custom kinds.
  const kind = parseKind(word) ?? (CUSTOM_KIND.test(word) ? word : undefined);
  if (kind && !NOT_TARGETS.has(kind) && name && rest.length === 0) return { kind, name };
  throw invalidTargetRefusal(what);
}

const SELECTOR_TERM = /^(?:![\w./-]+|[\w./-]+(?: ?(?:!=|==?) ?[\w.-]*| (?:in|notin) ?\(\))?)$/;

/** What the command line names, by KIND/NAME or by labels. */
export function parseDiagnosisTarget(
  what: string | undefined,
  selector: string | undefined,
): DiagnosisTarget | undefined {
  if (selector === undefined) return what === undefined ? undefined : parseTarget(what);
  if (what !== undefined) throw new Refusal('invalid', diagnoseRefusals.targetAndSelector);
  const terms = selector.replace(/\([\w., -]*\)/g, '()').split(',');
  if (!terms.every((term) => SELECTOR_TERM.test(term.trim())))
    throw new Refusal('invalid', diagnoseRefusals.invalidSelector(selector));
  return { kind: 'Workload', name: selector, isSelector: true };
}
