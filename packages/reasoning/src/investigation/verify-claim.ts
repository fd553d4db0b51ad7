// The schema of a model's conclusion, and the check of each finding that it claims.
import { API_NAMES_BY_KIND, type ClusterSource, parseKind, toObjectKey, toObjectRef } from '@dod/cluster';
import {
  type Finding,
  isCriticalAlert,
  MAX_ROOT_CAUSE_LENGTH,
  type ReportResourceRef,
  truncateEnd,
} from '@dod/investigation';
import type { QuoteVerifier } from '@dod/observations';
import { type Action, actionSchema } from '@dod/procedures';
import * as z from 'zod';
import { isNameObserved, type QuotableObservation, verifyQuote } from '../grounding.ts';
import { ALERT_SOURCE_PREFIX, type ReasonerInput } from './reasoner-input.ts';

const MOST_QUOTES = 8;
/** The highest confidence of a finding: in general, when a quote was invented, and when it quotes only alerts. */
const MAX_CONFIDENCE = { any: 0.9, caughtOut: 0.7, alertsOnly: 0.5 };

const claim = z.object({
  cause: z.string(),
  resource: z.object({ kind: z.string(), namespace: z.string().nullish(), name: z.string() }),
  rootCause: z.string(),
  evidence: z.array(z.object({ source: z.string().default(''), quote: z.string() })),
  confidence: z.number().min(0).max(1),
  fix: z
    .object({
      type: z.enum(['none', 'restart', 'rollback', 'scale', 'delete_pod', 'cordon']),
      number: z.number().nullish(),
    })
    .nullish()
    .catch(undefined),
});
type Claim = z.infer<typeof claim>;

export const modelConclusionSchema = z.object({
  findings: z.array(claim),
  recommendations: z.array(z.object({ action: z.string(), command: z.string().nullish() })).default([]),
});
export type ModelConclusion = z.infer<typeof modelConclusionSchema>;

interface ClaimContext {
  given: ReasonerInput;
  observed: QuotableObservation[];
  source: ClusterSource | undefined;
  file: QuoteVerifier;
}

/** A log line can name anything, so a Kubernetes object must also exist in the cluster, if that can be listed. */
async function resolveResource(
  named: Claim['resource'],
  context: ClaimContext,
): Promise<ReportResourceRef | undefined> {
  const { given, observed, source } = context;
  const { name } = named;
  const kind = parseKind(named.kind);
  if (!kind) return isNameObserved(name, observed) ? { kind: 'External', name } : undefined;
  const namespace = API_NAMES_BY_KIND[kind].clusterWide ? undefined : named.namespace || given.namespace;
  const resource = toObjectRef({ kind, namespace, name });
  const isPlaced = !namespace || namespace === given.namespace || isNameObserved(namespace, observed);
  const listed = await source?.list(kind, namespace).catch(() => undefined);
  if (!listed) return isPlaced && isNameObserved(name, observed) ? resource : undefined;
  const found = listed.find((one) => one.name === name);
  const unasked = observed.map((one) => ({ ...one, asked: undefined }));
  return found && isNameObserved(name, unasked) ? toObjectRef(found) : undefined;
}

/** Whether it is what was asked about, or something that code tied to the fault. */
function isInScope(resource: ReportResourceRef, { report, target, namespace }: ReasonerInput): boolean {
  const tied = report.findings.flatMap((one) => [one.resource, ...one.affects]);
  return (
    tied.some((one) => toObjectKey(one) === toObjectKey(resource)) ||
    (resource.name === target?.name && resource.namespace === namespace)
  );
}

/** The model picks only the kind of action. Its target is the finding's resource, and it can take nothing to zero. */
function toFix({ fix }: Claim, target: ReportResourceRef): Action[] {
  const amount = { rollback: { toRevision: fix?.number }, scale: { replicas: fix?.number || undefined } };
  const { data } = actionSchema.safeParse({ type: fix?.type, target, ...amount[fix?.type as keyof typeof amount] });
  return data ? [data] : [];
}

/** Returns the finding, with its confidence limited by its evidence, and the number of quotes that were dropped. */
export async function verifyClaimedFinding(
  claimed: Claim,
  context: ClaimContext,
): Promise<{ finding?: Finding; dropped: number }> {
  const { given, observed, file } = context;
  const offered = claimed.evidence.slice(0, MOST_QUOTES);
  const subject = `${claimed.resource.namespace ?? ''} ${claimed.resource.name}`;
  const quotes = offered.flatMap((one) => verifyQuote(one, observed, subject) ?? []);
  const dropped = offered.length - quotes.length;
  const rootCause = truncateEnd(claimed.rootCause, MAX_ROOT_CAUSE_LENGTH);
  const resource = quotes.length > 0 && rootCause ? await resolveResource(claimed.resource, context) : undefined;
  if (!resource) return { dropped };

  const isComplaint = quotes.every(({ observation }) => observation.source.startsWith(ALERT_SOURCE_PREFIX));
  const ceiling = MAX_CONFIDENCE[isComplaint ? 'alertsOnly' : dropped > 0 ? 'caughtOut' : 'any'];
  const confidence = Math.min(ceiling, (claimed.confidence * quotes.length) / offered.length);
  const causeWords = claimed.cause.toLowerCase().match(/[a-z0-9]{1,20}/g);
  const cause = causeWords?.slice(0, 5).join('-') ?? 'unknown';
  // The affected resources set the urgency, so they come from the rule-based finding and not from the model.
  const [first] = given.report.findings;
  const affects = first
    ? [first.resource, ...first.affects].filter((one) => toObjectKey(one) !== toObjectKey(resource))
    : [];
  const finding: Finding = {
    cause,
    resource,
    signature: `${cause}:${toObjectKey(resource)}`,
    foundBy: 'model',
    rootCause,
    severity: first?.outage || given.alerts.some(isCriticalAlert) ? 'critical' : 'warning',
    confidence: Math.round(confidence * 100) / 100,
    evidence: file.verifyQuotes(quotes),
    affects,
    outage: first?.outage ?? false,
    fix: isInScope(resource, given) ? toFix(claimed, resource) : [],
  };
  return { finding, dropped };
}
