import type { RawCustomResource } from '../../api/convert/custom-resource.ts';
import type { JsonObject } from '../../model/custom-resource.ts';
import type { DescribeSection } from './section.ts';

const LIST_FIELD = /^(?:conditions|parents|listeners)$|(?:Refs|References)$/;

/** `Last Transition Time` is how kubectl prints `lastTransitionTime`. */
const toFieldName = (heading: string): string =>
  heading.replace(/^\S+/, (word) => word.toLowerCase()).replaceAll(' ', '');

function toValue(section: DescribeSection): unknown {
  if (section.value !== '' || section.parts.length === 0) {
    const text = section.items.join('\n');
    return /^(?:true|false|\d{1,15})$/.test(text) ? JSON.parse(text) : text;
  }
  // The items of a list are printed with nothing between them, so a field that comes again starts the next item.
  const items: Map<string, unknown>[] = [];
  for (const part of section.parts) {
    const name = toFieldName(part.key);
    if (items.at(-1)?.has(name) !== false) items.push(new Map());
    items.at(-1)?.set(name, toValue(part));
  }
  const objects = items.map((item) => Object.fromEntries(item));
  return objects.length > 1 || LIST_FIELD.test(toFieldName(section.key)) ? objects : objects[0];
}

/** Rebuilds a custom resource from the field-by-field text that `kubectl describe` prints for it. */
export function parseDescribedCustomResource(object: DescribeSection): RawCustomResource {
  const field = (key: string): unknown => {
    const section = object.part(key);
    return section && toValue(section);
  };
  return {
    apiVersion: object.text('API Version'),
    kind: object.text('Kind'),
    metadata: {
      ...(field('Metadata') as JsonObject),
      name: object.text('Name'),
      namespace: object.text('Namespace') || undefined,
    },
    spec: field('Spec'),
    status: field('Status'),
  };
}
