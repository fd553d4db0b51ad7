// What a person should weigh before confirming a run. Each note follows from the skill file and the parameters.
import { type Text, text } from '@dod/runtime';
import { listAllSteps, type SkillStep } from '../skill/schema.ts';
import { runMessages } from './messages.ts';
import type { RunState } from './state.ts';

const riskMessages = {
  rehearsal: text(
    'This is a rehearsal. It calls nothing, and changes nothing.',
    '这是演练，不调用任何接口，也不做任何变更。',
  ),
  repeatable: text('Each step can safely be run again.', '每个步骤都可以安全地重复执行。'),
  notRepeatable: (steps: string[]) =>
    text(
      `Not safe to run twice: ${steps.join(', ')}. If one is interrupted, check whether it took effect.`,
      `不可重复执行：${steps.join('、')}。若被中断，请先核实是否已生效。`,
    ),
  noRollback: text(
    'It has no rollback, so what it changes stays changed.',
    '此流程没有回滚步骤，所做的变更不会被撤销。',
  ),
  outsideRollback: (steps: string[]) =>
    text(
      `A rollback covers one host. It does not undo ${steps.join(', ')}.`,
      `回滚只针对单台主机，不会撤销 ${steps.join('、')}。`,
    ),
  partialResult: text(
    'If a host fails, the hosts before it stay as the run left them, and you are asked whether to go on.',
    '若某台主机失败，之前的主机保持执行后的状态，并会询问你是否继续。',
  ),
};

/** Whether the run has yet to find the hosts that it works on, and nothing narrows them. */
function coversAllHosts({ flow: { targets, each_target: hostSteps }, params, hosts }: RunState): boolean {
  if (!targets || hosts || hostSteps.length === 0 || targets.from in params) return false;
  return String(params[targets.only ?? ''] ?? '') === '';
}

export function listRiskNotes(state: RunState): Text[] {
  const { binding, flow, strategy } = state;
  const scope = coversAllHosts(state) ? [runMessages.allHosts(flow.targets?.only)] : [];
  if (strategy === 'fake') return [riskMessages.rehearsal, ...scope];
  const listUnrepeatable = (steps: SkillStep[]): string[] => [
    ...new Set(steps.filter(({ run }) => !binding.skill.actions[run]?.repeatable).map(({ id }) => id)),
  ];
  const [all, global] = [listUnrepeatable(listAllSteps(flow)), listUnrepeatable(flow.steps)];
  const worksOnHosts = flow.each_target.length > 0;
  return [
    ...scope,
    all.length > 0 ? riskMessages.notRepeatable(all) : riskMessages.repeatable,
    ...(!flow.rollback && all.length > 0 ? [riskMessages.noRollback] : []),
    ...(flow.rollback && worksOnHosts && global.length > 0 ? [riskMessages.outsideRollback(global)] : []),
    ...(worksOnHosts ? [riskMessages.partialResult] : []),
  ];
}
