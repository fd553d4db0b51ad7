import type { ConcernCode } from '../concerns.ts';

/** jq writes nothing, but it can read the environment, and files as modules. `.env` is just a field. */
export function auditJqFilter(program: string): ConcernCode[] {
  if (/(?<![\w.])(?:env|ENV)\b/.test(program)) return ['environment'];
  return /(?<![\w.])(?:import|include|modulemeta)\b/.test(program) ? ['usage'] : [];
}
