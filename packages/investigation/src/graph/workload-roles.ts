// What kind of program a workload is, as far as its image and ports tell.
import type { Workload } from '../types/index.ts';
import { getPodSpecWithSource } from './workload-settings.ts';

const ENGINES = {
  mysql: { name: /mysql|mariadb|percona/i, port: 3306 },
  postgres: { name: /postgres|postgis|timescale|spilo|\bpg|psql/i, port: 5432 },
  redis: { name: /redis|valkey/i, port: 6379 },
  mongodb: { name: /mongo/i, port: 27017 },
};
const SERVER_NAME = /^(?:mysql|mariadb|postgres(?:ql)?|redis|valkey|mongo(?:db)?)$/;
type DatabaseEngine = keyof typeof ENGINES;
const engines = Object.keys(ENGINES) as DatabaseEngine[];

export const parseDatabaseEngine = (text: string): DatabaseEngine | undefined =>
  engines.find((engine) => ENGINES[engine].name.test(text));

/** The database engine that a workload runs, if any. A job that only runs a database client listens on no port. */
export function detectDatabaseEngine(workload: Workload): DatabaseEngine | undefined {
  const containers = getPodSpecWithSource(workload)?.spec.containers.filter(({ role }) => role === 'main') ?? [];
  const [{ image = '', ports = [] } = {}] = containers;
  const served = containers.flatMap((one) => one.ports?.map(({ port }) => port) ?? []);
  // An image built in house may be named anything. `redis` and `shop-mysql` are servers, where `redis-sync` need not be.
  const lastWord = workload.resource.name.split('-').at(-1) ?? '';
  const isStateful = workload.resource.kind === 'StatefulSet';
  return (
    engines.find((engine) => served.includes(ENGINES[engine].port)) ??
    (isStateful || lastWord === workload.resource.name
      ? parseDatabaseEngine(SERVER_NAME.exec(lastWord)?.[0] ?? '')
      : undefined) ??
    ((isStateful || ports.length > 0) && !/exporter|operator|admin|express|commander|insight/.test(image)
      ? parseDatabaseEngine(image.split('/').at(-1) ?? '')
      : undefined)
  );
}

/** Whether its name suggests that it forwards requests to other services. */
export const isNamedLikeGateway = ({ resource }: Workload): boolean =>
  /gateway|ingress|router|proxy|zuul|(?:^|-)(?:gw|edge)(?:-|$)/.test(resource.name);

/** Whether it is a database of this engine, or of any engine if none is given. */
export const runsDatabase = (workload: Workload, engine: DatabaseEngine | undefined): boolean =>
  engine ? detectDatabaseEngine(workload) === engine : detectDatabaseEngine(workload) !== undefined;
