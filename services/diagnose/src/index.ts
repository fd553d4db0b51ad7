import {
  agentStepRequestedTask,
  answerQuestionRequest,
  diagnoseForPeerRequest,
  diagnosisRequestedTask,
  diagnosisRevisionRequestedTask,
  faultRecheckRequestedTask,
} from '@dod/events';
import { withRememberedSecrets } from '@dod/observations';
import { HOUR_MS, type StartedService } from '@dod/runtime';
import { createClusterOpener } from './cluster-access.ts';
import type { Dependencies } from './dependencies.ts';
import { createDiagnosisHandler, INVESTIGATIONS_AT_ONCE } from './diagnosis-handler.ts';
import { createInvestigator, investigateForPeer } from './investigator.ts';
import { createNextFixStepHandler } from './next-fix-step.ts';
import { createQuestionHandler } from './questions/index.ts';
import { recheckFault } from './recheck-fault.ts';
import { deleteOldObservations } from './retention.ts';
import { createDiagnosisRevisionHandler } from './revision/revision-handler.ts';
import { createToolboxFactory } from './toolbox-factory.ts';

/** More requests are taken than are investigated at once, so that a storm's incidents share their SQL statements. */
const REQUESTS_AT_ONCE = 4 * INVESTIGATIONS_AT_ONCE;

export async function start(given: Dependencies): Promise<StartedService> {
  const dependencies = { ...given, redact: withRememberedSecrets(given.redact) };
  const { bus, config, lifetime } = dependencies;
  const access = createClusterOpener(dependencies);
  const investigator = createInvestigator(dependencies, access);
  const openToolbox = createToolboxFactory(dependencies);

  bus.subscribe(lifetime, diagnosisRequestedTask, {
    concurrency: REQUESTS_AT_ONCE,
    each: createDiagnosisHandler(dependencies, investigator),
  });
  bus.subscribe(lifetime, diagnosisRevisionRequestedTask, {
    concurrency: config.investigation.concurrency,
    each: createDiagnosisRevisionHandler(dependencies, access, openToolbox),
  });
  bus.subscribe(lifetime, agentStepRequestedTask, {
    concurrency: config.investigation.concurrency,
    each: createNextFixStepHandler(dependencies, { access, investigator, openToolbox }),
  });
  bus.subscribe(lifetime, faultRecheckRequestedTask, {
    concurrency: INVESTIGATIONS_AT_ONCE,
    each: ({ incidentId }) => recheckFault(dependencies, investigator, incidentId),
  });
  bus.answer(lifetime, diagnoseForPeerRequest, (inquiry) => investigateForPeer(dependencies, investigator, inquiry));
  bus.answerStreamed(lifetime, answerQuestionRequest, createQuestionHandler(dependencies, access, openToolbox));
  lifetime.every('retention', HOUR_MS, () => deleteOldObservations(dependencies));
  return {};
}
