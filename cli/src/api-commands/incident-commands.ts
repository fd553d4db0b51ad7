// The commands for the person on call.
import { type Command } from 'commander';
import { translate } from '../language.ts';
import {
  type ApiCommandRegistrar,
  addApiCommand,
  createLazyCommandAction,
  INCIDENT_ID_HELP,
} from './define-command.ts';

export function addIncidentCommands(add: ApiCommandRegistrar): void {
  add('incidents', translate('List the open incidents', '列出未结束的事件'))
    .option('-a, --all', translate('also the resolved and closed ones', '包括已解决和已关闭的'))
    .option('--state <states>', translate('such as waiting_confirm,dod_notified', '例如 waiting_confirm,dod_notified'))
    .option('--severity <severities>', translate('critical, warning or info', 'critical、warning 或 info'))
    .option('--team <name>', translate("one team's incidents", '某个团队的事件'))
    .option(
      '--search <words>',
      translate('words in the id, the title, the workload or the root cause', '编号、标题、工作负载或根因中的词'),
    )
    .option('--limit <count>', translate('how many, up to 500', '条数，最多 500'), '50')
    .option('--after <cursor>', translate('continue an earlier list', '接着上一次的列表'))
    .action(createLazyCommandAction(async () => (await import('./incidents.ts')).listIncidents));
  add(
    'show',
    translate("Show an incident's cause, evidence, plan, risk and history", '显示事件的根因、证据、方案、风险和时间线'),
  )
    .argument('<id>', INCIDENT_ID_HELP)
    .option(
      '--all',
      translate('the whole history, and not only the latest 50 entries', '显示完整的时间线，而不只是最近 50 条'),
    )
    .action(createLazyCommandAction(async () => (await import('./incidents.ts')).showIncident));
  add(
    'observations',
    translate(
      "List what an incident's diagnosis quotes and what a model's tools gave, or print one",
      '列出事件诊断引用的内容和模型工具的结果，或输出其中一项',
    ),
  )
    .argument('<id>', INCIDENT_ID_HELP)
    .argument('[source]', translate('the one to print, such as call/2', '要输出的那一项，例如 call/2'))
    .action(createLazyCommandAction(async () => (await import('./observations.ts')).showObservations));
  add('approve', translate('Show the plan that is waiting, and approve it', '显示待批准的方案，并批准它'))
    .argument('<id>', INCIDENT_ID_HELP)
    .option('--plan <id>', translate('approve this plan only', '只批准此方案'))
    .option('-y, --yes', translate('do not ask first', '不先询问'))
    .option('--reason <text>', translate('for the history', '记入时间线'))
    .action(createLazyCommandAction(async () => (await import('./incident-actions.ts')).approvePlan));
  add('reject', translate('Reject the plan that is waiting', '拒绝待批准的方案'))
    .argument('<id>', INCIDENT_ID_HELP)
    .option('--plan <id>', translate('reject this plan only', '只拒绝此方案'))
    .option('--reason <text>', translate('for the history', '记入时间线'))
    .action(
      createLazyCommandAction(async () =>
        (await import('./incident-actions.ts')).createIncidentActionHandler('reject'),
      ),
    );
  add('assign', translate('Hand an incident to someone, who is paged', '把事件转交给某人，并呼叫对方'))
    .argument('<id>', INCIDENT_ID_HELP)
    .argument('<email>', translate('who takes it', '接手的人'))
    .action(
      createLazyCommandAction(async () =>
        (await import('./incident-actions.ts')).createIncidentActionHandler('assign', 'assignee'),
      ),
    );
  add('snooze', translate("Hold back an incident's pages for a while", '暂缓事件的呼叫'))
    .argument('<id>', INCIDENT_ID_HELP)
    .argument('[duration]', translate('such as 2h (default: 30m)', '例如 2h（默认：30m）'))
    .action(
      createLazyCommandAction(async () =>
        (await import('./incident-actions.ts')).createIncidentActionHandler('snooze', 'duration'),
      ),
    );
  const actions = [
    ['ack', translate('Take an incident, which stops its escalation', '认领事件，停止其升级')],
    ['escalate', translate('Page the next person in the chain now', '立即呼叫升级链上的下一个人')],
    ['resolve', translate('Mark an incident as resolved', '把事件标记为已解决')],
    ['close', translate('Close an incident for good', '永久关闭事件')],
  ] as const;
  for (const [name, description] of actions) {
    add(name, description)
      .argument('<id>', INCIDENT_ID_HELP)
      .option('--reason <text>', translate('for the record', '记录在案'))
      .action(
        createLazyCommandAction(async () => (await import('./incident-actions.ts')).createIncidentActionHandler(name)),
      );
  }
}

