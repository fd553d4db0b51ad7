import { truncateEnd } from '@dod/investigation';
import { type BudgetSession, ModelError } from '@dod/models';
import { type Action, describeTarget, formatAction } from '@dod/procedures';
import { joinSentences, type Text, verbatim } from '@dod/runtime';
import { askStructured, catchModelError } from '../ask-model.ts';
import { removeUnsafeCommands } from '../investigation/audit-advice.ts';
import {
  buildHintsSection,
  createDeadlines,
  listResultSections,
  type ReasonerContext,
  type ReasonerDependencies,
  withBudgetSession,
} from '../investigation/context.ts';
import { gatherEvidence } from '../investigation/gather-evidence.ts';
import { archiveEvidence, buildBriefing, type ReasonerInput } from '../investigation/input.ts';
import { listEvidence } from '../investigation/verify-conclusion.ts';
import { CHOICE_REJECTED_MESSAGE, NO_CHOICE_MESSAGE, NO_SAFE_CHANGE } from '../messages.ts';
import type { PromptSection } from '../prompt-sections.ts';
import { HEADINGS } from '../prompt-text.ts';
import { loadPrompts } from '../prompts.ts';
import { createToolCaller } from '../tool-caller.ts';
import { choiceSchema, type NextStepLimits, validateChoice } from './validate-choice.ts';

/** A choice that code turns down is sent back once, with the reason. */
const ATTEMPTS = 2;
const LONGEST_REASON = 300;

export type NextStep = { reason: Text } & ({ action: Action } | { outcome: 'needs_followup' | 'failed' | 'timeout' });

/** Has a model choose the next change, and validates it. A model error is returned as an outcome, not thrown. */
type NextStepChooser = (
  given: ReasonerInput & NextStepLimits,
  context: Omit<ReasonerContext, 'source'>,
) => Promise<NextStep>;

function describeLimits({ targets, tried }: NextStepLimits): PromptSection[] {
  const attempts = tried.map(({ action, result }) => `${formatAction(action).en}: ${result}`);
  return [
    { heading: HEADINGS.tried, text: attempts.join('\n'), weight: 10 },
    { heading: HEADINGS.targets, text: targets.map(describeTarget).join('\n'), weight: 3 },
  ];
}

export function createNextStepChooser({ config, models, redact }: ReasonerDependencies): NextStepChooser {
  const { language, investigation: limits } = config;
  const prompts = loadPrompts(limits.prompts);
  const sanitize = (text: string): string => truncateEnd(removeUnsafeCommands(redact(text), config), LONGEST_REASON);

  async function choose(
    given: ReasonerInput & NextStepLimits,
    context: Omit<ReasonerContext, 'source'>,
    session: BudgetSession,
  ): Promise<NextStep> {
    const { gathering, whole: signal } = createDeadlines(context);
    const caller = createToolCaller(context.toolbox);
    const archived = archiveEvidence(given, context.toolbox.archive);
    const known = [...buildBriefing(given), ...describeLimits(given), ...archived];
    const guides = [buildHintsSection(config, prompts, context.team)];
    const exploration = { models, prompts, language, caller, known, guides, session, maxSteps: limits.max_steps };
    await gatherEvidence({ ...exploration, signal: gathering }, { plan: [], steps: [] }).catch(catchModelError);

    const gathered = listResultSections(caller);
    const request = { purpose: 'next_step', system: prompts.system('next-step', language), session, signal };
    let refused: Text | undefined;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const sections = [...known, ...gathered, { heading: HEADINGS.turnedDown, text: refused?.en ?? '', weight: 10 }];
      const chosen = await askStructured(models.power, choiceSchema, { ...request, sections }).catch(catchModelError);
      if (chosen instanceof ModelError)
        return {
          outcome: signal.aborted ? 'timeout' : 'failed',
          reason: joinSentences(NO_CHOICE_MESSAGE, verbatim(chosen.message)),
        };
      const why = sanitize(chosen.why);
      if (chosen.action === 'none')
        return { outcome: 'needs_followup', reason: joinSentences(NO_SAFE_CHANGE, why !== '' && verbatim(why)) };
      const checked = validateChoice(chosen, given, listEvidence(caller));
      if ('action' in checked)
        return { action: checked.action, reason: verbatim(`${why} “${sanitize(checked.quote)}”`.trim()) };
      refused = checked.refused;
    }
    return { outcome: 'failed', reason: joinSentences(CHOICE_REJECTED_MESSAGE, refused) };
  }

  return (given, context) =>
    withBudgetSession('choose the next change', models, context.incidentId, (session) =>
      choose(given, context, session),
    );
}
