import { diagnoseNow, diagnosisRequested, recheckRequested } from '@dod/events';
import type { Service } from '@dod/runtime';
import type { Dependencies } from './dependencies.ts';
import { createDiagnoser } from './diagnose.ts';
import { createInvestigator } from './investigator.ts';
import { diagnoseOnRequest } from './on-request.ts';
import { recheck } from './recheck.ts';

/** Investigations mostly wait on a cluster, and those of one namespace share their reads. */
const AT_ONCE = 32;

export async function start(dependencies: Dependencies): Promise<Service> {
  const { bus, lifetime } = dependencies;
  const investigator = createInvestigator(dependencies);

  bus.subscribe(lifetime, diagnosisRequested, {
    concurrency: AT_ONCE,
    each: createDiagnoser(dependencies, investigator),
  });
  bus.subscribe(lifetime, recheckRequested, {
    concurrency: AT_ONCE,
    each: ({ incidentId }) => recheck(dependencies, investigator, incidentId),
  });
  bus.answer(lifetime, diagnoseNow, (request) => diagnoseOnRequest(investigator, request));
  return {};
}
