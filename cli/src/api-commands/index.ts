// The commands that talk to a running dod-agent through its API. Each one's code loads when it runs.
import { type Command, Option } from 'commander';
import { type Translated, translate } from '../language.ts';
import {
  type ApiCommandRegistrar,
  addApiCommand,
  createLazyCommandAction,
  INCIDENT_ID_HELP,
} from './define-command.ts';
import { addLearningCommands } from './learning-commands.ts';

const CONNECTION_HELP = translate(
  `
It speaks to the API at DOD_URL with DOD_TOKEN. Default: the local dod up, as its admin.`,
  '\n它用 DOD_TOKEN 访问 DOD_URL 上的 API。默认：以管理员身份访问本机的 dod up。',
);

function addIncidentCommands(add: ApiCommandRegistrar): void {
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

function addSilenceCommands(silence: Command): void {
  silence
    .argument(
      '[what...]',
      translate(
        'an incident, or matchers such as service=cart or \'pod=~"cart-.*"\'',
        '事件，或匹配条件，例如 service=cart 或 \'pod=~"cart-.*"\'',
      ),
    )
    .option(
      '--for, --duration <duration>',
      translate('how long, such as 30m (default: 2h)', '时长，例如 30m（默认：2h）'),
    )
    .option(
      '--until <time>',
      translate('or when it ends, such as 2027-03-01T22:00:00+08:00', '或结束时间，例如 2027-03-01T22:00:00+08:00'),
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

function addOnCallCommands(onCall: Command): void {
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

function addPauseCommands(pause: Command): void {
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

function addTokenCommands(token: Command): void {
  addApiCommand(token, 'create', translate('Create a token, and print it this once', '创建令牌，只显示这一次'))
    .argument('<name>', translate('who acts with it, such as oncall@example.com', '使用者，例如 oncall@example.com'))
    .option('--role <role>', translate('viewer, operator or admin', 'viewer、operator 或 admin'), 'viewer')
    .option('--expires <duration>', translate('such as 90d (default: never)', '例如 90d（默认：永不过期）'))
    .action(createLazyCommandAction(async () => (await import('./api-tokens.ts')).createToken));
  addApiCommand(token, 'list', translate('List the tokens', '列出令牌')).action(
    createLazyCommandAction(async () => (await import('./api-tokens.ts')).listTokens),
  );
  addApiCommand(token, 'revoke <id>', translate('Revoke a token', '吊销令牌')).action(
    createLazyCommandAction(async () => (await import('./api-tokens.ts')).revokeToken),
  );
}

function addDeadLetterCommands(letters: Command): void {
  letters.action(createLazyCommandAction(async () => (await import('./dead-letters.ts')).listDeadLetters));
  addApiCommand(letters, 'replay [ids...]', translate('Send messages again', '重发消息'))
    .option('--all', translate('every one, oldest first', '全部，从最早的开始'))
    .action(createLazyCommandAction(async () => (await import('./dead-letters.ts')).replayDeadLetters));
}

function addNodeCommands(commands: Command): void {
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

function addQuestionCommands(add: ApiCommandRegistrar): void {
  const addQuestionCommand = (name: string, description: Translated): Command =>
    add(name, description)
      .option('-q, --quick', translate('a quick answer, in place of a full diagnosis', '快速回答，不做完整诊断'))
      .option('-n, --namespace <name>', translate('look in this namespace', '在此命名空间中查找'))
      .option('--cluster <name>', translate('ask about this cluster', '询问此集群'))
      .option(
        '--remediate',
        translate('also offer a plan that fixes the fault, for approval', '同时给出修复方案，供批准'),
      )
      .option(
        '--kubeconfig <file>',
        translate('read this cluster directly, with no server', '不经服务器，直接读取此集群'),
      )
      .option(
        '--from <file>',
        translate('answer from a recording, with no server or cluster', '根据录制文件回答，不需要服务器和集群'),
      )
      .option(
        '--context <name>',
        translate(
          'read this context of the kubeconfig directly, with no server',
          '不经服务器，直接读取 kubeconfig 中的此上下文',
        ),
      )
      .option(
        '--config <file>',
        translate(
          'with no server: the configuration file, for its Prometheus, runbooks and models',
          '没有服务器时使用的配置文件，提供 Prometheus、手册和模型',
        ),
      )
      .addOption(
        new Option('--all-clusters', translate('ask every cluster at once', '同时询问所有集群')).conflicts([
          'cluster',
          'kubeconfig',
          'context',
        ]),
      )
      .addOption(
        new Option(
          '--route',
          translate('let the model choose which clusters to ask', '由模型选择询问哪些集群'),
        ).conflicts(['cluster', 'kubeconfig', 'context']),
      );
  addQuestionCommand(
    'ask',
    translate('Ask a question, such as: why is cart crashing?', '提问，例如：cart 为什么崩溃？'),
  )
    .argument(
      '<question...>',
      translate('in English or Chinese; - reads it from standard input', '中文或英文；- 表示从标准输入读取'),
    )
    .action(createLazyCommandAction(async () => (await import('./ask.ts')).askQuestion));
  addQuestionCommand(
    'chat',
    translate(
      'Ask one question after another, or ask for a run: deploy PAM Node 2.0.5 to HET',
      '连续提问，或发起执行：把 PAM Node 2.0.5 部署到 HET',
    ),
  )
    .option(
      '--params <file>',
      translate(
        'parameters for runs, as for dod run. Secrets go here, and are never typed',
        '执行所用的参数，同 dod run。密钥写在这里，不要在对话中输入',
      ),
    )
    .action(createLazyCommandAction(async () => (await import('./chat.ts')).startChat));
}

function addKnowledgeCommands(kb: Command): void {
  kb.action(createLazyCommandAction(async () => (await import('./knowledge/index.ts')).listKnowledgeSources));
  addApiCommand(
    kb,
    'add',
    translate(
      'Index Markdown files, or a folder of them. Run it again to bring them up to date',
      '索引 Markdown 文件或目录。再次运行即可更新',
    ),
  )
    .argument('<path...>', translate('a file or a folder on this machine', '本机上的文件或目录'))
    .option(
      '--space <name>',
      translate(
        'the name by which teams choose it (default: as before, or default)',
        '供团队选用的名称（默认：沿用原值，或 default）',
      ),
    )
    .action(createLazyCommandAction(async () => (await import('./knowledge/add.ts')).addKnowledge));
  addApiCommand(
    kb,
    'search',
    translate('Search runbooks, wiki pages and past incidents', '搜索运维手册、wiki 页面和历史事件'),
  )
    .argument(
      '<query...>',
      translate(
        'words, an identifier or a whole question, in English or Chinese',
        '关键词、标识符或完整的问题，中文或英文',
      ),
    )
    .option('--service <name>', translate('only what is about this service', '只搜索与此服务有关的内容'))
    .option('--team <name>', translate('only the spaces that this team reads', '只搜索此团队使用的空间'))
    .option('--space <name>', translate('only this space', '只搜索此空间'))
    .option('--limit <count>', translate('how many passages, up to 50', '段落数，最多 50'), '5')
    .action(createLazyCommandAction(async () => (await import('./knowledge/index.ts')).searchKnowledge));
  addApiCommand(
    kb,
    'sync',
    translate(
      'Read Confluence, the configured folders and what this machine added again',
      '重新读取 Confluence、配置的目录和本机添加的内容',
    ),
  ).action(createLazyCommandAction(async () => (await import('./knowledge/sync.ts')).syncKnowledge));
  addApiCommand(
    kb,
    'remove <path>',
    translate('Take a file or a folder that was added out of the index', '从索引中移除已添加的文件或目录'),
  ).action(createLazyCommandAction(async () => (await import('./knowledge/index.ts')).removeKnowledge));
}

function addRunCommands(add: ApiCommandRegistrar): void {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  const addRunCommand = (usage: string, description: Translated): Command =>
    add(usage, description)
      .argument(
        '[parameters...]',
        translate("the procedure's own, as flags: --airport-code HET", '流程自己的参数，写成选项：--airport-code HET'),
      )
      .allowUnknownOption()
      .option(
        '--params <file>',
        translate(
          'JSON, YAML or NAME=VALUE lines. A value may be {env: NAME} or {file: PATH}',
          'JSON、YAML 或 NAME=VALUE 行。值可以是 {env: NAME} 或 {file: PATH}',
        ),
      )
      .option(
        '--set <name=value>',
        translate('one parameter, never a secret one; may be repeated', '一个参数，不能是密钥；可重复'),
        collect,
      )
      .option('--target-ip <ip>', translate('work on this host only; may be repeated', '只处理此主机；可重复'), collect)
      .option(
        '--strategy <name>',
        translate(
          'such as hybrid-node-mcp, script-only, or fake to rehearse',
          '例如 hybrid-node-mcp、script-only，或用 fake 演练',
        ),
      )
      .option(
        '-y, --yes',
        translate('confirm the parameters, and nothing else: never a rollback', '只确认参数，绝不确认回滚'),
      )
      .addHelpText(
        'after',
        translate(
          '\nExit code: 0 succeeded, 1 failed or cancelled, 3 waits for an answer, 130 interrupted.',
          '\n退出码：0 成功，1 失败或已取消，3 等待回答，130 被中断。',
        ),
      );
  addRunCommand(
    'run [procedure]',
    translate('Run a procedure, such as pam-deploy, or list them', '执行流程（例如 pam-deploy），或列出所有流程'),
  )
    .option(
      '--intent <name>',
      translate('such as deploy, query-node-ips or rollback', '例如 deploy、query-node-ips 或 rollback'),
    )
    .option('--preview', translate('show the parameters and the steps, and run nothing', '只显示参数和步骤，不执行'))
    .option('--usage', translate('show how the procedure is used', '显示流程的用法'))
    .action(createLazyCommandAction(async () => (await import('./runs/start-and-resume.ts')).runProcedure));
  add('runs [id]', translate("List the runs, or show one's report", '列出执行记录，或显示某次执行的报告'))
    .option('--status <statuses>', translate('such as running,waiting', '例如 running,waiting'))
    .option('--procedure <name>', translate("one procedure's runs", '某个流程的执行记录'))
    .option('--limit <count>', translate('how many, up to 500', '条数，最多 500'), '50')
    .option('--after <cursor>', translate('continue an earlier list', '接着上一次的列表'))
    .option('--checkpoint', translate("print the run's checkpoint", '输出该次执行的检查点'))
    .action(createLazyCommandAction(async () => (await import('./runs/list-and-cancel.ts')).listRuns));
  addRunCommand(
    'resume [id]',
    translate('Take up a run where it stopped. Default: your latest', '从中断处续跑。默认：你最近的一次执行'),
  )
    .option('--checkpoint <file>', translate('resume from this checkpoint', '从此检查点续跑'))
    .option(
      '--approve-rollback',
      translate('say yes to the rollback of the host that --ip names', '同意回滚 --ip 指定的主机'),
    )
    .option('--ip <ip>', translate('with --approve-rollback', '与 --approve-rollback 同用'))
    .option(
      '--stop-first',
      translate('stop the application before that rollback (default: as advised)', '回滚前先停止应用（默认：按建议）'),
    )
    .option('--no-stop-first', translate('do not', '回滚前不停止应用'))
    .action(createLazyCommandAction(async () => (await import('./runs/start-and-resume.ts')).resumeRun));
  add('cancel [id]', translate('Stop a run at its next safe point', '在下一个安全点停止执行')).action(
    createLazyCommandAction(async () => (await import('./runs/list-and-cancel.ts')).cancelRun),
  );
}

export function addApiCommands(program: Command): void {
  const add = (usage: string, description: Translated): Command =>
    addApiCommand(program, usage, description).addHelpText('afterAll', CONNECTION_HELP);
  program.commandsGroup(translate('Incidents:', '事件：'));
  addIncidentCommands(add);
  addSilenceCommands(
    add('silence', translate('Silence an incident, or the alerts that match', '静默某个事件，或匹配的告警')),
  );
  addOnCallCommands(
    add(
      'oncall',
      translate(
        'Say who is on duty; list the coming shifts, and override them',
        '查看谁在值班；列出接下来的班次，安排替班',
      ),
    ),
  );
  addNodeCommands(
    add('commands', translate('List the shell commands that wait for an admin', '列出等待管理员批准的 shell 命令')),
  );
  addPauseCommands(add('pause', translate('Stop every change that no person approved', '暂停所有未经人工批准的变更')));
  program.commandsGroup(translate('Questions and knowledge:', '问答与知识库：'));
  addQuestionCommands(add);
  addKnowledgeCommands(
    add(
      'kb',
      translate(
        'List what the knowledge base holds; add to it, search it and sync it',
        '列出知识库的内容；添加、搜索和同步',
      ),
    ),
  );
  program.commandsGroup(translate('Procedures:', '流程：'));
  addRunCommands(add);
  program.commandsGroup(translate('Learning and roll-out:', '学习与上线：'));
  addLearningCommands(add);
  program.commandsGroup(translate('Administration:', '管理：'));
  addTokenCommands(add('token', translate('Manage API tokens (admin)', '管理 API 令牌（管理员）')));
  addDeadLetterCommands(
    add(
      'dead-letters',
      translate('List the messages that could not be handled (admin)', '列出无法处理的消息（管理员）'),
    ),
  );
}
