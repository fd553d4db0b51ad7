import * as z from 'zod';
import type { Scene } from '../scene.ts';
import { LOOKING_BACK } from '../states.ts';
import { defineTool, type Tool } from '../tool.ts';
import { incidentLine } from './incident-line.ts';
import { wordsOf } from './words.ts';

const MOST = 5;

export const similarAlerts = ({ searchIncidents, incident }: Scene): Tool | undefined =>
  searchIncidents &&
  defineTool({
    name: 'similar_alerts',
    description: 'Ended incidents like this one, with their causes. They are hints, and prove nothing about now.',
    parameters: z.object({ text: z.string().max(300).default('').describe('Words of the symptom') }),
    states: LOOKING_BACK,
    async run({ text }) {
      const words = wordsOf(text);
      if (words.length === 0 && !incident) throw new Error('give some words of the symptom as text');
      const found = await searchIncidents({ words, like: incident, hasEnded: true, limit: MOST });
      return { source: 'history/similar', raw: found.map(incidentLine).join('\n') || 'No ended incident is like it.' };
    },
  });
