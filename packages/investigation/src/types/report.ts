import { chartSchema } from '@dod/metrics';
import { actionSchema } from '@dod/procedures';
import * as z from 'zod';

const resource = z.object({ kind: z.string(), namespace: z.string().optional(), name: z.string() });
export type ReportResourceRef = z.infer<typeof resource>;

const evidence = z.array(z.object({ source: z.string(), quote: z.string() }));

export const MAX_ROOT_CAUSE_LENGTH = 400;

/** The worst first. */
export const FINDING_SEVERITIES = ['critical', 'warning', 'info'] as const;
export type FindingSeverity = (typeof FINDING_SEVERITIES)[number];

const finding = z.object({
  cause: z.string().describe('A stable code, such as oom-killed, or unknown'),
  resource: resource.describe('The thing to change'),
  signature: z
    .string()
    .describe('The cause, the resource and the deciding detail: the same for as long as the fault is'),
  foundBy: z.enum(['code', 'model']),
  fromMetrics: z.literal(true).optional().describe('It rests on metrics or traces, and not on the state of a cluster'),
  rootCause: z.string().max(MAX_ROOT_CAUSE_LENGTH),
  severity: z
    .enum(FINDING_SEVERITIES)
    .optional()
    .describe('critical: an outage, or the cause of a critical alert. info: it fails nothing now. Absent before 0.3.0'),
  confidence: z.number().min(0).max(1),
  evidence: evidence.describe('Verbatim quotes from stored observations'),
  affects: z.array(resource),
  outage: z.boolean().describe('Whether a workload that should be serving has nothing ready'),
  fix: z.array(actionSchema).describe('Typed actions that address the cause; empty when no safe fix is known'),
  fixConfidence: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe('How sure it is that the fix will help. When absent, `confidence` stands for it'),
});
export type Finding = z.infer<typeof finding>;

const change = z.object({
  at: z.iso.datetime(),
  kind: z.enum(['rollout', 'rollback', 'helm', 'configuration', 'scaling', 'node']),
  resource,
  summary: z.string(),
  involved: z.boolean().describe('Whether it touched the target, or a workload that a finding names'),
});
export type TimelineChange = z.infer<typeof change>;

const context = z.object({
  changes: z.array(change).optional().describe('What changed in the last two hours, the latest first'),
  logs: z
    .object({
      read: z.string().describe('How much was read'),
      errors: z.array(z.object({ resource, count: z.int(), message: z.string(), note: z.string() })),
    })
    .optional()
    .describe('The top errors in the logs of Ready pods, when no cause was found'),
  rollouts: z
    .array(z.object({ resource, revision: z.int(), at: z.iso.datetime(), changes: z.array(z.string()) }))
    .describe('Recent rollouts in the namespace, the latest first'),
  relatedAlerts: z
    .array(
      z.object({
        name: z.string(),
        severity: z.string(),
        startsAt: z.iso.datetime(),
        incidentId: z.string().nullable(),
      }),
    )
    .describe('Other firing alerts of the same namespace or node'),
  alertValues: evidence.optional().describe("What the alerts' own expressions gave, where there is a Prometheus"),
  charts: z.array(chartSchema).optional().describe('The series behind the alerts and findings, as they were read'),
  callPath: z
    .array(z.string())
    .optional()
    .describe('From the service that alerted to the one where the trouble starts'),
  settling: z
    .array(resource)
    .describe('Workloads that are not fully ready, and have not had long enough to be at fault'),
  ruledOut: z.array(z.string()).describe('What was looked for and is not there, when the cause is unknown'),
});
export type ReportContext = z.infer<typeof context>;

const modelActivity = z.object({
  outcome: z
    .enum(['pending', 'completed', 'partial', 'failed', 'reused'])
    .describe('Still at work; done; stopped at a limit; gave no usable answer; or had seen the same evidence before'),
  plan: z.array(z.string()).describe('What it set out to check'),
  steps: z.array(
    z.object({
      decision: z.enum(['continue', 'deep_query', 'report']),
      why: z.string(),
      calls: z.array(
        z.object({
          call: z.string(),
          source: z.string().describe('As evidence names its result'),
          result: z.string().optional().describe('The source of the observation that holds what this call gave'),
        }),
      ),
    }),
  ),
  inputTokens: z.int(),
  outputTokens: z.int(),
  cost: z.number().describe('In the currency of the configured prices, and 0 without any'),
});
export type ModelActivity = z.infer<typeof modelActivity>;

const citations = z.object({
  runbook: z
    .object({
      title: z.string(),
      section: z.string(),
      source: z.string(),
      url: z.string().nullable(),
      text: z.string().describe('The section, in Markdown'),
      matchedBy: z.enum(['url', 'alert', 'cause', 'words']),
    })
    .optional(),
  similar: z
    .array(
      z.object({
        id: z.string(),
        title: z.string(),
        at: z.iso.datetime(),
        similarity: z.number(),
        cause: z.string().nullable(),
        fix: z.string().nullable(),
      }),
    )
    .describe('Ended incidents like this one, with what fixed them'),
});
export type KnowledgeCitations = z.infer<typeof citations>;

export const reportSchema = z.object({
  status: z.enum(['completed', 'partial']),
  summary: z.string().optional().describe('The conclusion, on one line. Absent before 0.3.0'),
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
  context: context.optional().describe('Absent when nothing was read'),
  knowledge: citations.optional().describe('Guidance, and never evidence. Absent when nothing matches'),
  model: modelActivity.optional().describe('Absent when no model was asked'),
});
export type Report = z.infer<typeof reportSchema>;

/** A model's diagnosis, after every check. It is stored apart from the report that the analyzers made. */
export interface ModelDiagnosis extends Pick<Report, 'findings' | 'recommendations' | 'limitations'> {
  work: ModelActivity;
  observations: Record<string, string>;
  /** The calls whose results it quotes. Making them again shows whether it still holds. */
  restsOn: { name: string; args: unknown }[];
}
