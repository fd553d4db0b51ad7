import { setTimeout as sleep } from 'node:timers/promises';
import { findClusterConfig } from '@dod/config';
import type { ModelDiagnosis } from '@dod/investigation';
import { awaitsDiagnosisRevision } from '@dod/lifecycle';
import {
  createReasoner,
  isModelDiagnosisStillValid,
  markModelDiagnosisReused,
  type Reasoner,
  type RuleBasedDiagnosis,
} from '@dod/reasoning';
import { SECOND_MS } from '@dod/runtime';
import { findIncident, type Incident } from '@dod/store';
import type { Toolbox } from '@dod/tools';
import { type ClusterOpener, canReadCluster } from '../cluster-access.ts';
import type { Dependencies } from '../dependencies.ts';
import { findIncidentSubject } from '../diagnosis-handler.ts';
import { findPendingDiagnosis } from '../diagnosis-store.ts';
import { loadIncidentAlerts } from '../related-alerts.ts';
import type { ToolboxFactory } from '../toolbox-factory.ts';
import { cacheModelOpinion, findCachedModelOpinion, getModelOpinionCacheKey } from './opinion-cache.ts';
import { saveDiagnosisRevision } from './save.ts';

/** Kept back from the incident's time, for checking and saving the answer. With less than this left, none is begun. */
const MARGIN_MS = 15 * SECOND_MS;
const WATCH_MS = 2 * SECOND_MS;

/** Returns the handler of a request for a model's look. A copy that stops leaves the request to another. */
export function createDiagnosisRevisionHandler(
  dependencies: Dependencies,
  access: ClusterOpener,
  openToolbox: ToolboxFactory,
): (request: { incidentId: string }) => Promise<void> {
  const { config, models, store, clock, lifetime, log, metrics, kubeconfig } = dependencies;
  const reasoner = models && createReasoner({ ...dependencies, models });

  const timeLeft = ({ revisingUntil }: Incident): number => Number(revisingUntil) - clock().getTime() - MARGIN_MS;

  /** Resolves once the incident stops waiting for the revision, so that the model can be cancelled. */
  async function untilUnwanted(id: string, signal: AbortSignal): Promise<void> {
    for (let isWanted = true; isWanted; ) {
      await sleep(WATCH_MS, undefined, { signal });
      const incident = await store.query((db) => findIncident(db, id)).catch(() => undefined);
      isWanted = !incident || awaitsDiagnosisRevision(incident, clock());
    }
  }

  async function consult(
    reason: Reasoner,
    incident: Incident,
    byCode: RuleBasedDiagnosis,
    signal: AbortSignal,
  ): Promise<ModelDiagnosis> {
    const { own: alerts } = await loadIncidentAlerts(store, incident);
    const about = findIncidentSubject(incident, alerts);
    const namespace = about?.namespace ?? incident.namespace ?? undefined;
    const given = { ...byCode, alerts, namespace, target: about && about.kind !== 'Namespace' ? about : undefined };
    const cluster = findClusterConfig(config, incident.cluster);
    const source = cluster && canReadCluster(cluster, kubeconfig) ? access(cluster, signal).source : undefined;
    const tools = (): Promise<Toolbox> => openToolbox({ incident, cluster, source, namespace });

    const fingerprint = getModelOpinionCacheKey(incident, byCode.report, alerts);
    const known = await findCachedModelOpinion(dependencies, fingerprint);
    if (known && (await isModelDiagnosisStillValid(known.opinion, given, await tools(), signal)))
      return markModelDiagnosisReused(known.opinion);

    const toolbox = await tools();
    const timeoutMs = Math.max(0, Math.min(config.investigation.timeout, timeLeft(incident)));
    const { team, id: incidentId } = incident;
    const opinion = await reason(given, { toolbox, source, team, incidentId, timeoutMs, signal });
    for (const [index, { decision, why, calls }] of opinion.work.steps.entries()) {
      const step = { step: index + 1, decision, why, toolCalls: calls.map(({ call }) => call) };
      log.info({ incident: incidentId, ...step }, 'a model took a step');
    }
    if (opinion.work.outcome !== 'failed')
      await store.transaction((tx) => cacheModelOpinion(tx, fingerprint, incidentId, opinion));
    return opinion;
  }

  async function whileWanted(
    id: string,
    work: (signal: AbortSignal) => Promise<ModelDiagnosis>,
  ): Promise<ModelDiagnosis> {
    const ending = new AbortController();
    const signal = AbortSignal.any([ending.signal, lifetime.signal]);
    const end = (): void => ending.abort();
    untilUnwanted(id, signal).then(end, end);
    return work(signal).finally(end);
  }

  return async ({ incidentId }) => {
    const incident = await store.query((db) => findIncident(db, incidentId));
    const byCode = await store.query((db) => findPendingDiagnosis(db, incidentId));
    if (!incident || !byCode) return;

    const isWanted = reasoner && awaitsDiagnosisRevision(incident, clock()) && timeLeft(incident) > MARGIN_MS;
    const opinion = isWanted
      ? await whileWanted(incidentId, (signal) => consult(reasoner, incident, byCode, signal))
      : undefined;
    lifetime.signal.throwIfAborted();
    await store.transaction((tx) => saveDiagnosisRevision(tx, incidentId, opinion));

    const [first] = opinion?.findings ?? [];
    if (first) metrics.diagnosisConfidence.observe(first.confidence);
    const outcome = opinion?.work.outcome ?? 'given up';
    const { steps = [], inputTokens, outputTokens, cost } = opinion?.work ?? {};
    const toolCalls = steps.flatMap(({ calls }) => calls).length;
    const work = { steps: steps.length, toolCalls, inputTokens, outputTokens, cost };
    log.info({ incident: incidentId, outcome, cause: first?.cause, ...work }, 'a model looked');
  };
}
