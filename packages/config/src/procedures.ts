import * as z from 'zod';
import { procedureBackendSchemaFields } from './procedure-backends.ts';
import { nonEmptyStringSchema, stringMapSchema } from './value-schemas.ts';

export const procedureConfig = z.strictObject({
  file: nonEmptyStringSchema
    .optional()
    .describe('Its skill file. A relative path starts at this file. Default: the shipped one'),
  params: stringMapSchema.describe('Values for the parameters that a run does not give'),
  param_files: z
    .record(z.string(), nonEmptyStringSchema)
    .default({})
    .describe('As params, each read from a file when a run is made'),
  ...procedureBackendSchemaFields,
});
export type ProcedureConfig = z.infer<typeof procedureConfig>;
