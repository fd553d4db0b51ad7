import { type Document, visit } from 'yaml';
import type { YamlProblemAtOffset } from './config-error.ts';

export type EnvVariables = Record<string, string | undefined>;

const REFERENCE = /\$\$\{|\$\{(?:([A-Za-z_]\w*)(?::-([^${}]*))?\})?/g;

/** Fills in `${NAME}` and `${NAME:-default}`. The values have been parsed already, so a variable cannot add YAML. */
export function substituteEnvVariables(document: Document, variables: EnvVariables): YamlProblemAtOffset[] {
  const found: YamlProblemAtOffset[] = [];
  visit(document, {
    Scalar(role, node) {
      if (role === 'key' || typeof node.value !== 'string') return;
      node.value = node.value.replace(REFERENCE, (whole, name?: string, fallback?: string) => {
        if (whole === '$${') return '${';
        const given = name && Object.hasOwn(variables, name) ? variables[name] : undefined;
        const value = given || (fallback ?? given);
        if (value !== undefined) return value;
        const message = name
          ? `the environment variable ${name} is not set`
          : 'expected ${NAME} or ${NAME:-default}. Write $${ for a plain ${';
        found.push({ offset: node.range?.[0] ?? 0, message });
        return '';
      });
    },
  });
  return found;
}
