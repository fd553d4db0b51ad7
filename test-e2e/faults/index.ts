import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { admission } from './families/admission.ts';
import { dependencies } from './families/dependencies.ts';
import { everydayCrashes } from './families/everyday-crashes.ts';
import { everydayHealthy } from './families/everyday-healthy.ts';
import { everydayWiring } from './families/everyday-wiring.ts';
import { healthy } from './families/healthy.ts';
import { lookalikes } from './families/lookalikes.ts';
import { misleading } from './families/misleading.ts';
import { namespaceRules } from './families/namespace-rules.ts';
import { nodes } from './families/nodes.ts';
import { performance } from './families/performance.ts';
import { plainCrashes } from './families/plain-crashes.ts';
import { plainHealthy, plainWiring } from './families/plain-wiring.ts';
import { podShapes } from './families/pod-shapes.ts';
import { probes } from './families/probes.ts';
import { routing } from './families/routing.ts';
import { running } from './families/running.ts';
import { scheduling } from './families/scheduling.ts';
import { startUp } from './families/start-up.ts';
import { storage } from './families/storage.ts';
import { terminating } from './families/terminating.ts';
import { terseCrashes } from './families/terse-crashes.ts';
import { terseHealthy } from './families/terse-healthy.ts';
import { terseWiring } from './families/terse-wiring.ts';
import type { Fault } from './fault.ts';

const FAMILIES = {
  admission,
  scheduling,
  storage,
  'start-up': startUp,
  running,
  probes,
  terminating,
  dependencies,
  routing,
  nodes,
  performance,
  'pod-shapes': [...namespaceRules, ...podShapes],
  misleading,
  everyday: [...everydayCrashes, ...everydayWiring],
  plain: [...plainCrashes, ...plainWiring],
  terse: [...terseCrashes, ...terseWiring],
  healthy,
  lookalikes,
  'everyday-healthy': everydayHealthy,
  'plain-healthy': plainHealthy,
  'terse-healthy': terseHealthy,
};

export interface Case extends Fault {
  family: string;
  /** It says nothing of the fault. */
  namespace: string;
  recording: string;
}

export const CASES: Case[] = Object.entries(FAMILIES).flatMap(([family, faults]) =>
  faults.map((fault) => ({
    ...fault,
    family,
    namespace: `team-${createHash('sha256').update(fault.name).digest('hex').slice(0, 6)}`,
    // By way of the parent folder, so that it also holds from the benchmark's bundle.
    recording: fileURLToPath(new URL(`../faults/recordings/${fault.name}.json.gz`, import.meta.url)),
  })),
);
