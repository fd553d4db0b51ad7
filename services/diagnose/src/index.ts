import {
  agentStepRequested,
  answerQuestion,
  diagnoseForPeer,
  diagnosisRequested,
  recheckRequested,
  revisionRequested,
} from '@dod/events';
import { withRememberedSecrets } from '@dod/observations';
import { HOUR_MS, type StartedService } from '@dod/runtime';
import { createClusterAccess } from './cluster-access.ts';
import type { Dependencies } from './dependencies.ts';
import { createDiagnoser } from './diagnose.ts';
import { createInvestigator, investigateForPeer } from './investigator.ts';
import { createNextStepHandler } from './next-step.ts';
import { createQuestionHandler } from './questions/index.ts';
import { recheckFault } from './recheck.ts';
import { deleteOldObservations } from './retention.ts';
import { createRevisionHandler } from './revision/revise.ts';
import { createToolboxFactory } from './toolbox-factory.ts';

/** Investigations mostly wait on a cluster, and those of one namespace share their reads. */
const AT_ONCE = 32;

export async function start(given: Dependencies): Promise<StartedService> {
  const dependencies = { ...given, redact: withRememberedSecrets(given.redact) };
  const { bus, config, lifetime } = dependencies;
  const access = createClusterAccess(dependencies);
  const investigator = createInvestigator(dependencies, access);
  const openToolbox = createToolboxFactory(dependencies);

  bus.subscribe(lifetime, diagnosisRequested, {
    concurrency: AT_ONCE,
    each: createDiagnoser(dependencies, investigator),
  });
  bus.subscribe(lifetime, revisionRequested, {
    concurrency: config.investigation.concurrency,
    each: createRevisionHandler(dependencies, access, openToolbox),
  });
  bus.subscribe(lifetime, agentStepRequested, {
    concurrency: config.investigation.concurrency,
    each: createNextStepHandler(dependencies, { access, investigator, openToolbox }),
  });
  bus.subscribe(lifetime, recheckRequested, {
    concurrency: AT_ONCE,
    each: ({ incidentId }) => recheckFault(dependencies, investigator, incidentId),
  });
  bus.answer(lifetime, diagnoseForPeer, (inquiry) => investigateForPeer(dependencies, investigator, inquiry));
  bus.answerStreamed(lifetime, answerQuestion, createQuestionHandler(dependencies, access, openToolbox));
  lifetime.every('retention', HOUR_MS, () => deleteOldObservations(dependencies));
  return {};
}
