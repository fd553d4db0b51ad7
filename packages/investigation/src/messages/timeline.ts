import type { StatusCondition } from '@dod/cluster';
import { composeText, joinTexts, type Text, text } from '@dod/runtime';
import type { SpecChange } from '../types/index.ts';
import { describeSpecChange } from './rollout.ts';

const MAX_CHANGES = 3;

export function rolledOutMessage(number: number, returnedTo: number | undefined, changes: SpecChange[]): Text {
  const what =
    returnedTo === undefined
      ? text(`rolled out revision ${number}`, `发布了版本 ${number}`)
      : text(
          `rolled back to revision ${returnedTo}, as revision ${number}`,
          `回滚到版本 ${returnedTo}（现为版本 ${number}）`,
        );
  if (changes.length === 0) return what;
  const named = joinTexts(changes.slice(0, MAX_CHANGES).map(describeSpecChange), text('; ', '；'));
  const more = changes.length > MAX_CHANGES ? ` (+${changes.length - MAX_CHANGES})` : '';
  return composeText(
    (t) => `${t(what)}: ${t(named)}${more}`,
    (t) => `${t(what)}：${t(named)}${more}`,
  );
}

export const releaseAppliedMessage = (chart: string | undefined, revision: number | undefined): Text =>
  text(
    `Helm applied ${revision ? `revision ${revision}` : 'a revision'}${chart ? `, of chart ${chart}` : ''}`,
    `Helm 应用了${revision ? `版本 ${revision}` : '新的版本'}${chart ? `（chart ${chart}）` : ''}`,
  );

export const configWrittenMessage = (by: string): Text => text(`written by ${by}`, `被 ${by} 修改`);

export const conditionChangedMessage = ({ type, status }: StatusCondition): Text =>
  text(`${type} became ${status}`, `${type} 变为 ${status}`);
