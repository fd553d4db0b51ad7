import { findClosestName } from '@dod/runtime';
import * as z from 'zod';
import type { ConfigKeyPath } from './config-error.ts';
import { configSchema } from './schema.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The file's shape as people write it, for editors. */
export function buildConfigJsonSchema(): JsonSchema {
  return { title: 'dod-agent configuration', ...z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' }) };
}

/** A file may repeat one mistake in every team, and each description takes milliseconds. */
const described = new WeakMap<z.ZodType, JsonSchema>();

/** Returns the key allowed at `path` whose spelling is near to `key`, if there is one. */
export function suggestKnownKey(
  path: ConfigKeyPath,
  key: string,
  format: z.ZodType = configSchema,
): string | undefined {
  let schema: JsonSchema = described.get(format) ?? z.toJSONSchema(format, { io: 'input' });
  described.set(format, schema);
  for (const step of path) {
    schema = (
      typeof step === 'number' ? schema.items : (schema.properties?.[String(step)] ?? schema.additionalProperties)
    ) as JsonSchema;
  }
  return findClosestName(key, Object.keys(schema.properties ?? {}));
}
