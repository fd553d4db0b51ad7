// The fields that a webhook's body template may name. The notifier's types are checked against them.
import { findClosestName } from '@dod/runtime';

/** A single value, a map whose keys are not checked, a list, or a map of known keys. */
export type TemplateFieldShape =
  'value' | 'any' | readonly [TemplateFieldShape] | { readonly [key: string]: TemplateFieldShape };

function values<Name extends string>(...names: Name[]): Record<Name, 'value'> {
  return Object.fromEntries(names.map((name) => [name, 'value'])) as Record<Name, 'value'>;
}

const LIST = ['value'] as const;
const news = values('incidentId', 'title', 'link', 'team', 'at', 'event', 'reason', 'state', 'currentState');
const alert = values('name', 'status', 'severity', 'silenced', 'summary', 'description', 'value', 'url');
const step = {
  ...values('description', 'omittedChanges'),
  diff: [values('path', 'before', 'after')],
  overwrittenBy: [{ ...values('by', 'warning', 'sourceChange'), pause: 'any' }],
} as const;

export const WEBHOOK_TEMPLATE_FIELDS = {
  ...news,
  ...values('text', 'id', 'kind', 'version', 'severity', 'clearBy', 'cluster', 'namespace', 'ticketUrl'),
  ...values('teamChannel', 'onDuty', 'teamLead', 'assignee', 'ackedBy'),
  paged: LIST,
  references: LIST,
  alerts: { ...values('total', 'firing'), items: [{ ...alert, labels: 'any' }] },
  diagnosis: {
    ...values('summary', 'cause', 'foundBy', 'rootCause', 'severity', 'confidence', 'outage'),
    affects: LIST,
    evidence: [values('source', 'quote')],
    recommendations: LIST,
    limitations: LIST,
    changes: [values('at', 'description')],
    logs: LIST,
    chart: 'any',
    knowledge: 'any',
  },
  correction: values('author', 'actualRootCause', 'actualResolution', 'incorrect', 'diagnosed'),
  agent: values('status', 'reason'),
  plan: { ...values('id', 'kind', 'status', 'runsByItself', 'notice'), steps: [step] },
  risk: { ...values('level', 'score', 'requiredRole'), reasons: LIST, factors: LIST },
  // Only a digest has these two.
  total: 'value',
  items: [news],
} as const satisfies TemplateFieldShape;

export const isListFieldShape = (shape: TemplateFieldShape): shape is readonly [TemplateFieldShape] =>
  Array.isArray(shape);

/** The shape of what a dotted name leads to, if it leads to anything. */
export function findTemplateField(
  shape: TemplateFieldShape | undefined,
  [key, ...rest]: string[],
): TemplateFieldShape | undefined {
  if (key === undefined || shape === undefined || shape === 'any') return shape;
  if (shape === 'value') return undefined;
  if (!isListFieldShape(shape)) return findTemplateField(Object.hasOwn(shape, key) ? shape[key] : undefined, rest);
  if (key === 'length') return findTemplateField('value', rest);
  return /^\d+$/.test(key) ? findTemplateField(shape[0], rest) : undefined;
}

/** Every dotted name under a shape. The first item stands for a list's items. */
function listFieldNames(shape: TemplateFieldShape): string[] {
  if (typeof shape === 'string') return [];
  return Object.entries(shape).flatMap(([key, inner]) => [
    key,
    ...listFieldNames(inner).map((name) => `${key}.${name}`),
  ]);
}

/** The field that was probably meant: the same name at another depth, or else a name that is near. */
export function suggestTemplateField(name: string, scopes: TemplateFieldShape[]): string | undefined {
  const names = scopes.flatMap(listFieldNames);
  const moved = names.find((known) => known.endsWith(`.${name}`) || known.replaceAll('.0.', '.') === name);
  return moved ?? findClosestName(name, names);
}
