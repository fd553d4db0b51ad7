// The commands of learning and roll-out.
import type { Command } from 'commander';
import { translate } from '../language.ts';
import {
  type ApiCommandRegistrar,
  addApiCommand,
  createLazyCommandAction,
  INCIDENT_ID_HELP,
} from './define-command.ts';

const addReportOptions = (command: Command, window: string): Command =>
  command
    .option('--since, --window <duration>', translate('how far back', '回看多久'), window)
    .option('--team <name>', translate("one team's incidents", '某个团队的事件'))
    .option('--limit <count>', translate('how many, up to 500', '条数，最多 500'), '20');

function addPatternCommands(add: ApiCommandRegistrar): void {
  add(
    'similar',
    translate('List the past incidents that are like one, with what fixed them', '列出相似的历史事件及其修复办法'),
  )
    .argument('<id>', INCIDENT_ID_HELP)
    .action(createLazyCommandAction(async () => (await import('./learning-reports.ts')).listSimilarIncidents));
  addReportOptions(
    add(
      'patterns',
      translate('List what has happened more than once, with what works', '列出重复发生的问题及有效的办法'),
    ),
    '90d',
  )
    .argument('[id]', translate("only this incident's pattern", '只看此事件的模式'))
    .action(createLazyCommandAction(async () => (await import('./learning-reports.ts')).listIncidentPatterns));
  addReportOptions(add('noisy', translate('List the noisiest alerts', '列出最嘈杂的告警')), '7d').action(
    createLazyCommandAction(async () => (await import('./learning-reports.ts')).listNoisyAlerts),
  );
  add(
    'feedback',
    translate('Say whether a diagnosis was right, and what really happened', '评价诊断是否正确，并说明实际情况'),
  )
    .argument('<id>', INCIDENT_ID_HELP)
    .argument('[verdict]', translate('helpful, not-helpful or incorrect', 'helpful、not-helpful 或 incorrect'))
    .option('--cause <text>', translate('the real cause', '真正的根因'))
    .option('--fix <text>', translate('what fixed it', '实际的修复办法'))
    .option('--comment <text>', translate('anything else', '其他意见'))
    .option('--should-escalate', translate('its plan should wait for a person', '其方案应当等待人工批准'))
    .option('--no-should-escalate', translate('its plan could run unattended', '其方案可以无人值守地执行'))
    .action(createLazyCommandAction(async () => (await import('./learning-reports.ts')).submitIncidentFeedback));
  add('accuracy', translate('Show how people judged the diagnoses, by service', '按服务显示大家对诊断的评价'))
    .option('--since, --window <duration>', translate('how far back', '回看多久'), '30d')
    .action(createLazyCommandAction(async () => (await import('./learning-reports.ts')).showAccuracyReport));
}

function addDraftCommands(drafts: Command): void {
  drafts
    .option('-a, --all', translate('also those that were reviewed', '包括已审核的'))
    .action(createLazyCommandAction(async () => (await import('./drafts-tunings-fall-backs.ts')).listDrafts));
  addApiCommand(drafts, 'show <id>', translate("Print a draft's text", '输出草稿的正文')).action(
    createLazyCommandAction(async () => (await import('./drafts-tunings-fall-backs.ts')).showDraft),
  );
  addApiCommand(
    drafts,
    'approve <id>',
    translate('Put a draft to use (an SOP takes an admin)', '启用草稿（SOP 需要管理员）'),
  )
    .option('--file <path>', translate('the text as you corrected it', '你修改后的正文'))
    .action(
      createLazyCommandAction(async () =>
        (await import('./drafts-tunings-fall-backs.ts')).createDraftReviewHandler('approve'),
      ),
    );
  addApiCommand(
    drafts,
    'reject <id>',
    translate('Turn a draft down, or withdraw an approved one', '驳回草稿，或撤回已批准的草稿'),
  )
    .option('--reason <text>', translate('why', '原因'))
    .action(
      createLazyCommandAction(async () =>
        (await import('./drafts-tunings-fall-backs.ts')).createDraftReviewHandler('reject'),
      ),
    );
}

function addRollOutCommands(add: ApiCommandRegistrar): void {
  const tuning = add(
    'tuning',
    translate('List the steps of the risk thresholds that feedback has led to', '列出由反馈引起的风险阈值调整'),
  );
  tuning.action(createLazyCommandAction(async () => (await import('./drafts-tunings-fall-backs.ts')).listTunings));
  const actions = [
    ['approve', translate('Apply a step that gives more freedom (admin)', '应用一次放宽的调整（管理员）')],
    ['reject', translate('Turn a proposed step down', '驳回提议的调整')],
    ['revert', translate('Take the latest step back', '撤销最近一次调整')],
  ] as const;
  for (const [action, description] of actions)
    addApiCommand(tuning, `${action} <id>`, description).action(
      createLazyCommandAction(async () =>
        (await import('./drafts-tunings-fall-backs.ts')).createTuningReviewHandler(action),
      ),
    );

  const fallBacks = add(
    'fall-backs',
    translate('List the teams that crossed a limit and fell back to approve', '列出因超限而回退到人工批准的团队'),
  );
  fallBacks.action(createLazyCommandAction(async () => (await import('./drafts-tunings-fall-backs.ts')).listFallBacks));
  addApiCommand(
    fallBacks,
    'lift <id>',
    translate('Give a team its configured autonomy again (admin)', '恢复团队配置的自治级别（管理员）'),
  ).action(createLazyCommandAction(async () => (await import('./drafts-tunings-fall-backs.ts')).liftFallBack));

  addReportOptions(
    add(
      'shadow',
      translate(
        'Show what dod-agent would have done, had it not been in shadow',
        '显示 dod-agent 若不在影子模式下会怎么做',
      ),
    ),
    '7d',
  )
    .option(
      '--autonomy <level>',
      translate('the autonomy to suppose: approve, low or medium', '假定的自治级别：approve、low 或 medium'),
      'medium',
    )
    .action(createLazyCommandAction(async () => (await import('./replay-decisions.ts')).showShadowReport));
  addReportOptions(
    add(
      'replay',
      translate(
        'Make the stored decisions again under a changed policy, and show those that differ',
        '按修改后的策略重做已存的决策，并显示不同之处',
      ),
    ),
    '7d',
  )
    .argument('[file]', translate('a configuration file (default: the running one)', '配置文件（默认：正在使用的）'))
    .option('--config <file>', translate('the same, as an option', '同上，以选项形式给出'))
    .option('--autonomy <level>', translate('for every team, whatever the file says', '用于所有团队，忽略文件中的设置'))
    .action(createLazyCommandAction(async () => (await import('./replay-decisions.ts')).replayDecisions));
}

export function addLearningCommands(add: ApiCommandRegistrar): void {
  addPatternCommands(add);
  addDraftCommands(
    add('drafts', translate('List the knowledge entries and SOPs that wait for review', '列出待审核的知识条目和 SOP')),
  );
  addRollOutCommands(add);
}
