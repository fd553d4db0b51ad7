import type { ToolGroup } from '@dod/config';
import { alertHistory } from './knowledge/alert-history.ts';
import { runbookSearch } from './knowledge/runbooks.ts';
import { similarAlerts } from './knowledge/similar-alerts.ts';
import { kubernetesDescribe } from './kubernetes/describe.ts';
import { kubernetesEvents } from './kubernetes/events.ts';
import { helmReleases } from './kubernetes/helm.ts';
import { kubernetesList } from './kubernetes/list.ts';
import { kubernetesLogs } from './kubernetes/logs.ts';
import { nodeCommand } from './node-command.ts';
import { whoIsOnDuty } from './on-duty.ts';
import type { Scene } from './scene.ts';
import { elasticsearchSearch } from './telemetry/elasticsearch.ts';
import { grafanaPanel } from './telemetry/grafana.ts';
import { lokiSearch } from './telemetry/loki.ts';
import { prometheusQuery } from './telemetry/prometheus.ts';
import type { Tool } from './tool.ts';

/** The built-in tools, under the names by which teams choose them. Each gives nothing where it is not configured. */
export const TOOLS: Record<ToolGroup, ((scene: Scene) => Tool | undefined)[]> = {
  kubernetes: [kubernetesList, kubernetesDescribe, kubernetesEvents, kubernetesLogs],
  helm: [helmReleases],
  prometheus: [prometheusQuery],
  loki: [lokiSearch],
  elasticsearch: [elasticsearchSearch],
  grafana: [grafanaPanel],
  history: [alertHistory, similarAlerts],
  runbooks: [runbookSearch],
  duty: [whoIsOnDuty],
  node_commands: [nodeCommand],
};
