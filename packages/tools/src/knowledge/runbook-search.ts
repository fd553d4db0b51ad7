import { formatPassageTitle, type Passage } from '@dod/knowledge';
import * as z from 'zod';
import { ALL_INCIDENT_STATES } from '../allowed-incident-states.ts';
import { fitLinesIntoSummary } from '../summaries/fit-lines.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';

const PASSAGES = 3;

/** A passage's name as an observation. The prefix marks it as guidance, which proves nothing about a cluster. */
export const runbookSourceName = ({ source }: Pick<Passage, 'source'>): string =>
  `runbook/${source.replace(/^\//, '')}`;

export const createRunbookSearchTool = ({ knowledge, team }: ToolContext): Tool | undefined =>
  knowledge &&
  defineTool({
    name: 'runbook_search',
    description: "The best passages of the team's runbooks and wiki for an alert's name, an error or a question.",
    parameters: z.object({ query: z.string().min(1).max(300) }),
    states: ALL_INCIDENT_STATES,
    async run({ query }) {
      const hits = await knowledge.search({ query, team, limit: PASSAGES });
      if (!hits[0]) return { source: 'runbooks', raw: 'No runbook has those words.' };
      return {
        source: runbookSourceName(hits[0]),
        raw: hits.map((hit) => `# ${formatPassageTitle(hit)} (${hit.source})\n${hit.text}`).join('\n\n'),
        digest: (raw) => ({
          structured: hits.map(formatPassageTitle),
          summary: fitLinesIntoSummary(raw.split('\n').filter(Boolean)),
        }),
      };
    },
  });
