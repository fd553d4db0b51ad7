// Has a model choose the next change after a failed fix. The choice goes to safety-audit as a proposal.

import { type ClusterObject, type ClusterSource, toObjectKey, toObjectRef } from '@dod/cluster';
import { findClusterConfig } from '@dod/config';
import type { AgentState } from '@dod/lifecycle';
import { createNextStepChooser, type NextRemediationStep, type NextStepLimits } from '@dod/reasoning';
import {
  applyIncidentSignals,
  type Db,
  equalsAnySql,
  findIncident,
  findLatestDiagnosis,
  type Incident,
  plans,
  runs,
} from '@dod/store';
import { eq } from 'drizzle-orm';
import type { ClusterOpener } from './cluster-access.ts';
import type { Dependencies } from './dependencies.ts';
import type { Investigator } from './investigator.ts';
import { AGENT_NOT_CONFIGURED_MESSAGE } from './messages.ts';
import { loadIncidentAlerts } from './related-alerts.ts';
import type { ToolboxFactory } from './toolbox-factory.ts';

type Targets = NextStepLimits['targets'];

/** The first plan's targets and the resource that it was to cure, with all that was tried since. */
async function loadLimits(db: Db, incidentId: string, { planIds }: AgentState): Promise<NextStepLimits> {
  const steps = await db
    .select({ id: plans.id, actions: plans.actions, result: runs.reason })
    .from(plans)
    .leftJoin(runs, eq(runs.planId, plans.id))
    .where(equalsAnySql(plans.id, planIds));
  steps.sort((one, other) => planIds.indexOf(one.id) - planIds.indexOf(other.id));
  const cured = (await findLatestDiagnosis(db, incidentId))?.findings[0]?.resource;
  const targets = [...(cured ? [cured] : []), ...(steps[0]?.actions.map(({ target }) => target) ?? [])];
  return {
    targets: [...new Map(targets.map((one) => [toObjectKey(one), one])).values()],
    tried: steps.flatMap(({ actions, result }) => actions.map((action) => ({ action, result: result ?? '' }))),
  };
}

async function listOwnedPods(source: ClusterSource, owner: Targets[number]): Promise<Targets> {
  const { namespace } = owner;
  if (!namespace) return [];
  const ownedBy = (owners: Targets, all: ClusterObject[] = []): Targets =>
    all
      .filter(({ owner: its }) => owners.some(({ kind, name }) => its?.kind === kind && its.name === name))
      .map(toObjectRef);
  const [sets, pods] = await Promise.all(
    (['ReplicaSet', 'Pod'] as const).map((kind) => source.list(kind, namespace).catch(() => undefined)),
  );
  return ownedBy([owner, ...ownedBy([owner], sets)], pods);
}

/** Returns the handler of a request for the next step. A copy that stops leaves the request to another. */
export function createNextFixStepHandler(
  dependencies: Dependencies,
  {
    access,
    investigator,
    openToolbox,
  }: { access: ClusterOpener; investigator: Investigator; openToolbox: ToolboxFactory },
): (request: { incidentId: string }) => Promise<void> {
  const { config, models, store, clock, lifetime, log } = dependencies;
  const { signal } = lifetime;
  const chooser = models && config.remediation.agent && createNextStepChooser({ ...dependencies, models });

  async function choose(incident: Incident, agent: AgentState): Promise<NextRemediationStep> {
    const cluster = findClusterConfig(config, incident.cluster);
    const bounds = await store.query((db) => loadLimits(db, incident.id, agent));
    const [target] = bounds.targets;
    if (!chooser || !cluster || cluster.peer || !target)
      return { outcome: 'needs_followup', reason: AGENT_NOT_CONFIGURED_MESSAGE };

    const { own: alerts } = await loadIncidentAlerts(store, incident);
    const byCode = await investigator(incident.cluster, target, alerts);
    const { source } = access(cluster, signal);
    const pods = await Promise.all(bounds.targets.map((one) => listOwnedPods(source, one)));
    const { namespace } = target;
    const toolbox = await openToolbox({ incident, cluster, source, namespace, withoutNodeCommands: true });
    const timeoutMs = Math.max(0, Math.min(config.investigation.timeout, Date.parse(agent.until) - clock().getTime()));
    return chooser(
      { ...byCode, alerts, namespace, target, tried: bounds.tried, targets: [...bounds.targets, ...pods.flat()] },
      { toolbox, team: incident.team, incidentId: incident.id, timeoutMs, signal },
    );
  }

  return async ({ incidentId }) => {
    const incident = await store.query((db) => findIncident(db, incidentId));
    if (incident?.agent?.status !== 'choosing') return;
    const after = incident.agent.planIds.at(-1) ?? '';
    const choice = await choose(incident, incident.agent);
    signal.throwIfAborted();
    await store.transaction((tx) => applyIncidentSignals(tx, incidentId, { type: 'step_chosen', after, choice }));
    const chosen = 'action' in choice ? choice.action.type : choice.outcome;
    log.info({ incident: incidentId, choice: chosen }, 'a model chose');
  };
}
