// The executor's Kubernetes client. It throws a `Refusal`, a `StaleWrite` or an `Outage`, with the message redacted.

import {
  createKubeApiClient,
  isClusterConfigured,
  type KubeApi,
  KubeApiError,
  NO_CLUSTER_CONFIGURED_MESSAGE,
} from '@dod/cluster';
import { findClusterConfig } from '@dod/config';
import type { Redact } from '@dod/observations';
import { Outage, Refusal, type Text, text } from '@dod/runtime';
import { StaleWriteError } from '../engine/action-step.ts';
import { type EngineContext } from '../engine/types.ts';

export interface KubernetesClient {
  /** Undefined when there is no such object. */
  get<T>(path: string): Promise<T | undefined>;
  list<T>(path: string, labelSelector?: string, fieldSelector?: string): Promise<T[]>;
  /** A PATCH is a merge patch. */
  send<T>(method: 'PATCH' | 'POST' | 'DELETE', path: string, body: object, query?: Record<string, string>): Promise<T>;
}

type Access = Pick<EngineContext, 'config' | 'kubeconfig' | 'redact' | 'signal'>;

const BAD_CREDENTIALS = text(
  "Kubernetes does not accept the executor's credentials.",
  'Kubernetes 不接受执行器的凭据。',
);
const BUDGET_VIOLATED = text('Evicting the pod would violate its disruption budget.', '驱逐此 Pod 会违反其中断预算。');
const SEVERAL_BUDGETS = text(
  'Kubernetes never evicts a pod that is under more than one disruption budget. Change their selectors so that only one covers it.',
  'Kubernetes 不会驱逐受多个中断预算约束的 Pod。请修改其选择器，使该 Pod 只受一个预算约束。',
);

function isMissing(error: unknown): boolean {
  return error instanceof KubeApiError && error.status === 404;
}

function classifyError(error: unknown, redact: Redact): unknown {
  if (error instanceof Outage) {
    // Kubernetes answers 429 both when it is overloaded and when a disruption budget forbids an eviction.
    return error.message.includes('disruption budget')
      ? new Refusal('conflict', BUDGET_VIOLATED)
      : new Outage(redact(error.message));
  }
  if (!(error instanceof KubeApiError)) return error;
  const message = `${redact(error.message).replace(/\.$/, '')}.`;
  // Kubernetes answers 500 for this, and no wait will change it.
  if (/more than one PodDisruptionBudget/i.test(message)) return new Refusal('conflict', SEVERAL_BUDGETS);
  if (error.status >= 500) return new Outage(`The Kubernetes API failed: ${message}`);
  if (error.status === 409) return new StaleWriteError(message);
  if (error.status === 401) return new Refusal('forbidden', BAD_CREDENTIALS);
  return new Refusal(
    error.status === 403 ? 'forbidden' : 'invalid',
    text(`Kubernetes refused: ${message}`, `Kubernetes 拒绝了请求：${message}`),
  );
}

const notConfigured = (name: string): Text =>
  text(
    `The cluster ${name || 'of this incident'} is not configured.`,
    `${name ? `集群 ${name} ` : '此事件的集群'}未配置。`,
  );

function readOnlyCluster({ name, peer }: { name: string; peer?: unknown }): Text {
  const why = peer
    ? text('has a dod-agent of its own', '有自己的 dod-agent')
    : text('is read through a kubectl gateway', '通过 kubectl 网关读取');
  return text(
    `The cluster ${name} ${why.en}, and cannot be changed from here.`,
    `集群 ${name} ${why['zh-CN']}，不能从这里变更。`,
  );
}

/** For an optional list, such as a custom resource that the cluster lacks or that we may not read. */
export function emptyListIfRefused(error: unknown): [] {
  if (error instanceof Refusal) return [];
  throw error;
}

/** Why nothing in this cluster can be changed from here, judging by the configuration alone. */
export function findClusterRefusal(
  { config, kubeconfig }: Pick<Access, 'config' | 'kubeconfig'>,
  name: string,
): Refusal | undefined {
  const cluster = findClusterConfig(config, name);
  if (!cluster) return new Refusal('not_found', notConfigured(name));
  if (cluster.peer || cluster.gateway) return new Refusal('forbidden', readOnlyCluster(cluster));
  return isClusterConfigured(kubeconfig) ? undefined : new Refusal('invalid', NO_CLUSTER_CONFIGURED_MESSAGE);
}

/** Gives the API of the cluster that a plan names. For one that is not configured, every call is refused. */
export function createKubernetesClientLookup({
  config,
  kubeconfig,
  redact,
  signal,
}: Access): (cluster: string) => KubernetesClient {
  const connections = new Map<string | undefined, KubeApi>();

  return (name) => {
    async function call<T>(work: (api: KubeApi) => Promise<T>): Promise<T> {
      const refusal = findClusterRefusal({ config, kubeconfig }, name);
      if (refusal) throw refusal;
      const context = findClusterConfig(config, name)?.context;
      const api = connections.get(context) ?? createKubeApiClient({ kubeconfig, context });
      connections.set(context, api);
      return work(api).catch((error: unknown) => {
        throw classifyError(error, redact);
      });
    }

    return {
      get: <T>(path: string) =>
        call((api) =>
          api.get<T>(path, { signal }).catch((error: unknown) => {
            if (isMissing(error)) return undefined;
            throw error;
          }),
        ),
      list: (path, labelSelector, fieldSelector) =>
        call((api) => api.list(path, { signal, query: { labelSelector, fieldSelector } })),
      send<T>(...[method, path, body, query]: Parameters<KubernetesClient['send']>) {
        const contentType = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
        return call((api) =>
          api.write<T>({ method, path, body, query, contentType, signal }).catch((error: unknown) => {
            throw isMissing(error) ? new StaleWriteError('The target has just been deleted.') : error;
          }),
        );
      },
    };
  };
}