export function addSilenceCommands(silence: Command): void {
  silence
    .argument(
      '[what...]',
      translate(
        'one or more incidents, or matchers such as service=cart or \'pod=~"cart-.*"\'',
        '一个或多个事件，或匹配条件，例如 service=cart 或 \'pod=~"cart-.*"\'',
      ),
    )
    .option(
      '--for, --duration <duration>',
      translate('how long, such as 30m (default: 2h)', '时长，例如 30m（默认：2h）'),
    )
    .option(
      '--until <time>',
      translate(
        'or when it ends, such as "2027-03-01 22:00" in local time',
        '或结束时间，例如本地时间 "2027-03-01 22:00"',
      ),
    )
    .option('--reason, --comment <text>', translate('why', '原因'))
    .action(createLazyCommandAction(async () => (await import('./silences.ts')).createSilence));
  addApiCommand(silence, 'list', translate('List the silences', '列出静默'))
    .option('-a, --all', translate('also those that have ended', '包括已结束的'))
    .action(createLazyCommandAction(async () => (await import('./silences.ts')).listSilences));
  addApiCommand(silence, 'end <id>', translate('End a silence now', '立即结束静默')).action(
    createLazyCommandAction(async () => (await import('./silences.ts')).endSilence),
  );
}

export function addOnCallCommands(onCall: Command): void {
  onCall
    .option('--team <name>', translate('one team', '某个团队'))
    .action(createLazyCommandAction(async () => (await import('./on-call.ts')).showOnCall));
  addApiCommand(onCall, 'shifts', translate('List the coming shifts', '列出接下来的班次'))
    .option('--team <name>', translate('one team', '某个团队'))
    .option('--ahead <duration>', translate('how far ahead, up to 90d', '往后看多久，最多 90d'), '2w')
    .action(createLazyCommandAction(async () => (await import('./on-call.ts')).listOnCallShifts));
  addApiCommand(onCall, 'override', translate('Put someone on duty for a while', '安排某人临时值班'))
    .argument('<email>', translate('who takes the shift', '接班的人'))
    .option(
      '--team <name>',
      translate('default: the only team, or the only one that you belong to', '默认：唯一的团队，或你所属的唯一团队'),
    )
    .option('--for, --duration <duration>', translate('how long, such as 12h', '时长，例如 12h'))
    .option(
      '--from <time>',
      translate(
        'when it starts, such as "2027-03-01 18:00" in local time (default: now)',
        '开始时间，例如本地时间 "2027-03-01 18:00"（默认：现在）',
      ),
    )
    .option('--until <time>', translate('when it ends, in place of --for', '结束时间，代替 --for'))
    .option('--secondary', translate('as the secondary', '作为副值班'))
    .action(createLazyCommandAction(async () => (await import('./on-call.ts')).createOnCallOverride));
  addApiCommand(onCall, 'end <id>', translate('End an override now, or call it off', '立即结束或取消替班')).action(
    createLazyCommandAction(async () => (await import('./on-call.ts')).endOnCallOverride),
  );
}

export function addPauseCommands(pause: Command): void {
  pause
    .option('--reason <text>', translate('why', '原因'))
    .action(createLazyCommandAction(async () => (await import('./pause.ts')).createSetPausedHandler(true)));
  addApiCommand(
    pause,
    'status',
    translate('Say whether unattended changes are paused', '查看无人值守的变更是否已暂停'),
  ).action(createLazyCommandAction(async () => (await import('./pause.ts')).showPauseStatus));
  addApiCommand(
    pause,
    'lift',
    translate('Allow unattended changes again (admin)', '重新允许无人值守的变更（管理员）'),
  ).action(createLazyCommandAction(async () => (await import('./pause.ts')).createSetPausedHandler(false)));
}

export function addNodeCommands(commands: Command): void {
  commands
    .option('-a, --all', translate('also those that were decided', '包括已处理的'))
    .action(createLazyCommandAction(async () => (await import('./node-commands.ts')).listNodeCommands));
  addApiCommand(
    commands,
    'show <id>',
    translate('Show a command, its review and its output', '显示命令及其审查结果和输出'),
  ).action(createLazyCommandAction(async () => (await import('./node-commands.ts')).showNodeCommand));
  addApiCommand(
    commands,
    'approve <id>',
    translate('Run a waiting command once, on every node (admin)', '在每个节点上执行一次待批准的命令（管理员）'),
  )
    .option('-y, --yes', translate('do not ask first', '不先询问'))
    .option('--reason <text>', translate('for the audit log', '记入审计日志'))
    .action(createLazyCommandAction(async () => (await import('./node-commands.ts')).approveNodeCommand));
  addApiCommand(commands, 'reject <id>', translate('Reject a waiting command', '拒绝待批准的命令'))
    .option('--reason <text>', translate('for the audit log', '记入审计日志'))
    .action(createLazyCommandAction(async () => (await import('./node-commands.ts')).rejectNodeCommand));
}
