import { type CustomResource, toObjectKey } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { adviseWithKubectlDescribe } from '../../messages/format.ts';
import * as messages from '../../messages/operators.ts';
import { getStringField, toJsonObjectList } from '../../operators/json-fields.ts';
import type { Analyzer, CandidateWorkload, ClusterSnapshot, Hypothesis } from '../../types/index.ts';
import { analyzeEachCandidate } from '../analyze-each.ts';
import { planArgoRolloutRollback } from './argo-rollout-fixes.ts';

/** The analysis itself broke, which says nothing of the new revision. */
const ANALYSIS_ERROR = /assessed Error|consecutiveErrors/;

/** The latest analysis run may hold an error that the Rollout's own message leaves out. */
function findAnalysisError(
  { resource }: CandidateWorkload,
  { custom }: ClusterSnapshot,
): { run?: CustomResource; message?: string } {
  const [run] = custom.resources
    .filter(({ kind, owner }) => kind === 'AnalysisRun' && owner && toObjectKey(owner) === toObjectKey(resource))
    .sort((one, other) => Number(other.createdAt ?? 0) - Number(one.createdAt ?? 0));
  const message = toJsonObjectList(run?.status.metricResults)
    .filter(({ phase }) => phase === 'Error' || phase === 'Failed')
    .flatMap((result) => [result, ...toJsonObjectList(result.measurements)])
    .map((one) => getStringField(one, 'message'))
    .find(Boolean);
  return { run, message };
}

function explain(candidate: CandidateWorkload, snapshot: ClusterSnapshot): Hypothesis[] {
  const { resource, controller, revisions } = candidate;
  const update = controller?.update;
  if (!controller || !update || (!update.aborted && update.phase !== 'Degraded')) return [];
  const advice = [adviseWithKubectlDescribe(messages.adviseResolveReportedError(resource), resource)];
  if (!update.aborted) {
    // A missed deadline only says that the new pods did not become ready.
    const cause = /ProgressDeadlineExceeded/.test(update.message ?? '') ? 'rollout-stuck' : 'operator-error';
    const rootCause = messages.argoRolloutDegradedMessage(resource, update.message);
    return [
      {
        cause,
        resource,
        certainty: 'strong',
        rootCause,
        evidence: quoteEvidence(controller, update.message ?? update.phase),
        advice,
      },
    ];
  }

  const analysis = findAnalysisError(candidate, snapshot);
  const own = update.message?.replace(/^RolloutAborted: (?:Rollout aborted update to revision \d+:? ?)?/, '');
  const message = [own, !own?.includes(analysis.message ?? '') && analysis.message].filter(Boolean).join(': ');
  const stable = update.stable === update.current ? undefined : revisions.find(({ name }) => name === update.stable);
  const back = stable && planArgoRolloutRollback(controller, stable);
  const isUnmeasured = ANALYSIS_ERROR.test(message);
  return [
    {
      cause: 'rollout-aborted',
      resource,
      certainty: 'confirmed',
      detail: update.current,
      rootCause: messages.argoRolloutAbortedMessage(resource, message, stable?.number),
      evidence: [
        ...quoteEvidence(controller, update.message ?? update.phase),
        ...quoteEvidence(analysis.run, analysis.message),
      ],
      advice: [
        ...(isUnmeasured
          ? [{ action: messages.FIX_ROLLOUT_ANALYSIS_ADVICE, kubectl: `get analysisruns -n ${resource.namespace}` }]
          : []),
        ...(back?.advice ?? advice),
      ],
      fix: isUnmeasured ? [] : back?.fix,
    },
  ];
}

export const argoRolloutAnalyzer: Analyzer = { analyze: analyzeEachCandidate(explain) };
