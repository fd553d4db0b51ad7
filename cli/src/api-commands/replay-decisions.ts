import { loadDecisionPolicyFile } from '@dod/config';
import type { PolicyReplayReport, ShadowReport } from '@dod/console';
import { RISK_LEVEL_LABELS } from '@dod/policy/decision';
import { fromStoredReasons, type Text, text } from '@dod/runtime';
import { localize, type Translated, translate, untranslated } from '../language.ts';
import { formatTable, type OutputLine, printResult, styleLine } from '../terminal-output.ts';
import { translateColumns, translateLooseValue, translateValue } from '../value-labels.ts';
import { createApiClient } from './api-client.ts';
import { formatLimitHint, type LearningReportOptions, toLearningReportQuery } from './learning-reports.ts';

type Decision = PolicyReplayReport['items'][number]['after'];

const ACTIONS: Record<Decision['action'], Text> = {
  auto_resolve: text('run unattended', '无人值守地执行'),
  await_consent: text('run unless someone objects', '无人反对即执行'),
  await_approval: text('wait for approval', '等待批准'),
  escalate: text('hand over with no plan', '无方案，转交人工'),
};

const formatTruncationHint = (isComplete: boolean): Translated[] =>
  isComplete
    ? []
    : [
        translate(
          'The window holds more decisions than are read at once. Narrow it with --window or --team.',
          '该时段的决策过多，无法一次读完。请用 --window 或 --team 缩小范围。',
        ),
      ];

function describeDecision({ action, riskLevel, riskScore, requiredRole, team, forcedBy, autonomy }: Decision): string {
  const role =
    action === 'await_approval' &&
    requiredRole &&
    translate(`by an ${requiredRole}`, `（需${translateValue(requiredRole)}）`);
  const parts = [
    [localize(ACTIONS[action]), role].filter(Boolean).join(' '),
    translate(`${riskLevel} risk (${riskScore})`, `${RISK_LEVEL_LABELS[riskLevel]['zh-CN']}风险（${riskScore}）`),
    team && translate(`team ${team}`, `团队 ${team}`),
    forcedBy && translate(`paged by the rule ${forcedBy}`, `按规则 ${forcedBy} 呼叫`),
    autonomy === 'shadow' && translate('in shadow', '影子模式'),
  ];
  return parts.filter(Boolean).join(', ');
}

export async function replayDecisions(
  options: LearningReportOptions & { config?: string; autonomy?: string },
  file?: string,
): Promise<void> {
  const path = file ?? options.config;
  const policy = path === undefined ? undefined : await loadDecisionPolicyFile(path);
  const body = { ...toLearningReportQuery(options), policy, autonomy: options.autonomy };
  const report = await createApiClient(options).post<PolicyReplayReport>('/replay', body);
  const describe = ({ incidentId, title, before, after }: PolicyReplayReport['items'][number]): OutputLine[] => [
    styleLine('bold', untranslated(`${incidentId}  ${title}`)),
    styleLine('red', untranslated(`  - ${describeDecision(before)}`)),
    styleLine('green', untranslated(`  + ${describeDecision(after)}`)),
    styleLine('faint', untranslated(`    ${fromStoredReasons(after).map(localize).join(' ')}`)),
  ];
  printResult(options, report, () => [
    ...report.items.flatMap(describe),
    ...formatLimitHint(report),
    translate(
      `${report.total} of ${report.replayed} decisions differ.`,
      `${report.replayed} 个决策中有 ${report.total} 个不同。`,
    ),
    ...formatTruncationHint(report.isComplete),
  ]);
}

export async function showShadowReport(options: LearningReportOptions & { autonomy?: string }): Promise<void> {
  const query = { ...toLearningReportQuery(options), autonomy: options.autonomy };
  const report = await createApiClient(options).get<ShadowReport>('/shadow', query);
  const rows = report.items.map((one) => [
    one.incidentId,
    one.title,
    (one.wouldPage ? translate('page, and ', '呼叫，并') : '') + localize(ACTIONS[one.decision.action]),
    [one.resolution ?? 'open', one.verdict ?? ''].filter(Boolean).map(translateLooseValue).join(', '),
    one.plan ?? '',
  ]);
  const counts = Object.entries(report.byAction).map(
    ([action, count]) => `${localize(ACTIONS[action as Decision['action']])}: ${count}`,
  );
  printResult(options, report, () =>
    report.total === 0
      ? [translate('No incident was decided in shadow in that time.', '该时段内没有在影子模式下决策的事件。')]
      : [
          ...formatTable([translateColumns('ID', 'TITLE', 'IT WOULD', 'IN FACT', 'PLAN'), ...rows]),
          ...formatLimitHint(report),
          translate(
            `At autonomy ${report.autonomy}, of ${report.total} incidents it would page for ${report.pages}; ${counts.join('; ')}.`,
            `自治级别为 ${report.autonomy} 时，${report.total} 个事件中会呼叫 ${report.pages} 个；${counts.join('; ')}。`,
          ),
          translate(
            `People called ${report.calledIncorrect} of the diagnoses incorrect.`,
            `其中 ${report.calledIncorrect} 个诊断被评为错误。`,
          ),
          ...formatTruncationHint(report.isComplete),
        ],
  );
}
