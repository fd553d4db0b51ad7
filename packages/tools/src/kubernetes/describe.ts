import { messageOf } from '@dod/runtime';
import * as z from 'zod';
import type { Scene } from '../scene.ts';
import { WATCHING } from '../states.ts';
import { fitLines } from '../summaries/fit.ts';
import { defineTool, type Tool } from '../tool.ts';
import { findObject, kind, name, namespace } from './arguments.ts';
import { decidingEvents, decidingPaths } from './deciding.ts';
import { eventLine, factsOf } from './facts.ts';

export const kubernetesDescribe = ({ source, namespace: usual, redact }: Scene): Tool | undefined =>
  source &&
  defineTool({
    name: 'kubernetes_describe',
    description: 'What is wrong with one object: its state, conditions and warnings. Its whole spec is archived.',
    parameters: z.object({ kind, name, namespace }),
    states: WATCHING,
    async run({ kind, name, namespace = usual }) {
      const object = await findObject(source, kind, namespace, name);
      const gaps: string[] = [];
      const events =
        (await source
          .events(object.namespace, [object])
          .catch((error) => void gaps.push(redact(`(events could not be read: ${messageOf(error)})`)))) ?? [];
      const warnings = decidingEvents(object, events);
      const isDeciding = decidingPaths(object, warnings);
      return {
        source: object.observation.source,
        raw: [...factsOf(object), ...events.map(eventLine)].join('\n'),
        digest(raw) {
          const [head = '', ...lines] = raw.split(/\n(?! )/);
          const facts = lines.filter(
            (line) => !/^(?:Warning|Normal) /.test(line) && isDeciding(line.split(': ', 1)[0] ?? ''),
          );
          const warned = warnings.map((event) => redact(eventLine(event)));
          return {
            structured: { object: head, facts, warnings: warned },
            summary: fitLines([head, ...warned, ...gaps, ...facts].flatMap((fact) => fact.split('\n'))),
          };
        },
      };
    },
  });
