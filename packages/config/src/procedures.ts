import * as z from 'zod';
import { backendKeys } from './procedure-backends.ts';

const path = z.string().min(1);

export const procedureConfig = z.strictObject({
  file: path.optional().describe('Its skill file. A relative path starts at this file. Default: the shipped one'),
  params: z.record(z.string(), z.string()).default({}).describe('Values for the parameters that a run does not give'),
  param_files: z.record(z.string(), path).default({}).describe('As params, each read from a file when a run is made'),
  ...backendKeys,
});
export type ProcedureConfig = z.infer<typeof procedureConfig>;
