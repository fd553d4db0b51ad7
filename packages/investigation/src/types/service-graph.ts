// Which workload calls which, and the settings that say so.
import type { ObjectRef, Service, WithObservation } from '@dod/cluster';
import type { Workload } from './workload.ts';

export interface ConfigSetting {
  origin: 'env' | 'command' | 'file';
  /** The variable, the container whose command it is, or the ConfigMap's key. */
  name: string;
  value: string;
  /** Where it is written. */
  from: WithObservation;
  configMap?: string;
}

export interface Endpoint {
  host: string;
  port?: number | undefined;
  /** The port is not written: it is the usual one of the URL's scheme. */
  isImplied?: boolean;
}

export interface ConfiguredEndpoint extends Endpoint {
  setting: ConfigSetting;
  /** Where the port is written, if that is a variable of its own. */
  portSetting?: ConfigSetting | undefined;
}

export interface WorkloadDependency {
  client: Workload;
  service: Service;
  servers: Workload[];
  /** Undefined when only the client's log names the Service. */
  address?: ConfiguredEndpoint;
}

export interface ServiceGraph {
  settingsOf(this: void, workload: Workload): ConfigSetting[];
  addressesOf(workload: Workload): ConfiguredEndpoint[];
  hasAddress(workload: Workload, host: string): boolean;
  /** The Service that a host resolves to from a namespace. Null for an in-cluster name that has no Service. */
  resolve(host: string, namespace: string | undefined): Service | null | undefined;
  /** As `resolve`, from the client's own namespace. */
  resolveFor(client: Workload, host: string): Service | null | undefined;
  serversOf(this: void, service: Service): Workload[];
  servicesOf(this: void, server: Workload): Service[];
  dependenciesOf(client: ObjectRef): WorkloadDependency[];
  /** The dependencies on a Service, or on a workload. */
  dependentsOf(server: ObjectRef): WorkloadDependency[];
  callersOf(server: ObjectRef): Workload[];
}
