import type { Service } from '@dod/runtime';
import type { Dependencies } from './dependencies.ts';
import { learnFromIncidents } from './experience.ts';
import { startKnowledge } from './knowledge/index.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  learnFromIncidents(dependencies);
  startKnowledge(dependencies);
  return {};
}
