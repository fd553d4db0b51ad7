import { labelMatcherTextSchema } from '@dod/alerts';
import * as z from 'zod';
import { nonEmptyStringSchema } from './value-schemas.ts';

const kubernetesName = z
  .string()
  .regex(/^[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?$/, 'expected a Kubernetes name, such as checkout');

export const workloadMappingConfig = z
  .strictObject({
    matchers: z
      .array(labelMatcherTextSchema)
      .default([])
      .describe('The alerts that it applies to. Default: all that have workload_label'),
    workload: kubernetesName.optional().describe('The name of the workload'),
    workload_label: nonEmptyStringSchema.optional().describe("The label whose value is the workload's name"),
    namespace: kubernetesName.optional().describe("Default: the alert's"),
  })
  .refine(({ workload, workload_label }) => !workload !== !workload_label, 'give either workload or workload_label')
  .refine(
    ({ workload, matchers }) => !workload || matchers.length > 0,
    'give matchers, or every alert would be about this workload',
  );
