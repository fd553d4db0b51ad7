// The demo's cluster. Each namespace stays as it was recorded until a fix is written to it, and then its pods run.
import { loadRecording, type Recording } from '@dod/cluster';
import { DAY_MS, SECOND_MS } from '@dod/runtime';
import {
  createDeploymentController,
  createKubeObjectStore,
  handleKubeApiRequest,
  type KubeObject,
  type KubeObjectStore,
  startApiServer,
} from '@dod/simulator';
import { FAULT_TO_ALERT_SECONDS } from './metric-scenarios.ts';
import type { DemoScenario } from './scenario-type.ts';
import { getScenarioFilePath } from './scenarios.ts';

const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/g;
/** The output of these commands is reloaded with new timestamps, or the crashes would soon look too old to matter. */
const SYMPTOM_COMMANDS = /^(?:get (?:pods|events)|logs) /;
const RELOAD_AFTER_MS = 10 * SECOND_MS;

/** Loads the recorded output of the matching commands into the scenario's namespace, with times shifted to now. */
function loadRecordedState(
  scenario: DemoScenario,
  recording: Recording,
  commands: RegExp,
  objects: KubeObjectStore,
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

function buildDeployment(namespace: string, name: string, version: string): KubeObject {
  const labels = { app: name };
  const containers = [{ name, image: `registry.example.com/${name}:${version}` }];
  const template = { metadata: { labels }, spec: { containers } };
  const spec = { replicas: 2, selector: { matchLabels: labels }, template };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name, namespace, labels }, spec };
}

export async function startDemoCluster(
  kubeconfig: string,
  scenarios: DemoScenario[],
  onFixed: (scenario: DemoScenario) => void,
): Promise<{ stop(): Promise<void> }> {
  let ageMs = 0;
  const objects = createKubeObjectStore(() => new Date(Date.now() - ageMs));
  const logs = new Map<string, string>();
  const unfixed = new Map<DemoScenario, Recording>();
  for (const scenario of scenarios)
    if (scenario.recording)
      unfixed.set(scenario, await loadRecording(getScenarioFilePath(`${scenario.recording}.json.gz`)));
  let loadedAt = 0;
  function reloadUnfixed(commands: RegExp): void {
    loadedAt = Date.now();
    for (const [scenario, recording] of unfixed) loadRecordedState(scenario, recording, commands, objects, logs);
  }
  reloadUnfixed(/./);
  const reconcile = createDeploymentController(objects, new Map(), logs);
  /** Rolls out a version as if that had happened some time ago. */
  function release(namespace: string, names: string[], version: string, agoMs: number): void {
    ageMs = agoMs;
    objects.save({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
    for (const name of names) objects.save(buildDeployment(namespace, name, version));
    reconcile(namespace);
    ageMs = 0;
  }
  for (const { namespace, simulation } of scenarios) {
    if (simulation) release(namespace, simulation.deployments, '2.3.0', 3 * DAY_MS);
    if (simulation?.released)
      release(namespace, [simulation.released], '2.4.0', (FAULT_TO_ALERT_SECONDS + 30) * SECOND_MS);
  }
  return startApiServer(kubeconfig, (request) => {
    if (Date.now() - loadedAt > RELOAD_AFTER_MS) reloadUnfixed(SYMPTOM_COMMANDS);
    const body = handleKubeApiRequest(objects, logs, request);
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
