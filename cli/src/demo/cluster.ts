// The demo's cluster. Each namespace stays as it was recorded until a fix is written to it, and then its pods run.
import { loadRecording, type Recording } from '@dod/cluster';
import { SECOND } from '@dod/runtime';
import { answer, createController, createObjects, type KubeObject, type Objects, serveApi } from '@dod/simulator';
import { type Scene, sceneFile } from './scenes.ts';

const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/g;
/** A crash that stayed where it was put would soon count as outlived, so these are brought forward as time passes. */
const SYMPTOMS = /^(?:get (?:pods|events)|logs) /;
const FRESH_MS = 10 * SECOND;

/** Loads what these commands printed as if it had been just now, in the scene's namespace. */
function stage(
  scene: Scene,
  recording: Recording,
  commands: RegExp,
  objects: Objects,
  logs: Map<string, string>,
): void {
  const { capturedAt = '', scope, kubectl } = recording;
  const sinceMs = Date.now() - Date.parse(capturedAt);
  for (const [command, recorded] of Object.entries(kubectl)) {
    if (!commands.test(command)) continue;
    const output = recorded
      .replaceAll(String(scope?.namespace), scene.namespace)
      .replace(TIME, (time) => new Date(Date.parse(time) + sinceMs).toISOString());
    const [verb, what] = command.split(' ');
    // A recording also lists the other namespaces of the cluster that it was made on.
    const belongs = ({ metadata }: KubeObject): boolean => what !== 'namespaces' || metadata.name === scene.namespace;
    if (verb === 'get')
      for (const object of (JSON.parse(output) as { items: KubeObject[] }).items.filter(belongs)) objects.save(object);
    else if (!command.endsWith('--previous')) logs.set(`${scene.namespace}/${what}`, output);
  }
}

export async function startCluster(
  kubeconfig: string,
  scenes: Scene[],
  onFixed: (scene: Scene) => void,
): Promise<{ stop(): Promise<void> }> {
  const objects = createObjects(() => new Date());
  const logs = new Map<string, string>();
  const unfixed = new Map<Scene, Recording>();
  for (const scene of scenes) unfixed.set(scene, await loadRecording(sceneFile(`${scene.recording}.json.gz`)));
  let stagedAt = 0;
  function stageUnfixed(commands: RegExp): void {
    stagedAt = Date.now();
    for (const [scene, recording] of unfixed) stage(scene, recording, commands, objects, logs);
  }
  stageUnfixed(/./);
  const reconcile = createController(objects, new Map(), logs);
  return serveApi(kubeconfig, (request) => {
    if (Date.now() - stagedAt > FRESH_MS) stageUnfixed(SYMPTOMS);
    const body = answer(objects, logs, request);
    const fixed = request.writes && scenes.find(({ namespace }) => request.path.includes(`/${namespace}/`));
    if (fixed) {
      unfixed.delete(fixed);
      for (const pod of objects.list('pods', fixed.namespace)) if (pod.metadata.deletionTimestamp) objects.remove(pod);
      reconcile(fixed.namespace);
      onFixed(fixed);
    }
    return body;
  });
}
