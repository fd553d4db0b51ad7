import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { addresses } from './families/addresses.ts';
import { admission } from './families/admission.ts';
import { capacity } from './families/capacity.ts';
import { chains } from './families/chains.ts';
import { clients } from './families/clients.ts';
import { configuration } from './families/configuration.ts';
import { crashes } from './families/crashes.ts';
import { databases } from './families/databases.ts';
import { frameworks } from './families/frameworks.ts';
import { healthy } from './families/healthy.ts';
import { images } from './families/images.ts';
import { jobs } from './families/jobs.ts';
import { liveness } from './families/liveness.ts';
import { logFormats } from './families/log-formats.ts';
import { lookalikes } from './families/lookalikes.ts';
import { memory } from './families/memory.ts';
import { nodes } from './families/nodes.ts';
import { performance } from './families/performance.ts';
import { readiness } from './families/readiness.ts';
import { recovered } from './families/recovered.ts';
import { routing } from './families/routing.ts';
import { running } from './families/running.ts';
import { scheduling } from './families/scheduling.ts';
import { servers } from './families/servers.ts';
import { shopNoise } from './families/shop-noise.ts';
import { shopPartners } from './families/shop-partners.ts';
import { shopPostgres } from './families/shop-postgres.ts';
import { shopRedis } from './families/shop-redis.ts';
import { shopReleases } from './families/shop-releases.ts';
import { shopSettings } from './families/shop-settings.ts';
import { stackTraces } from './families/stack-traces.ts';
import { startUp } from './families/start-up.ts';
import { storage } from './families/storage.ts';
import { terminating } from './families/terminating.ts';
import { twoFaults } from './families/two-faults.ts';
import { unready } from './families/unready.ts';
import type { Fault } from './fault.ts';

const FAMILIES = {
  admission,
  scheduling,
  capacity,
  storage,
  images,
  configuration,
  'start-up': startUp,
  memory,
  crashes,
  'stack-traces': stackTraces,
  frameworks,
  'log-formats': logFormats,
  servers,
  jobs,
  running,
  liveness,
  readiness,
  unready,
  terminating,
  addresses,
  clients,
  databases,
  routing,
  chains,
  'two-faults': twoFaults,
  nodes,
  performance,
  healthy,
  recovered,
  lookalikes,
  'shop-releases': shopReleases,
  'shop-settings': shopSettings,
  'shop-postgres': shopPostgres,
  'shop-redis': shopRedis,
  'shop-partners': shopPartners,
  'shop-noise': shopNoise,
};

export interface FaultCase extends Fault {
  family: string;
  /** A hash, so that the name gives the diagnosis no hint. */
  namespace: string;
  recording: string;
}

export const FAULT_CASES: FaultCase[] = Object.entries(FAMILIES).flatMap(([family, faults]) =>
  faults.map((fault) => ({
    ...fault,
    family,
    namespace: `team-${createHash('sha256').update(fault.name).digest('hex').slice(0, 6)}`,
    // The path goes through the parent folder, so that it also resolves from the benchmark's bundle.
    recording: fileURLToPath(new URL(`../faults/recordings/${fault.name}.json.gz`, import.meta.url)),
  })),
);
