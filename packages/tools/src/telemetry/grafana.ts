import type { Config } from '@dod/config';
import { buildUrl, SECOND_MS } from '@dod/runtime';
import * as z from 'zod';
import { ALL_INCIDENT_STATES } from '../allowed-incident-states.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { sendBackendRequest } from './backend-request.ts';
import { lookbackArgSchema, type TimeWindow, windowEndingAt } from './time-window.ts';

/** An unusual size, which tells a rendered panel from Grafana's placeholder image. */
const WIDTH = 1004;
const HEIGHT = 502;
const RENDER_SECONDS = 25;
const PNG = '89504e470d0a1a0a';

type Grafana = Config['grafana'];

interface View extends TimeWindow {
  panel: Grafana['panels'][number];
  variables: Record<string, string>;
}

/** Without its renderer, or when that is busy, Grafana answers 200 with a stock picture. Only its size gives it away. */
function assertIsPanel(image: Buffer): void {
  if (image.length < 24 || image.toString('hex', 0, 8) !== PNG) throw new Error('the answer is not a PNG image');
  const scale = image.readUInt32BE(16) / WIDTH;
  if (!Number.isInteger(scale) || image.readUInt32BE(20) !== scale * HEIGHT)
    throw new Error('Grafana sent a placeholder: its image renderer is missing or busy');
}

export async function renderGrafanaPanel(
  { url = '', token, org_id: org }: Grafana,
  { panel: { dashboard, panel }, variables, start, end }: View,
  signal: AbortSignal,
): Promise<{ link: string; png: Buffer }> {
  const view = {
    orgId: `${org}`,
    from: `${start.getTime()}`,
    to: `${end.getTime()}`,
    ...Object.fromEntries(Object.entries(variables).map(([name, value]) => [`var-${name}`, value])),
  };
  const size = { width: `${WIDTH}`, height: `${HEIGHT}`, tz: 'UTC', timeout: `${RENDER_SECONDS}` };
  const query = { ...view, ...size, panelId: panel };
  const { body: png } = await sendBackendRequest({ url, token, path: `/render/d-solo/${dashboard}/_`, query, signal });
  assertIsPanel(png);
  const link = buildUrl({ url, path: `/d/${dashboard}`, query: { ...view, viewPanel: panel } });
  return { link: link.href, png };
}

export function createGrafanaPanelTool({ config: { grafana }, cluster, clock, redact }: ToolContext): Tool | undefined {
  if (!cluster || grafana.panels.length === 0) return undefined;
  const names = grafana.panels.map(({ name }) => name);
  return defineTool({
    name: 'grafana_panel',
    description: 'Renders a panel and gives its link, for people to look at. You cannot see the picture.',
    parameters: z.object({
      panel: z.enum(names),
      variables: z.record(z.string().regex(/^\w{1,50}$/), z.string().max(253)).default({}),
      last: lookbackArgSchema.prefault('1h'),
    }),
    states: ALL_INCIDENT_STATES,
    timeoutMs: (RENDER_SECONDS + 5) * SECOND_MS,
    async run({ panel: name, variables, last }, { signal }) {
      const panel = grafana.panels[names.indexOf(name)] as View['panel'];
      const window = windowEndingAt(clock(), last);
      const { link, png } = await renderGrafanaPanel(grafana, { panel, variables, ...window }, signal);
      return {
        source: `grafana/${name}`,
        raw: `Rendered ${name} from ${window.start.toJSON()} to ${window.end.toJSON()}`,
        digest: (raw) => ({
          summary: `${raw}: ${redact(link)}`,
          structured: { link: redact(link), png: png.toString('base64') },
        }),
      };
    },
  });
}
