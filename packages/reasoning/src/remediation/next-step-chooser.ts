import { truncateEnd } from '@dod/investigation';
import { type BudgetSession, ModelError } from '@dod/models';
import { type Action, describeTarget, formatAction } from '@dod/procedures';
import { joinSentences, type Text, untranslatedText } from '@dod/runtime';
import { askStructured, returnModelErrorOrRethrow } from '../ask-model.ts';
import { removeUnsafeCommands } from '../investigation/audit-recommended-commands.ts';
import { gatherEvidence } from '../investigation/gather-evidence.ts';
import {
  buildTeamHintsSection,
  createDeadlineSignals,
  listToolResultSections,
  type ReasonerContext,
  type ReasonerDependencies,
  withBudgetSession,
} from '../investigation/reasoner-context.ts';
import { archiveEvidence, buildBriefingSections, type ReasonerInput } from '../investigation/reasoner-input.ts';
import { listQuotableObservations } from '../investigation/verify-conclusion.ts';
import { loadPrompts } from '../load-prompts.ts';
import { CHOICE_REJECTED_MESSAGE, NO_CHOICE_MESSAGE, NO_SAFE_CHANGE_MESSAGE } from '../messages.ts';
import type { PromptSection } from '../prompt-sections.ts';
import { PROMPT_SECTION_HEADINGS } from '../prompt-snippets.ts';
import { createToolCaller } from '../tool-caller.ts';
import { type NextStepLimits, nextStepChoiceSchema, validateNextStepChoice } from './validate-choice.ts';

/** A choice that code turns down is sent back once, with the reason. */
const ATTEMPTS = 2;
const LONGEST_REASON = 300;

export type NextRemediationStep = { reason: Text } & (
  | { action: Action }
  | { outcome: 'needs_followup' | 'failed' | 'timeout' }
);

/** Has a model choose the next change, and validates it. A model error is returned as an outcome, not thrown. */
type NextStepChooser = (
  given: ReasonerInput & NextStepLimits,
  context: Omit<ReasonerContext, 'source'>,
) => Promise<NextRemediationStep>;

function describeLimits({ targets, tried }: NextStepLimits): PromptSection[] {
  const attempts = tried.map(({ action, result }) => `${formatAction(action).en}: ${result}`);
  return [
    { heading: PROMPT_SECTION_HEADINGS.tried, text: attempts.join('\n'), weight: 10 },
    { heading: PROMPT_SECTION_HEADINGS.targets, text: targets.map(describeTarget).join('\n'), weight: 3 },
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
  ): Promise<NextRemediationStep> {
    const { gathering, whole: signal } = createDeadlineSignals(context);
    const caller = createToolCaller(context.toolbox);
    const archived = archiveEvidence(given, context.toolbox.archive);
    const known = [...buildBriefingSections(given), ...describeLimits(given), ...archived];
    const guides = [buildTeamHintsSection(config, prompts, context.team)];
    const exploration = { models, prompts, language, caller, known, guides, session, maxSteps: limits.max_steps };
    await gatherEvidence({ ...exploration, signal: gathering }, { plan: [], steps: [] }).catch(
      returnModelErrorOrRethrow,
    );

    const gathered = listToolResultSections(caller);
    const request = { purpose: 'next_step', system: prompts.system('next-step', language), session, signal };
    let refused: Text | undefined;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const sections = [
        ...known,
        ...gathered,
        { heading: PROMPT_SECTION_HEADINGS.turnedDown, text: refused?.en ?? '', weight: 10 },
      ];
      const chosen = await askStructured(models.power, nextStepChoiceSchema, { ...request, sections }).catch(
        returnModelErrorOrRethrow,
      );
      if (chosen instanceof ModelError)
        return {
          outcome: signal.aborted ? 'timeout' : 'failed',
          reason: joinSentences(NO_CHOICE_MESSAGE, untranslatedText(chosen.message)),
        };
      const why = sanitize(chosen.why);
      if (chosen.action === 'none')
        return {
          outcome: 'needs_followup',
          reason: joinSentences(NO_SAFE_CHANGE_MESSAGE, why !== '' && untranslatedText(why)),
        };
      const checked = validateNextStepChoice(chosen, given, listQuotableObservations(caller));
      if ('action' in checked)
        return { action: checked.action, reason: untranslatedText(`${why} “${sanitize(checked.quote)}”`.trim()) };
      refused = checked.refused;
    }
    return { outcome: 'failed', reason: joinSentences(CHOICE_REJECTED_MESSAGE, refused) };
  }

  return (given, context) =>
    withBudgetSession('choose the next change', models, context.incidentId, (session) =>
      choose(given, context, session),
    );
}
