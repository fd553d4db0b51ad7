// Has a model draft a runbook, and the steps of an SOP, from the record of a recurring incident.
import { parseKind } from '@dod/cluster';
import { truncateEnd } from '@dod/investigation';
import { ModelError } from '@dod/models';
import { type Action, describeTarget } from '@dod/procedures';
import { toPrintableLine } from '@dod/runtime';
import * as z from 'zod';
import { askStructured, returnModelErrorOrRethrow } from '../ask-model.ts';
import { removeUnsafeCommands } from '../investigation/audit-recommended-commands.ts';
import type { ReasonerDependencies } from '../investigation/reasoner-context.ts';
import { loadPrompts } from '../load-prompts.ts';
import { PROMPT_SECTION_HEADINGS } from '../prompt-snippets.ts';
import { type ModelAction, modelActionSchema, toTypedAction } from '../remediation/model-action.ts';

const MOST_ITEMS = 10;
const LONGEST_LINE = 800;

const sentence = z.string().trim().min(1);
const answerSchema = z.object({
  symptoms: sentence,
  cause: sentence,
  checks: z.array(sentence).default([]),
  fix: z.array(sentence).min(1),
  actions: z.array(modelActionSchema.extend({ action: z.enum(['restart', 'scale', 'set_resources']) })).default([]),
});

export interface DraftMaterial {
  /** What is on record of the incidents. */
  record: string;
  /** What a person said fixed the latest one. */
  fix: string;
  workload: { kind: string; namespace: string | null; name: string };
}

export interface ModelDraft extends Omit<z.infer<typeof answerSchema>, 'actions'> {
  /** Absent unless the model gave some, and every one passed the checks. */
  actions: Action[] | undefined;
}

/** A model's error is returned, not thrown. */
export type DraftWriter = (material: DraftMaterial, signal: AbortSignal) => Promise<ModelDraft | ModelError>;

/** Keeps an action only if its target and amounts are the workload at fault, or are stated in the person's fix. */
function toStatedAction(chosen: ModelAction, { fix, workload }: DraftMaterial): Action | undefined {
  const words = new Set(fix.toLowerCase().match(/[a-z\d]+(?:[.-][a-z\d]+)*/g));
  const numbers = new Set(fix.match(/\d+(?:\.\d+)?/g)?.map(Number));
  const { kind, name } = chosen.target ?? workload;
  const namespace = chosen.target?.namespace || workload.namespace;
  const action = toTypedAction(chosen, { kind: parseKind(kind) ?? kind, namespace, name });
  const amounts =
    action?.type === 'scale'
      ? [action.replicas]
      : action?.type === 'set_resources'
        ? Object.values(action.limits ?? {})
        : [];
  const isStated =
    (name === workload.name || words.has(name)) &&
    (namespace === workload.namespace || words.has(namespace ?? '')) &&
    amounts.every((amount) => numbers.has(Number.parseFloat(String(amount))));
  return isStated ? action : undefined;
}

export function createDraftWriter({ config, models, redact }: ReasonerDependencies): DraftWriter {
  const system = loadPrompts(config.investigation.prompts).system('draft', config.language);
  const clean = (line: string): string =>
    truncateEnd(removeUnsafeCommands(toPrintableLine(redact(line)), config), LONGEST_LINE);

  return async (material, signal) => {
    const { record, fix, workload } = material;
    const subject = describeTarget({ ...workload, namespace: workload.namespace ?? undefined });
    const answer = await askStructured(models.power, answerSchema, {
      purpose: 'draft',
      system,
      sections: [
        { heading: PROMPT_SECTION_HEADINGS.atFault, text: subject, weight: 10 },
        { heading: PROMPT_SECTION_HEADINGS.latestFix, text: fix, weight: 3 },
        { heading: PROMPT_SECTION_HEADINGS.record, text: record },
      ],
      session: models.session({ kind: 'draft' }),
      signal,
    }).catch(returnModelErrorOrRethrow);
    if (answer instanceof ModelError) return answer;
    const actions = answer.actions.slice(0, MOST_ITEMS).flatMap((one) => toStatedAction(one, material) ?? []);
    return {
      symptoms: clean(answer.symptoms),
      cause: clean(answer.cause),
      checks: answer.checks.slice(0, MOST_ITEMS).map(clean),
      fix: answer.fix.slice(0, MOST_ITEMS).map(clean),
      // Part of a fix is not the fix.
      actions: actions.length > 0 && actions.length === answer.actions.length ? actions : undefined,
    };
  };
}
