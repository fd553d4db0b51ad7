// Finds what YAML reads without complaint, but not as its writer meant. No message repeats a value, which may be a secret.
import { type Document, isPair, isScalar, isSeq, type Scalar, visit } from 'yaml';
import type { YamlProblemAtOffset } from './config-error.ts';

const SEVERAL_NAMES = /^[^\s=~,，、；]+(?:\s*[,，、；]\s*[^\s=~,，、；]*)+$/;
/** The keys whose items are a program's arguments, in which a comma is usual. */
const ARGUMENT_KEYS = ['args', 'command', 'script'];

function describeMistake({ source = '', type }: Scalar, isKey: boolean, isName: boolean): string | undefined {
  if (source.includes('\ufffd')) return 'this line is not UTF-8. Save the file as UTF-8';
  if (type !== 'PLAIN') return undefined;
  if (/^[“”‘’＂](?:.*[“”‘’＂])?$/s.test(source) || (isName && /^[“”‘’＂]/.test(source)))
    return 'YAML keeps curly quotes as part of the value. Write " in their place';
  if (isKey && source.includes('：')) return 'a key ends with a plain colon and a space. Write : in place of ：';
  if (isName && SEVERAL_NAMES.test(source))
    return 'YAML reads this as one item. Write [a, b] with a plain comma, or put quotes around it if it is one';
  return undefined;
}

export function findMisreadYamlValues(document: Document): YamlProblemAtOffset[] {
  const found: YamlProblemAtOffset[] = [];
  visit(document, {
    Scalar(role, node, ancestors) {
      const [owner, parent] = ancestors.slice(-2);
      const key = isPair(owner) && isScalar(owner.key) ? String(owner.key.value) : '';
      const message = describeMistake(node, role === 'key', isSeq(parent) && !ARGUMENT_KEYS.includes(key));
      if (message) found.push({ offset: node.range?.[0] ?? 0, message });
    },
  });
  return found;
}
