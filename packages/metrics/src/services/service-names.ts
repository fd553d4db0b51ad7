// Gives each service one name, however metrics, traces, alerts and the cluster spell it.
import { isIP } from 'node:net';
import type { Labels, ObjectRef } from '@dod/cluster';

export interface ServiceNameRegistry {
  /** The plain name, or `namespace/name` for a service of another namespace, or the namesake of an earlier one. */
  add(this: void, name: string, namespace: string | undefined): string;
  find(this: void, name: string, namespace?: string): string | undefined;
  /** The service behind an address such as `dns:///cart.shop.svc:8080`. An unknown host stands for itself. */
  resolveAddress(this: void, address: string, namespace: string | undefined): string | undefined;
  refOf(this: void, service: string): ObjectRef;
}

/** Meshes write `unknown` for what they cannot name. */
export const pickFirstLabelValue = (labels: Labels, names: string[]): string | undefined =>
  names.map((name) => labels[name]).find((value) => value && value !== 'unknown');

/** Traces give no namespace, so the plain names are kept for the services of the `home` namespace. */
export function createServiceNameRegistry(home: string | undefined): ServiceNameRegistry {
  const refs = new Map<string, ObjectRef>();

  function find(name: string, namespace?: string): string | undefined {
    if (refs.has(`${namespace}/${name}`)) return `${namespace}/${name}`;
    const ref = refs.get(name);
    return ref && (!namespace || !ref.namespace || ref.namespace === namespace) ? name : undefined;
  }

  function add(name: string, namespace: string | undefined): string {
    const known = find(name, namespace);
    if (known) return known;
    const isForeign = home !== undefined && namespace !== undefined && namespace !== home;
    const service = refs.has(name) || isForeign ? `${namespace}/${name}` : name;
    refs.set(service, { kind: 'Service', name, ...(namespace && { namespace }) });
    return service;
  }

  return {
    add,
    find,
    resolveAddress(address, namespace) {
      const host = address.replace(/^\w+:\/+/, '').replace(/:\d+$/, '');
      if (isIP(host) || host === 'localhost') return undefined;
      const [name = host, domain] = host.split('.');
      if (!domain) return find(host, namespace) ?? add(host, namespace);
      const known = find(name, domain);
      const isInside = known && (refs.get(known)?.namespace === domain || /\.svc\b/.test(host));
      return isInside ? known : add(host, undefined);
    },
    refOf: (service) => refs.get(service) ?? { kind: 'Service', name: service },
  };
}
