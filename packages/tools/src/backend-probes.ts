import type { Config, McpServerConfig, RunbookFolderConfig } from '@dod/config';
import { readRunbookFolder } from '@dod/knowledge';
import { connectPrometheus } from '@dod/metrics';
import type { Redact } from '@dod/observations';
import { MINUTE_MS, type Text, text, untranslatedText } from '@dod/runtime';
import { openMcpSession } from './mcp/servers.ts';
import { searchElasticsearchLines } from './telemetry/elasticsearch.ts';
import { renderGrafanaPanel } from './telemetry/grafana.ts';
import { searchLokiLines } from './telemetry/loki.ts';
import { windowEndingAt } from './telemetry/time-window.ts';

/** Makes the request that a tool would make. `run` says what it found, or rejects. */
interface Probe {
  name: string;
  /** The key of the configuration to check when it fails. */
  key: string;
  run(this: void, signal: AbortSignal): Promise<Text>;
}

const ANSWERS_QUERIES = text('answers queries', '能响应查询');

async function probeServer(server: McpServerConfig, signal: AbortSignal): Promise<Text> {
  const { client, tools } = await openMcpSession(server, signal);
  await client.close();
  const missing = server.read_only_tools.filter((wanted) => !tools.some(({ name }) => name === wanted));
  if (missing.length > 0) throw new Error(`It has no tool ${missing.join(', ')}`);
  const names = server.read_only_tools.join(', ');
  return text(`connected, and has ${names}; none was called`, `已连接，提供 ${names}；未调用任何工具`);
}

async function probeFolder(folder: RunbookFolderConfig, redact: Redact): Promise<Text> {
  const { documents, unread } = await readRunbookFolder(folder, redact);
  const problems = unread.slice(0, 5).map(({ problem }) => problem);
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return text(`runbooks in ${folder.path}: ${documents.length}`, `${folder.path} 中的运维手册：${documents.length}`);
}

/** One for each back end that is configured. */
export function listBackendProbes(config: Config, redact: Redact, now: Date): Probe[] {
  const window = windowEndingAt(now, MINUTE_MS);
  const probes: Probe[] = [];
  const add = (key: string, which: string, run: Probe['run']): number =>
    probes.push({ name: `${key} ${which}`.trim(), key, run });

  for (const { name, prometheus, loki, elasticsearch } of [{ ...config, name: '' }, ...config.clusters]) {
    if (prometheus)
      add('prometheus', name, (signal) =>
        connectPrometheus(prometheus, redact)
          .query('1', signal)
          .then(() => ANSWERS_QUERIES),
      );
    if (loki)
      add('loki', name, (signal) =>
        searchLokiLines(loki, '{app="dod-agent"}', window, signal).then(() => ANSWERS_QUERIES),
      );
    if (elasticsearch)
      add('elasticsearch', name, async (signal) => {
        const { gap } = await searchElasticsearchLines(elasticsearch, {}, window, signal);
        return gap
          ? untranslatedText(gap)
          : text(`can search ${elasticsearch.index}`, `可以搜索 ${elasticsearch.index}`);
      });
  }
  const [panel] = config.grafana.panels;
  if (panel)
    add('grafana', '', (signal) =>
      renderGrafanaPanel(config.grafana, { panel, variables: {}, ...window }, signal).then(() =>
        text(`rendered ${panel.name}`, `已渲染 ${panel.name}`),
      ),
    );
  for (const folder of config.runbooks) add('runbooks', folder.space, () => probeFolder(folder, redact));
  for (const server of config.mcp_servers) add('mcp_servers', server.name, (signal) => probeServer(server, signal));
  return probes;
}
