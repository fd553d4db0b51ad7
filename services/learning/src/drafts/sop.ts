// An SOP as a skill file. It answers its own pattern and nothing else, so its targets are fixed.

import { parseSkill } from '@dod/config';
import { type Action, BACKEND_NAMES, formatPlan, listKubernetesRouteProblems } from '@dod/procedures';
import { errorMessage, joinSentences, Refusal, type Text, untranslatedText } from '@dod/runtime';
import { type LearningDraft, learnedSopName } from '@dod/store';
import { stringify } from 'yaml';
import {
  NOTHING_APPROVED_MESSAGE,
  ONLY_KUBERNETES_ACTIONS_MESSAGE,
  sopCannotRunMessage,
  sopNameMustStayMessage,
} from '../messages.ts';

const LONGEST_DESCRIPTION = 500;

export function renderSopSkillFile(patternId: string, cluster: string, steps: Action[], usage: string): string {
  const actions = steps.map(
    (step, index) => [`${step.type}-${index + 1}`, { kubernetes: { ...step, ...(cluster && { cluster }) } }] as const,
  );
  const skill = {
    name: learnedSopName(patternId),
    description: formatPlan({ actions: steps }).en.slice(0, LONGEST_DESCRIPTION),
    risk: 'high',
    deadline: '15m',
    actions: Object.fromEntries(actions),
    steps: actions.map(([name]) => name),
  };
  return `---\n${stringify(skill, { aliasDuplicateObjects: false })}---\n\n${usage}\n`;
}

/** Scripts and outside addresses stay in files that the configuration lists, where the API cannot put them. */
export function validateSopDraft({ patternId, text }: Pick<LearningDraft, 'patternId' | 'text'>, name: string): void {
  const refuse = (why: Text): Refusal => new Refusal('invalid', joinSentences(NOTHING_APPROVED_MESSAGE, why));
  let skill: ReturnType<typeof parseSkill>;
  try {
    skill = parseSkill(text, name);
  } catch (error) {
    throw refuse(error instanceof Refusal ? error.text : untranslatedText(errorMessage(error)));
  }
  if (skill.name !== learnedSopName(patternId)) throw refuse(sopNameMustStayMessage(learnedSopName(patternId)));
  if (Object.values(skill.actions).some((one) => BACKEND_NAMES.some((backend) => backend in one)))
    throw refuse(ONLY_KUBERNETES_ACTIONS_MESSAGE);
  const faults = Object.entries(skill.actions).flatMap(([name, action]) =>
    listKubernetesRouteProblems(action).map((fault) => `actions.${name}.kubernetes.${fault}`),
  );
  if (faults.length > 0) throw refuse(sopCannotRunMessage(faults.join('; ')));
}
