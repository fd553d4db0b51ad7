import type { ToolGroup } from '@dod/config';
import { alertHistoryTool } from './knowledge/alert-history.ts';
import { runbookSearchTool } from './knowledge/runbook-search.ts';
import { similarAlertsTool } from './knowledge/similar-alerts.ts';
import { kubernetesDescribeTool } from './kubernetes/describe.ts';
import { kubernetesEventsTool } from './kubernetes/events.ts';
import { helmReleasesTool } from './kubernetes/helm.ts';
import { kubernetesListTool } from './kubernetes/list.ts';
import { kubernetesLogsTool } from './kubernetes/logs.ts';
import { nodeCommandTool } from './node-command.ts';
import { whoIsOnDutyTool } from './on-duty.ts';
import { elasticsearchSearchTool } from './telemetry/elasticsearch.ts';
import { grafanaPanelTool } from './telemetry/grafana.ts';
import { lokiSearchTool } from './telemetry/loki.ts';
import { prometheusQueryTool } from './telemetry/prometheus.ts';
import type { Tool } from './tool.ts';
import type { ToolContext } from './tool-context.ts';

/** The built-in tools, under the names by which teams choose them. Each gives nothing where it is not configured. */
export const BUILT_IN_TOOLS: Record<ToolGroup, ((context: ToolContext) => Tool | undefined)[]> = {
  kubernetes: [kubernetesListTool, kubernetesDescribeTool, kubernetesEventsTool, kubernetesLogsTool],
  helm: [helmReleasesTool],
  prometheus: [prometheusQueryTool],
  loki: [lokiSearchTool],
  elasticsearch: [elasticsearchSearchTool],
  grafana: [grafanaPanelTool],
  history: [alertHistoryTool, similarAlertsTool],
  runbooks: [runbookSearchTool],
  duty: [whoIsOnDutyTool],
  node_commands: [nodeCommandTool],
};
