// The demo's cluster. Each namespace stays as it was recorded until a fix is written to it, and then its pods run.
import { loadRecording, type Recording } from '@dod/cluster';
import { SECOND } from '@dod/runtime';
import {
  createDeploymentController,
  createObjectStore,
  handleApiRequest,
  type KubeObject,
  type ObjectStore,
  startApiServer,
} from '@dod/simulator';
import { type Scenario, scenarioFilePath } from './scenarios.ts';

const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/g;
/** The output of these commands is reloaded with new timestamps, or the crashes would soon look too old to matter. */
const SYMPTOM_COMMANDS = /^(?:get (?:pods|events)|logs) /;
const RELOAD_AFTER_MS = 10 * SECOND;

/** Loads the recorded output of the matching commands into the scenario's namespace, with times shifted to now. */
function loadRecordedState(
  scenario: Scenario,
  recording: Recording,
  commands: RegExp,
  objects: ObjectStore,
  logs: Map<string, string>,
): void {
  const { capturedAt = '', scope, kubectl } = recording;
  const sinceMs = Date.now() - Date.parse(capturedAt);
  for (const [command, recorded] of Object.entries(kubectl ?? {})) {
    if (!commands.test(command)) continue;
    const output = recorded
      .replaceAll(String(scope?.namespace), scenario.namespace)
      .replace(TIME, (time) => new Date(Date.parse(time) + sinceMs).toISOString());
    const [verb, what] = command.split(' ');
    // A recording also lists the other namespaces of the cluster that it was made on.
    const belongs = ({ metadata }: KubeObject): boolean =>
      what !== 'namespaces' || metadata.name === scenario.namespace;
    if (verb === 'get')
      for (const object of (JSON.parse(output) as { items: KubeObject[] }).items.filter(belongs)) objects.save(object);
    else if (!command.endsWith('--previous')) logs.set(`${scenario.namespace}/${what}`, output);
  }
}

export async function startDemoCluster(
  kubeconfig: string,
  scenarios: Scenario[],
  onFixed: (scenario: Scenario) => void,
): Promise<{ stop(): Promise<void> }> {
  const objects = createObjectStore(() => new Date());
  const logs = new Map<string, string>();
  const unfixed = new Map<Scenario, Recording>();
  for (const scenario of scenarios)
    unfixed.set(scenario, await loadRecording(scenarioFilePath(`${scenario.recording}.json.gz`)));
  let loadedAt = 0;
  function reloadUnfixed(commands: RegExp): void {
    loadedAt = Date.now();
    for (const [scenario, recording] of unfixed) loadRecordedState(scenario, recording, commands, objects, logs);
  }
  reloadUnfixed(/./);
  const reconcile = createDeploymentController(objects, new Map(), logs);
  return startApiServer(kubeconfig, (request) => {
    if (Date.now() - loadedAt > RELOAD_AFTER_MS) reloadUnfixed(SYMPTOM_COMMANDS);
    const body = handleApiRequest(objects, logs, request);
    const fixed = request.writes && scenarios.find(({ namespace }) => request.path.includes(`/${namespace}/`));
    if (fixed) {
      unfixed.delete(fixed);
      for (const pod of objects.list('pods', fixed.namespace)) if (pod.metadata.deletionTimestamp) objects.remove(pod);
      reconcile(fixed.namespace);
      onFixed(fixed);
    }
    return body;
  });
}
