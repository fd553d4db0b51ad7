// The Kubernetes API in the engine's terms: an error is a `Refusal`, `Stale` or an `Outage`, and its text is redacted.
import { connectCluster, type KubeApi, KubeError } from '@dod/cluster';
import { type Config, findCluster } from '@dod/config';
import type { Redact } from '@dod/observations';
import { Outage, Refusal } from '@dod/runtime';
import { Stale } from '../engine/step.ts';

export interface Api {
  /** Undefined when there is no such object. */
  get<T>(path: string): Promise<T | undefined>;
  list<T>(path: string, labelSelector?: string, fieldSelector?: string): Promise<T[]>;
  /** A PATCH is a merge patch. */
  send<T>(method: 'PATCH' | 'POST' | 'DELETE', path: string, body: object, query?: Record<string, string>): Promise<T>;
}

interface Access {
  config: Config;
  kubeconfig: string | undefined;
  redact: Redact;
  signal: AbortSignal;
}

function isMissing(error: unknown): boolean {
  return error instanceof KubeError && error.status === 404;
}

function translate(error: unknown, redact: Redact): unknown {
  if (error instanceof Outage) {
    // An eviction that a budget forbids has the status of an overloaded server.
    return error.message.includes('disruption budget')
      ? new Refusal('conflict', 'Evicting the pod would violate its disruption budget.')
      : new Outage(redact(error.message));
  }
  if (!(error instanceof KubeError)) return error;
  const message = `${redact(error.message).replace(/\.$/, '')}.`;
  if (error.status >= 500) return new Outage(`The Kubernetes API failed: ${message}`);
  if (error.status === 409) return new Stale(message);
  if (error.status === 401) return new Refusal('forbidden', "Kubernetes does not accept the executor's credentials.");
  return new Refusal(error.status === 403 ? 'forbidden' : 'invalid', `Kubernetes refused: ${message}`);
}

/** For what a cluster may lack, or keep from us, and what a fix can do without. */
export function noneIfRefused(error: unknown): [] {
  if (error instanceof Refusal) return [];
  throw error;
}

/** Gives the API of the cluster that a plan names. For one that is not configured, every call is refused. */
export function createApis({ config, kubeconfig, redact, signal }: Access): (cluster: string) => Api {
  const connections = new Map<string | undefined, KubeApi>();

  return (name) => {
    async function call<T>(work: (api: KubeApi) => Promise<T>): Promise<T> {
      const cluster = findCluster(config, name);
      if (!cluster) throw new Refusal('not_found', `The cluster ${name || 'of this incident'} is not configured.`);
      if (cluster.peer) {
        throw new Refusal(
          'forbidden',
          `The cluster ${cluster.name} has a dod-agent of its own, and cannot be changed from here.`,
        );
      }
      if (cluster.gateway) {
        throw new Refusal(
          'forbidden',
          `The cluster ${cluster.name} is read through a kubectl gateway, and cannot be changed from here.`,
        );
      }
      const api = connections.get(cluster.context) ?? connectCluster({ kubeconfig, context: cluster.context });
      connections.set(cluster.context, api);
      return work(api).catch((error: unknown) => {
        throw translate(error, redact);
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
      send<T>(...[method, path, body, query]: Parameters<Api['send']>) {
        const contentType = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
        return call((api) =>
          api.write<T>({ method, path, body, query, contentType, signal }).catch((error: unknown) => {
            throw isMissing(error) ? new Stale('The target has just been deleted.') : error;
          }),
        );
      },
    };
  };
}
