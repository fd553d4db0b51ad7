// The demo's cluster. Each namespace stays as it was recorded until a fix is written to it, and then its pods run.
import { loadRecording } from '@dod/cluster';
import { answer, createController, createObjects, type KubeObject, type Objects, serveApi } from '@dod/simulator';
import { type Scene, sceneFile } from './scenes.ts';

const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/g;

/** Loads a recording as if it had been made just now, in the scene's namespace. */
async function stage(scene: Scene, objects: Objects, logs: Map<string, string>): Promise<void> {
  const { capturedAt = '', scope, kubectl } = await loadRecording(sceneFile(`${scene.recording}.json.gz`));
  const sinceMs = Date.now() - Date.parse(capturedAt);
  for (const [command, recorded] of Object.entries(kubectl)) {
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
  for (const scene of scenes) await stage(scene, objects, logs);
  const reconcile = createController(objects, new Map(), logs);
  return serveApi(kubeconfig, (request) => {
    const body = answer(objects, logs, request);
    const fixed = request.writes && scenes.find(({ namespace }) => request.path.includes(`/${namespace}/`));
    if (fixed) {
      for (const pod of objects.list('pods', fixed.namespace)) if (pod.metadata.deletionTimestamp) objects.remove(pod);
      reconcile(fixed.namespace);
      onFixed(fixed);
    }
    return body;
  });
}
