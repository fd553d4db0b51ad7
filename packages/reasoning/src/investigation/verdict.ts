import type { ClusterSource } from '@dod/cluster';
import type { Config } from '@dod/config';
import type { Opinion } from '@dod/investigation';
import { createEvidenceFile, type Redact } from '@dod/observations';
import { type Call, type Caller } from '../calls.ts';
import type { Quotable } from '../grounding.ts';
import { dropped } from '../words/limitations.ts';
import { auditedAdvice, withoutUnsafeCommands } from './advice.ts';
import type { Case } from './case.ts';
import { type Conclusion, weigh } from './claims.ts';

const MOST_FINDINGS = 3;

/** Runbooks and past incidents tell what may be wrong, or once was. They prove nothing about now. */
export const evidenceIn = (caller: Caller): Quotable[] =>
  caller.observed().filter(({ source }) => !/^(?:runbooks?|history|duty)(?:\/|$)/.test(source));

interface Bench {
  config: Config;
  redact: Redact;
  caller: Caller;
  source: ClusterSource | undefined;
}

/** Checks a model's conclusion against the evidence. If no finding survives, the recommendations are dropped too. */
export async function judge(
  conclusion: Conclusion,
  given: Case,
  { config, redact, caller, source }: Bench,
): Promise<Omit<Opinion, 'work'>> {
  const court = { given, source, observed: evidenceIn(caller), file: createEvidenceFile() };
  const claims = conclusion.findings.slice(0, MOST_FINDINGS);
  const weighed = await Promise.all(
    claims.map((claim) =>
      weigh({ ...claim, rootCause: withoutUnsafeCommands(redact(claim.rootCause), config) }, court),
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
  const observations = court.file.observations();
  const isQuoted = ({ name, observation }: Call): boolean =>
    name !== 'read_context_archive' && Object.hasOwn(observations, observation.source);
  return {
    findings,
    recommendations: findings.length > 0 ? auditedAdvice(advice, config) : [],
    limitations: droppedFindings + droppedQuotes > 0 ? [dropped(droppedFindings, droppedQuotes)[config.language]] : [],
    observations,
    restsOn: caller.made.filter(isQuoted).map(({ name, args }) => ({ name, args })),
  };
}
