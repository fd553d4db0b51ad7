// What kind of program a workload is, as far as its image and ports tell.
import type { Patient } from '../stages/patients.ts';
import { specOf } from './settings.ts';

const ENGINES = {
  mysql: { name: /mysql|mariadb|percona/i, port: 3306 },
  postgres: { name: /postgres|postgis|timescale|spilo|\bpg|psql/i, port: 5432 },
  redis: { name: /redis|valkey/i, port: 6379 },
  mongodb: { name: /mongo/i, port: 27017 },
};
export type Engine = keyof typeof ENGINES;
const engines = Object.keys(ENGINES) as Engine[];

export const engineNamedIn = (text: string): Engine | undefined =>
  engines.find((engine) => ENGINES[engine].name.test(text));

/** The kind of database that it is. A job that merely runs a database's client listens on no port. */
export function engineOf(patient: Patient): Engine | undefined {
  const containers = specOf(patient)?.spec.containers.filter(({ role }) => role === 'main') ?? [];
  const [{ image = '', ports = [] } = {}] = containers;
  const serves = patient.resource.kind === 'StatefulSet' || ports.length > 0;
  return (
    engines.find((engine) => containers.some((one) => one.ports?.some(({ port }) => port === ENGINES[engine].port))) ??
    (serves && !/exporter|operator|admin|express|commander|insight/.test(image)
      ? engineNamedIn(image.split('/').at(-1) ?? '')
      : undefined)
  );
}

/** It passes requests on to other services. */
export const isGateway = ({ resource }: Patient): boolean =>
  /gateway|ingress|router|proxy|zuul|(?:^|-)(?:gw|edge)(?:-|$)/.test(resource.name);
