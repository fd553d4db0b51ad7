import { action } from '@dod/procedures';
import * as z from 'zod';

const resource = z.object({ kind: z.string(), namespace: z.string().optional(), name: z.string() });
export type Resource = z.infer<typeof resource>;

export const finding = z.object({
  cause: z.string().describe('A stable code, such as oom-killed'),
  resource: resource.describe('The thing to change'),
  rootCause: z.string().max(400),
  confidence: z.number().min(0).max(1),
  evidence: z
    .array(z.object({ source: z.string(), quote: z.string() }))
    .describe('Verbatim quotes from stored observations'),
  affects: z.array(resource),
  outage: z.boolean().describe('Whether a workload that should be serving has nothing ready'),
  fix: z.array(action).describe('Typed actions that address the cause; empty when no safe fix is known'),
});
export type Finding = z.infer<typeof finding>;

export const report = z.object({
  status: z.enum(['completed', 'partial']),
  findings: z.array(finding).describe('Faults only, the likeliest root cause first'),
  recommendations: z.array(
    z.object({
      priority: z.enum(['high', 'medium', 'low']),
      action: z.string(),
      command: z.string().optional(),
      risk: z.string().optional(),
    }),
  ),
  limitations: z.array(z.string()),
});
export type Report = z.infer<typeof report>;
