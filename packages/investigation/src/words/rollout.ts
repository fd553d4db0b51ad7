import type { Change } from '../signs/changes.ts';
import type { Rollout } from '../signs/rollout.ts';
import { clipStart, compose, duration, join, type Text, text } from './text.ts';

const CHANGES_NAMED = 2;
const LONGEST_VALUE = 48;

export function change({ container, field, before, after }: Change): Text {
  const en = container ? `${field} of ${container}` : field;
  const zh = container ? `${container} 的 ${field}` : field;
  if (before === undefined || after === undefined || field === 'command')
    return text(`changed the ${en}`, `修改了 ${zh}`);
  const [from, to] = [before, after].map((value) => clipStart(value || '""', LONGEST_VALUE));
  if (before === null) return text(`set ${en} to ${to}`, `将 ${zh} 设为 ${to}`);
  if (after === null) return text(`removed ${en}`, `删除了 ${zh}`);
  return text(`changed ${en} from ${from} to ${to}`, `将 ${zh} 从 ${from} 改为 ${to}`);
}

export const revisionAgo = ({ number, at }: Rollout, now: Date): Text => {
  const age = duration(now.getTime() - at.getTime());
  return compose(
    (t) => `revision ${number}, ${t(age)} ago`,
    (t) => `版本 ${number}（${t(age)}前）`,
  );
};

export function cameWith(rollout: Rollout, changes: Change[], now: Date): Text {
  const named = join(changes.slice(0, CHANGES_NAMED).map(change), text(' and ', '，并'));
  const more = changes.length - CHANGES_NAMED;
  return compose(
    (t) => `It began with ${t(revisionAgo(rollout, now))}, which ${t(named)}${more > 0 ? ` (+${more} more)` : ''}.`,
    (t) => `故障始于${t(revisionAgo(rollout, now))}，该版本${t(named)}${more > 0 ? `（另有 ${more} 项变更）` : ''}。`,
  );
}

export const rollBack = (what: string, revision: number): Text =>
  text(`Roll ${what} back to revision ${revision}`, `将 ${what} 回滚到版本 ${revision}`);

export const REPLACES_PODS = text('Replaces the pods', '会重建 Pod');
export const UNDOES_REVISION = text(
  'Replaces the pods, and takes back everything else in the new revision',
  '会重建 Pod，并撤销新版本中的其他所有变更',
);
