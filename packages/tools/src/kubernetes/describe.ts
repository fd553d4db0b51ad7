import { errorMessage } from '@dod/runtime';
import * as z from 'zod';
import { INVESTIGATING_OR_FIXING_STATES } from '../allowed-incident-states.ts';
import { fitLinesIntoSummary } from '../summaries/fit-lines.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { kindArgSchema, namespaceArgSchema, objectNameArgSchema, pickNamedObject, resolveKind } from './arguments.ts';
import { createSummaryFieldFilter, selectRelevantEvents } from './describe-summary-filters.ts';
import { formatEvent, formatObjectLines } from './format-object.ts';

export const createKubernetesDescribeTool = ({
  source,
  namespace: defaultNamespace,
  redact,
}: ToolContext): Tool | undefined =>
  source &&
  defineTool({
    name: 'kubernetes_describe',
    description: 'What is wrong with one object: its state, conditions and warnings. Its whole spec is archived.',
    parameters: z.object({ kind: kindArgSchema, name: objectNameArgSchema, namespace: namespaceArgSchema }),
    states: INVESTIGATING_OR_FIXING_STATES,
    async run({ kind, name, namespace = defaultNamespace }) {
      const listable = await resolveKind(source, kind);
      const { objects, isComplete } = await listable.list(namespace);
      if (!isComplete && !objects.some((one) => one.name === name))
        throw new Error(`this source of the cluster does not show all ${listable.plural}`);
      const object = pickNamedObject(objects, listable.kind, namespace, name);
      const gaps: string[] = [];
      const events =
        (await source
          .events(object.namespace, [object])
          .catch((error) => void gaps.push(redact(`(events could not be read: ${errorMessage(error)})`)))) ?? [];
      const warnings = selectRelevantEvents(object, events);
      const isRelevant = createSummaryFieldFilter(object, warnings);
      return {
        source: object.observation.source,
        raw: [...formatObjectLines(object), ...events.map(formatEvent)].join('\n'),
        digest(raw) {
          const [head = '', ...lines] = raw.split(/\n(?! )/);
          const facts = lines.filter(
            (line) => !/^(?:Warning|Normal) /.test(line) && isRelevant(line.split(': ', 1)[0] ?? ''),
          );
          const warned = warnings.map((event) => redact(formatEvent(event)));
          return {
            structured: { object: head, facts, warnings: warned },
            summary: fitLinesIntoSummary([head, ...warned, ...gaps, ...facts].flatMap((fact) => fact.split('\n'))),
          };
        },
      };
    },
  });
