import type { Config } from '@dod/config';
import { type Action, describeSteps, describeTarget, describeUse, type Proposal } from '@dod/procedures';

function inChinese(step: Action): string {
  const what = describeTarget(step.target);
  switch (step.type) {
    case 'rollback':
      return `将 ${what} 回滚到版本 ${step.toRevision}`;
    case 'restart':
      return `重启 ${what}`;
    case 'scale':
      return `将 ${what} 的副本数调整为 ${step.replicas}`;
    case 'set_resources': {
      const changes = (['limits', 'requests'] as const).flatMap((field) =>
        Object.entries(step[field] ?? {}).map(([name, to]) => `${field}.${name} ${to ? `设为 ${to}` : '移除'}`),
      );
      return `调整 ${what} 的容器 ${step.container}：${changes.join('，')}`;
    }
    case 'delete_pod':
      return `删除 ${what}`;
    case 'cordon':
      return `停止向 ${what} 调度`;
    case 'uncordon':
      return `恢复向 ${what} 调度`;
    case 'update_config':
      return `修改 ${what} 的 ${Object.keys(step.data).join('、')}`;
    case 'pause_sync':
      return `暂停 ${what} 的 Argo CD 自动同步`;
    case 'resume_sync':
      return `恢复 ${what} 的 Argo CD 自动同步`;
  }
}

/** One for each preview of a plan. */
export function stepsIn(language: Config['language'], plan: Pick<Proposal, 'actions' | 'procedure'>): string[] {
  if (language === 'en') return describeSteps(plan);
  return [...plan.actions.map(inChinese), ...(plan.procedure ? [`执行流程 ${describeUse(plan.procedure)}`] : [])];
}
