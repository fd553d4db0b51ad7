import * as z from 'zod';
import type { Scene } from '../scene.ts';
import { ALWAYS } from '../states.ts';
import { fitLines } from '../summaries/fit.ts';
import { defineTool, type Tool } from '../tool.ts';
import { foldersOf, searchRunbooks } from './library.ts';

const OTHERS_NAMED = 3;

export function runbookSearch(scene: Scene): Tool | undefined {
  if (foldersOf(scene).length === 0) return undefined;
  return defineTool({
    name: 'runbook_search',
    description: "The team's best runbook for an alert's name or some words.",
    parameters: z.object({ query: z.string().min(1).max(300) }),
    states: ALWAYS,
    async run({ query }) {
      const [best, ...others] = await searchRunbooks(scene, query);
      if (!best) return { source: 'runbooks', raw: 'No runbook has those words.' };
      const titles = others.slice(0, OTHERS_NAMED).map(({ title }) => title);
      return {
        source: best.source,
        raw: best.text,
        digest: (raw) => ({
          structured: { title: best.title, others: titles },
          summary: fitLines(
            [titles.length > 0 ? `(Others: ${titles.join('; ')})` : '', ...raw.split('\n')].filter(Boolean),
          ),
        }),
      };
    },
  });
}
