import * as z from 'zod';
import { procedureBackendKeys } from './procedure-backends.ts';
import { nonEmpty, stringMap } from './value-schemas.ts';

export const procedureConfig = z.strictObject({
  file: nonEmpty.optional().describe('Its skill file. A relative path starts at this file. Default: the shipped one'),
  params: stringMap.describe('Values for the parameters that a run does not give'),
  param_files: z
    .record(z.string(), nonEmpty)
    .default({})
    .describe('As params, each read from a file when a run is made'),
  ...procedureBackendKeys,
});
export type ProcedureConfig = z.infer<typeof procedureConfig>;
