import type { ClusterSource } from '@dod/cluster';
import type { Config } from '@dod/config';
import type { ModelDiagnosis } from '@dod/investigation';
import { createQuoteVerifier, type Redact } from '@dod/observations';
import type { QuotableObservation } from '../grounding.ts';
import { claimsDroppedMessage } from '../messages.ts';
import { type CompletedToolCall, type ToolCaller } from '../tool-caller.ts';
import { auditRecommendations, removeUnsafeCommands } from './audit-recommended-commands.ts';
import type { ReasonerInput } from './reasoner-input.ts';
import { type ModelConclusion, verifyClaimedFinding } from './verify-claim.ts';

const MOST_FINDINGS = 3;

/** Runbooks and past incidents tell what may be wrong, or once was. They prove nothing about now. */
export const listQuotableObservations = (caller: ToolCaller): QuotableObservation[] =>
  caller.observed().filter(({ source }) => !/^(?:runbooks?|history|duty)(?:\/|$)/.test(source));

interface VerifyContext {
  config: Config;
  redact: Redact;
  caller: ToolCaller;
  source: ClusterSource | undefined;
}

/** Checks a model's conclusion against the evidence. If no finding survives, the recommendations are dropped too. */
export async function verifyConclusion(
  conclusion: ModelConclusion,
  given: ReasonerInput,
  { config, redact, caller, source }: VerifyContext,
): Promise<Omit<ModelDiagnosis, 'work'>> {
  const context = { given, source, observed: listQuotableObservations(caller), file: createQuoteVerifier() };
  const claims = conclusion.findings.slice(0, MOST_FINDINGS);
  const weighed = await Promise.all(
    claims.map((claim) =>
      verifyClaimedFinding({ ...claim, rootCause: removeUnsafeCommands(redact(claim.rootCause), config) }, context),
    ),
  );
  const findings = weighed
    .flatMap(({ finding }) => finding ?? [])
    .sort((one, other) => other.confidence - one.confidence);
  const droppedFindings = claims.length - findings.length;
  const droppedQuotes = weighed.reduce((sum, one) => sum + one.dropped, 0);
  const advice = conclusion.recommendations.map(({ action, command }) => ({
    action: redact(action),
    command: command && redact(command),
  }));
  const observations = context.file.observations();
  const isQuoted = ({ name, observation }: CompletedToolCall): boolean =>
    name !== 'read_context_archive' && Object.hasOwn(observations, observation.source);
  return {
    findings,
    recommendations: findings.length > 0 ? auditRecommendations(advice, config) : [],
    limitations:
      droppedFindings + droppedQuotes > 0
        ? [claimsDroppedMessage(droppedFindings, droppedQuotes)[config.language]]
        : [],
    observations,
    restsOn: caller.made.filter(isQuoted).map(({ name, args }) => ({ name, args })),
  };
}
