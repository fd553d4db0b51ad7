import { translate } from '../language.ts';

export const incidentRecordLabels = {
  alertStarted: translate('Began firing', '开始触发'),
  statedBy: (who: string) => translate(`Stated by ${who}`, `由 ${who} 提供`),
  causeNotGiven: (who: string) =>
    translate(
      `${who} marked the diagnosis incorrect. The real cause is not recorded.`,
      `${who} 已将诊断标记为错误，真正的根因暂无记录。`,
    ),
  fixedBy: (fix: string) => translate(`Fixed by: ${fix}`, `解决办法：${fix}`),
  diagnosed: translate('The diagnosis said', '自动诊断的结论'),
  ruledIncorrect: translate('The diagnosis, which was marked incorrect, said', '已被标记为错误的诊断结论'),
  fixOfIncorrectDiagnosis: translate(
    'This fix rests on a diagnosis that was marked incorrect.',
    '此修复所依据的诊断已被标记为错误。',
  ),
  linkedRunbook: (alert: string) => translate(`The runbook of ${alert}`, `${alert} 的运维手册`),
  rejected: translate('The change that was rejected', '被拒绝的变更'),
  episodes: translate('Episodes', '历次发生'),
  episode: (number: number) => translate(`Episode ${number}`, `第 ${number} 次发生`),
  recoveredAfterFix: translate('A fix ran. It then fired again, and cleared', '已执行修复，之后再次触发并恢复'),
};
