// A setting that looks wrong may be unused. These are the second signs that it is not.
import { keyOf, type Service } from '@dod/cluster';
import { quote, type Scene } from '../analyzer.ts';
import type { Explanation } from '../containers.ts';
import { withRollback } from '../remedies.ts';
import type { Change, Culprit } from '../signs/changes.ts';
import { isOverdue } from '../signs/health.ts';
import { recentRollout } from '../signs/rollout.ts';
import { failsToReach, type Trouble } from '../signs/troubles.ts';
import type { Patient } from '../stages/patients.ts';
import type { Setting } from './settings.ts';

export const isFailing = ({ ailing }: Patient, { now }: Scene): boolean =>
  ailing.some((pod) => isOverdue(pod, now) || pod.statuses?.some(({ restarts }) => restarts));

export const isUnwell = (patient: Patient, scene: Scene): boolean =>
  isFailing(patient, scene) || scene.alertsAbout(patient.resource).length > 0;

export const changeOf =
  (...settings: (Setting | undefined)[]): Culprit =>
  ({ field }) =>
    settings.some((one) => one && field === (one.origin === 'command' ? 'command' : `env.${one.name}`));

export const recentChanges = (patient: Patient, { now }: Scene, isCulprit: Culprit): Change[] =>
  recentRollout(patient, now)?.changes.filter(isCulprit) ?? [];

/**
 * Names the change that brought the fault, and the way back. A rollback is verified by its pods becoming Ready, so where
 * they are Ready already it is left to a person.
 */
export function withWayBack(explanation: Explanation, patient: Patient, scene: Scene, isCulprit: Culprit): Explanation {
  const rollout = recentRollout(patient, scene.now);
  const told = withRollback(explanation, { ...patient, rollout }, recentChanges(patient, scene, isCulprit), scene.now);
  return rollout?.blamed ? told : { ...told, fix: [] };
}

export const quoteTroubles = (troubles: Trouble[]): ReturnType<typeof quote> =>
  troubles.slice(0, 2).flatMap(({ log, line }) => quote(log, line));

/** The failures of a Service's callers to reach it. */
export function failuresToReach(service: Service, { graph, troublesOf }: Scene): Trouble[] {
  const clients = new Set(graph.dependentsOf(service).map(({ client }) => client));
  return [...clients].flatMap((client) =>
    troublesOf(client).filter((trouble) => {
      const peer = trouble.host && graph.resolve(trouble.host, client.resource.namespace);
      return peer && keyOf(peer) === keyOf(service) && failsToReach(trouble);
    }),
  );
}
