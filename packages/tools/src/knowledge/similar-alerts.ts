import * as z from 'zod';
import { HISTORY_TOOL_INCIDENT_STATES } from '../allowed-incident-states.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { formatIncidentLine } from './format-incident.ts';
import { extractKeywords } from './keywords.ts';

const MOST = 5;

export const createSimilarAlertsTool = ({ searchIncidents, incident }: ToolContext): Tool | undefined =>
  searchIncidents &&
  defineTool({
    name: 'similar_alerts',
    description: 'Ended incidents like this one, with their causes. They are hints, and prove nothing about now.',
    parameters: z.object({ text: z.string().max(300).default('').describe('Words of the symptom') }),
    states: HISTORY_TOOL_INCIDENT_STATES,
    async run({ text }) {
      const words = extractKeywords(text);
      if (words.length === 0 && !incident) throw new Error('give some words of the symptom as text');
      const found = await searchIncidents({ words, like: incident, hasEnded: true, limit: MOST });
      return {
        source: 'history/similar',
        raw: found.map(formatIncidentLine).join('\n') || 'No ended incident is like it.',
      };
    },
  });
