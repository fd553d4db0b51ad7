import { clip } from '@dod/investigation';
import { ModelError, type Session } from '@dod/models';
import { type Action, describeAction, describeTarget } from '@dod/procedures';
import { joinSentences, type Text, verbatim } from '@dod/runtime';
import { askFor, caught } from '../ask.ts';
import { createCaller } from '../calls.ts';
import type { Section } from '../fit.ts';
import { withoutUnsafeCommands } from '../investigation/advice.ts';
import { briefOn, type Case, fileCase } from '../investigation/case.ts';
import { explore } from '../investigation/explore.ts';
import { gatheredBy, hintsFor, inSession, type Parts, type Setting, timeLimits } from '../investigation/setting.ts';
import { evidenceIn } from '../investigation/verdict.ts';
import { loadPrompts } from '../prompts.ts';
import { CHOICE_REJECTED, NO_CHOICE, NO_SAFE_CHANGE } from '../words/limitations.ts';
import { HEADINGS } from '../words/to-model.ts';
import { type Bounds, checkChoice, choice } from './choice.ts';

/** A choice that code turns down is sent back once, with the reason. */
const ATTEMPTS = 2;
const LONGEST_REASON = 300;

export type NextStep = { reason: Text } & ({ action: Action } | { outcome: 'needs_followup' | 'failed' | 'timeout' });

/** Has a model choose the next change, and validates it. A model error is returned as an outcome, not thrown. */
type Chooser = (given: Case & Bounds, setting: Omit<Setting, 'source'>) => Promise<NextStep>;

function boundsOf({ targets, tried }: Bounds): Section[] {
  const attempts = tried.map(({ action, result }) => `${describeAction(action)}: ${result}`);
  return [
    { heading: HEADINGS.tried, text: attempts.join('\n'), weight: 10 },
    { heading: HEADINGS.targets, text: targets.map(describeTarget).join('\n'), weight: 3 },
  ];
}

export function createChooser({ config, models, redact }: Parts): Chooser {
  const { language, investigation: limits } = config;
  const prompts = loadPrompts(limits.prompts);
  const shown = (text: string): string => clip(withoutUnsafeCommands(redact(text), config), LONGEST_REASON);

  async function choose(given: Case & Bounds, setting: Omit<Setting, 'source'>, session: Session): Promise<NextStep> {
    const { gathering, whole: signal } = timeLimits(setting);
    const caller = createCaller(setting.toolbox);
    const known = [...briefOn(given), ...boundsOf(given), ...fileCase(given, setting.toolbox.archive)];
    const guides = [hintsFor(config, prompts, setting.team)];
    const exploration = { models, prompts, language, caller, known, guides, session, maxSteps: limits.max_steps };
    await explore({ ...exploration, signal: gathering }, { plan: [], steps: [] }).catch(caught);

    const gathered = gatheredBy(caller);
    const request = { purpose: 'next_step', system: prompts.system('next-step', language), session, signal };
    let refused: Text | undefined;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const sections = [...known, ...gathered, { heading: HEADINGS.turnedDown, text: refused?.en ?? '', weight: 10 }];
      const chosen = await askFor(models.power, choice, { ...request, sections }).catch(caught);
      if (chosen instanceof ModelError)
        return {
          outcome: signal.aborted ? 'timeout' : 'failed',
          reason: joinSentences(NO_CHOICE, verbatim(chosen.message)),
        };
      const why = shown(chosen.why);
      if (chosen.action === 'none')
        return { outcome: 'needs_followup', reason: joinSentences(NO_SAFE_CHANGE, why !== '' && verbatim(why)) };
      const checked = checkChoice(chosen, given, evidenceIn(caller));
      if ('action' in checked)
        return { action: checked.action, reason: verbatim(`${why} “${shown(checked.quote)}”`.trim()) };
      refused = checked.refused;
    }
    return { outcome: 'failed', reason: joinSentences(CHOICE_REJECTED, refused) };
  }

  return (given, setting) =>
    inSession('choose the next change', models, setting.incidentId, (session) => choose(given, setting, session));
}
