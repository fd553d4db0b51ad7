// A question that asks for a fix. Its answer offers a plan, which is made and approved as any incident's is.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterConfig } from '@dod/config';
import { type Answer, requestFix } from '@dod/events';
import type { Text } from '@dod/investigation';
import { describeFix, describeTarget } from '@dod/procedures';
import { isSure } from '@dod/reasoning';
import { Outage, Refusal, SECOND, timeLimit, verbatim } from '@dod/runtime';
import { findIncident, findPlan, type Incident, latestDecision } from '@dod/store';
import type { Dependencies } from '../dependencies.ts';
import { plain, type Turn } from './turn.ts';
import * as words from './words.ts';

const PATIENCE_MS = 20 * SECOND;
const POLL_MS = 200;

type Offer = { note: Text } & Pick<Answer, 'remediation'>;

/** Waits until the incident, or the parent that it is linked under, has a decision. Undefined on timeout. */
async function decided({ store }: Dependencies, id: string, signal: AbortSignal): Promise<Incident | undefined> {
  const patience = timeLimit(PATIENCE_MS);
  for (let wanted = id; !patience.aborted; await sleep(POLL_MS, undefined, { signal })) {
    const incident = await store.query((db) => findIncident(db, wanted));
    if (incident?.parentId) wanted = incident.parentId;
    else if (!incident?.pending) return incident;
  }
  return undefined;
}

async function offerIn(dependencies: Dependencies, opened: string, signal: AbortSignal): Promise<Offer> {
  const { store } = dependencies;
  const incident = await decided(dependencies, opened, signal);
  const incidentId = incident?.id ?? opened;
  const plan = await store.query((db) => findPlan(db, incident?.planId ?? null));
  const decision = await store.query((db) => latestDecision(db, incidentId));
  if (plan?.status !== 'proposed' || !decision) {
    const why = incident && decision?.action === 'escalate' ? decision.reasons.join(' ') : '';
    return { note: words.noPlanWaits(incidentId, why), remediation: { incidentId, planId: null } };
  }
  const note = words.offered(incidentId, plan.id, describeFix(plan), decision);
  return { note, remediation: { incidentId, planId: plan.id } };
}

async function offer(
  dependencies: Dependencies,
  { by, signal, isForwarded }: Turn,
  cluster: ClusterConfig | undefined,
  { report }: Answer,
): Promise<Offer> {
  if (!dependencies.config.remediation.on_request) return { note: words.FIXES_ARE_OFF };
  if (!cluster || cluster.peer || isForwarded) return { note: words.FIXES_ARE_LOCAL };
  const fixable = report?.findings.filter((one) => one.fix.length > 0 && isSure({ ...report, findings: [one] })) ?? [];
  const [finding] = fixable;
  if (!finding) return { note: words.NO_SAFE_FIX };
  if (new Set(fixable.map(({ resource }) => describeTarget(resource))).size > 1) return { note: words.SEVERAL_FAULTS };
  try {
    const request = { by, cluster: cluster.name, target: finding.resource };
    const { incidentId } = await dependencies.bus.ask(requestFix, request);
    return await offerIn(dependencies, incidentId, signal);
  } catch (error) {
    if (error instanceof Refusal) return { note: words.noOffer(error.text) };
    if (error instanceof Outage) return { note: words.noOffer(verbatim(error.message)) };
    throw error;
  }
}

/** Ends the answer with the offer, or with why there is none. `cluster` is undefined when several were asked. */
export async function withOffer(
  dependencies: Dependencies,
  turn: Turn,
  cluster: ClusterConfig | undefined,
  answer: Answer,
): Promise<Answer> {
  if (!turn.remediate) return answer;
  const { note, remediation } = await offer(dependencies, turn, cluster, answer);
  const ending = plain(`\n\n${note[turn.language]}`);
  turn.say(ending);
  return { ...answer, answer: answer.answer + ending, remediation };
}
