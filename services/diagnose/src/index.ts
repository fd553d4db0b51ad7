import {
  answerQuestion,
  diagnoseForPeer,
  diagnosisRequested,
  recheckRequested,
  revisionRequested,
  stepRequested,
} from '@dod/events';
import { recalling } from '@dod/observations';
import { HOUR, type Service } from '@dod/runtime';
import { createAccess } from './access.ts';
import type { Dependencies } from './dependencies.ts';
import { createDiagnoser } from './diagnose.ts';
import { createInvestigator, investigateFor } from './investigator.ts';
import { createStepChooser } from './next-step.ts';
import { createAnswerer } from './questions/index.ts';
import { recheck } from './recheck.ts';
import { forgetObservations } from './retention.ts';
import { createReviser } from './revision/revise.ts';
import { createToolboxes } from './tools.ts';

/** Investigations mostly wait on a cluster, and those of one namespace share their reads. */
const AT_ONCE = 32;

export async function start(given: Dependencies): Promise<Service> {
  const dependencies = { ...given, redact: recalling(given.redact) };
  const { bus, config, lifetime } = dependencies;
  const access = createAccess(dependencies);
  const investigator = createInvestigator(dependencies, access);
  const openToolbox = createToolboxes(dependencies);

  bus.subscribe(lifetime, diagnosisRequested, {
    concurrency: AT_ONCE,
    each: createDiagnoser(dependencies, investigator),
  });
  bus.subscribe(lifetime, revisionRequested, {
    concurrency: config.investigation.concurrency,
    each: createReviser(dependencies, access, openToolbox),
  });
  bus.subscribe(lifetime, stepRequested, {
    concurrency: config.investigation.concurrency,
    each: createStepChooser(dependencies, { access, investigator, openToolbox }),
  });
  bus.subscribe(lifetime, recheckRequested, {
    concurrency: AT_ONCE,
    each: ({ incidentId }) => recheck(dependencies, investigator, incidentId),
  });
  bus.answer(lifetime, diagnoseForPeer, (inquiry) => investigateFor(dependencies, investigator, inquiry));
  bus.answerStreamed(lifetime, answerQuestion, createAnswerer(dependencies, access, openToolbox));
  lifetime.every('retention', HOUR, () => forgetObservations(dependencies));
  return {};
}
