import { parseAllDocuments } from 'yaml';
import type { KubectlCommand } from './command-line.ts';

export const isJsonOrYaml = ({ output }: KubectlCommand, text: string): boolean =>
  text.startsWith('{') || output === 'yaml';

function parseYaml(text: string): unknown[] {
  // The check for repeated keys takes quadratic time.
  return parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false }).flatMap((document) => {
    if (document.errors[0]) throw document.errors[0];
    return document.toJS() ?? [];
  });
}

/** The objects in the output of `-o json` or `-o yaml`, whether it shows one or a list. */
export function parseJsonOrYamlObjects<T>(text: string): T[] {
  const documents = (text.startsWith('{') ? [JSON.parse(text)] : parseYaml(text)) as { items?: T[] }[];
  return documents.flatMap((document) => document.items ?? [document as T]);
}
