// A question that asks for a fix. Its answer offers a plan, which is made and approved as any incident's is.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterConfig } from '@dod/config';
import { type Answer, fixTargetRequest } from '@dod/events';
import { describeTarget, formatPlan } from '@dod/procedures';
import { hasConfidentFinding } from '@dod/reasoning';
import {
  Outage,
  Refusal,
  removeControlCharacters,
  SECOND_MS,
  type Text,
  timeoutSignal,
  untranslatedText,
} from '@dod/runtime';
import { findIncident, findLatestDecision, findPlan, type Incident } from '@dod/store';
import type { Dependencies } from '../dependencies.ts';
import * as messages from './messages.ts';
import { type QuestionTurn } from './question-turn.ts';

const DECISION_TIMEOUT_MS = 20 * SECOND_MS;
const POLL_MS = 200;

type Offer = { note: Text } & Pick<Answer, 'remediation'>;

/** Waits until the incident, or the parent that it is linked under, has a decision. Undefined on timeout. */
async function waitForDecision(
  { store }: Dependencies,
  id: string,
  signal: AbortSignal,
): Promise<Incident | undefined> {
  const deadline = timeoutSignal(DECISION_TIMEOUT_MS);
  for (let wanted = id; !deadline.aborted; await sleep(POLL_MS, undefined, { signal })) {
    const incident = await store.query((db) => findIncident(db, wanted));
    if (incident?.parentId) wanted = incident.parentId;
    else if (!incident?.pending) return incident;
  }
  return undefined;
}

async function describeOffer(dependencies: Dependencies, opened: string, signal: AbortSignal): Promise<Offer> {
  const { store } = dependencies;
  const incident = await waitForDecision(dependencies, opened, signal);
  const incidentId = incident?.id ?? opened;
  const plan = await store.query((db) => findPlan(db, incident?.planId ?? null));
  const decision = await store.query((db) => findLatestDecision(db, incidentId));
  if (plan?.status !== 'proposed' || !decision) {
    const why = incident && decision?.action === 'escalate' ? decision.reasons.join(' ') : '';
    return { note: messages.noPendingPlanMessage(incidentId, why), remediation: { incidentId, planId: null } };
  }
  const note = messages.fixOfferedMessage(incidentId, plan.id, formatPlan(plan).en, decision);
  return { note, remediation: { incidentId, planId: plan.id } };
}

async function offerFix(
  dependencies: Dependencies,
  { by, signal, isForwarded }: QuestionTurn,
  cluster: ClusterConfig | undefined,
  { report }: Answer,
): Promise<Offer> {
  if (!dependencies.config.remediation.on_request) return { note: messages.FIXES_ARE_OFF_MESSAGE };
  if (!cluster || cluster.peer || isForwarded) return { note: messages.FIXES_ARE_LOCAL_MESSAGE };
  const fixable =
    report?.findings.filter((one) => one.fix.length > 0 && hasConfidentFinding({ ...report, findings: [one] })) ?? [];
  const [finding] = fixable;
  if (!finding) return { note: messages.NO_SAFE_FIX_MESSAGE };
  if (new Set(fixable.map(({ resource }) => describeTarget(resource))).size > 1)
    return { note: messages.SEVERAL_FAULTS_MESSAGE };
  try {
    const request = { by, cluster: cluster.name, target: finding.resource };
    const { incidentId } = await dependencies.bus.ask(fixTargetRequest, request);
    return await describeOffer(dependencies, incidentId, signal);
  } catch (error) {
    if (error instanceof Refusal) return { note: messages.noFixOfferedMessage(error.text) };
    if (error instanceof Outage) return { note: messages.noFixOfferedMessage(untranslatedText(error.message)) };
    throw error;
  }
}

/** Ends the answer with the offer, or with why there is none. `cluster` is undefined when several were asked. */
export async function appendFixOffer(
  dependencies: Dependencies,
  turn: QuestionTurn,
  cluster: ClusterConfig | undefined,
  answer: Answer,
): Promise<Answer> {
  if (!turn.remediate) return answer;
  const { note, remediation } = await offerFix(dependencies, turn, cluster, answer);
  const ending = removeControlCharacters(`\n\n${note[turn.language]}`);
  turn.say(ending);
  return { ...answer, answer: answer.answer + ending, remediation };
}
