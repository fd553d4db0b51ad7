// A setting that looks wrong may be unused. These checks look for evidence that it really causes failures.

import { type Service, toObjectKey } from '@dod/cluster';
import { isConnectError } from '../checks/call-errors.ts';
import { isPodUnreadyTooLong } from '../checks/pod-health.ts';
import { CONFIG_CHANGE_FIELD_NAME, findRecentSpecRollout } from '../checks/recent-rollouts.ts';
import type {
  CallError,
  ClusterSnapshot,
  ConfigSetting,
  SpecChange,
  SpecChangeFilter,
  Workload,
} from '../types/index.ts';

export const hasOverdueOrRestartedPods = ({ unhealthy }: Workload, { now }: ClusterSnapshot): boolean =>
  unhealthy.some((pod) => isPodUnreadyTooLong(pod, now) || pod.statuses?.some(({ restarts }) => restarts));

/** Whether its pods are failing, or an alert is firing about it. */
export const isFailingOrAlerting = (workload: Workload, snapshot: ClusterSnapshot): boolean =>
  hasOverdueOrRestartedPods(workload, snapshot) || snapshot.alertsAbout(workload.resource).length > 0;

export const createSettingChangeFilter =
  (...settings: (ConfigSetting | undefined)[]): SpecChangeFilter =>
  ({ field }) =>
    settings.some(
      (one) =>
        one &&
        (field === (one.origin === 'command' ? 'command' : `env.${one.name}`) ||
          (field === CONFIG_CHANGE_FIELD_NAME && one.configMap !== undefined)),
    );

export const listRecentSpecChanges = (
  workload: Workload,
  { now }: ClusterSnapshot,
  couldCause: SpecChangeFilter,
): SpecChange[] => findRecentSpecRollout(workload, now)?.changes.filter(couldCause) ?? [];

/** The failures of a Service's callers to reach it. */
export function listFailedCallsTo(service: Service, { graph, callErrorsOf }: ClusterSnapshot): CallError[] {
  return graph.callersOf(service).flatMap((client) =>
    callErrorsOf(client).filter((callError) => {
      const peer = callError.host && graph.resolveFor(client, callError.host);
      return peer && toObjectKey(peer) === toObjectKey(service) && isConnectError(callError);
    }),
  );
}

export const hasSettingChanged = (
  workload: Workload,
  snapshot: ClusterSnapshot,
  ...settings: (ConfigSetting | undefined)[]
): boolean => listRecentSpecChanges(workload, snapshot, createSettingChangeFilter(...settings)).length > 0;
