import type { ToolGroup } from '@dod/config';
import { createAlertHistoryTool } from './knowledge/alert-history.ts';
import { createRunbookSearchTool } from './knowledge/runbook-search.ts';
import { createSimilarAlertsTool } from './knowledge/similar-alerts.ts';
import { createKubernetesDescribeTool } from './kubernetes/describe.ts';
import { createKubernetesEventsTool } from './kubernetes/events.ts';
import { createHelmReleasesTool } from './kubernetes/helm.ts';
import { createKubernetesListTool } from './kubernetes/list.ts';
import { createKubernetesLogsTool } from './kubernetes/logs.ts';
import { createNodeCommandTool } from './node-command.ts';
import { createWhoIsOnDutyTool } from './on-duty.ts';
import { createElasticsearchSearchTool } from './telemetry/elasticsearch.ts';
import { createGrafanaPanelTool } from './telemetry/grafana.ts';
import { createLokiSearchTool } from './telemetry/loki.ts';
import { createPrometheusQueryTool } from './telemetry/prometheus.ts';
import type { Tool } from './tool.ts';
import type { ToolContext } from './tool-context.ts';

/** The built-in tools, under the names by which teams choose them. Each gives nothing where it is not configured. */
export const BUILT_IN_TOOL_FACTORIES: Record<ToolGroup, ((context: ToolContext) => Tool | undefined)[]> = {
  kubernetes: [
    createKubernetesListTool,
    createKubernetesDescribeTool,
    createKubernetesEventsTool,
    createKubernetesLogsTool,
  ],
  helm: [createHelmReleasesTool],
  prometheus: [createPrometheusQueryTool],
  loki: [createLokiSearchTool],
  elasticsearch: [createElasticsearchSearchTool],
  grafana: [createGrafanaPanelTool],
  history: [createAlertHistoryTool, createSimilarAlertsTool],
  runbooks: [createRunbookSearchTool],
  duty: [createWhoIsOnDutyTool],
  node_commands: [createNodeCommandTool],
};
