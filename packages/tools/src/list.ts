import { kubernetesDescribe } from './kubernetes/describe.ts';
import { kubernetesEvents } from './kubernetes/events.ts';
import { kubernetesList } from './kubernetes/list.ts';
import { kubernetesLogs } from './kubernetes/logs.ts';
import type { Scene } from './scene.ts';
import type { Tool } from './tool.ts';

/** The built-in tools, under the names by which teams choose them. Each gives nothing where it is not configured. */
export const TOOLS: Record<string, ((scene: Scene) => Tool | undefined)[]> = {
  kubernetes: [kubernetesList, kubernetesDescribe, kubernetesEvents, kubernetesLogs],
};
