// The commands that talk to a running dod-agent through its API. Each one's code loads when it runs.
import { type Command, Option } from 'commander';
import { translate } from '../language.ts';
import {
  type ApiCommandRegistrar,
  addApiCommand,
  createLazyCommandAction,
  INCIDENT_ID_HELP,
} from './define-command.ts';
import { addLearningCommands } from './learning-commands.ts';

const CONNECTION_HELP = `
It speaks to the API at DOD_URL with DOD_TOKEN. Default: the local dod up, as its admin.`;

function addIncidentCommands(add: ApiCommandRegistrar): void {
  add('incidents', 'List the open incidents')
    .option('-a, --all', 'also the resolved and closed ones')
    .option('--state <states>', 'such as waiting_confirm,dod_notified')
    .option('--severity <severities>', 'critical, warning or info')
    .option('--team <name>', "one team's incidents")
    .option('--search <words>', 'words in the id, the title, the workload or the root cause')
    .option('--limit <count>', 'how many, up to 500', '50')
    .option('--after <cursor>', 'continue an earlier list')
    .action(createLazyCommandAction(async () => (await import('./incidents.ts')).listIncidents));
  add('show', "Show an incident's cause, evidence, plan, risk and history")
    .argument('<id>', INCIDENT_ID_HELP)
    .action(createLazyCommandAction(async () => (await import('./incidents.ts')).showIncident));
  add('observations', "List what an incident's diagnosis quotes and what a model's tools gave, or print one")
    .argument('<id>', INCIDENT_ID_HELP)
    .argument('[source]', 'the one to print, such as call/2')
    .action(createLazyCommandAction(async () => (await import('./observations.ts')).showObservations));
  add('approve', 'Show the plan that is waiting, and approve it')
    .argument('<id>', INCIDENT_ID_HELP)
    .option('--plan <id>', 'approve this plan only')
    .option('-y, --yes', 'do not ask first')
    .option('--reason <text>', 'for the history')
    .action(createLazyCommandAction(async () => (await import('./incident-actions.ts')).approvePlan));
  add('reject', 'Reject the plan that is waiting')
    .argument('<id>', INCIDENT_ID_HELP)
    .option('--plan <id>', 'reject this plan only')
    .option('--reason <text>', 'for the history')
    .action(
      createLazyCommandAction(async () =>
        (await import('./incident-actions.ts')).createIncidentActionHandler('reject'),
      ),
    );
  add('assign', 'Hand an incident to someone, who is paged')
    .argument('<id>', INCIDENT_ID_HELP)
    .argument('<email>', 'who takes it')
    .action(
      createLazyCommandAction(async () =>
        (await import('./incident-actions.ts')).createIncidentActionHandler('assign', 'assignee'),
      ),
    );
  add('snooze', "Hold back an incident's pages for a while")
    .argument('<id>', INCIDENT_ID_HELP)
    .argument('[duration]', 'such as 2h (default: 30m)')
    .action(
      createLazyCommandAction(async () =>
        (await import('./incident-actions.ts')).createIncidentActionHandler('snooze', 'duration'),
      ),
    );
  const actions = [
    ['ack', 'Take an incident, which stops its escalation'],
    ['escalate', 'Page the next person in the chain now'],
    ['resolve', 'Mark an incident as resolved'],
    ['close', 'Close an incident for good'],
  ] as const;
  for (const [name, description] of actions) {
    add(name, description)
      .argument('<id>', INCIDENT_ID_HELP)
      .option('--reason <text>', 'for the record')
      .action(
        createLazyCommandAction(async () => (await import('./incident-actions.ts')).createIncidentActionHandler(name)),
      );
  }
}

function addSilenceCommands(silence: Command): void {
  silence
    .argument('[what...]', 'an incident, or matchers such as service=cart or \'pod=~"cart-.*"\'')
    .option('--for, --duration <duration>', 'how long, such as 30m (default: 2h)')
    .option('--until <time>', 'or when it ends, such as 2027-03-01T22:00:00+08:00')
    .option('--reason, --comment <text>', 'why')
    .action(createLazyCommandAction(async () => (await import('./silences.ts')).createSilence));
  addApiCommand(silence, 'list', 'List the silences')
    .option('-a, --all', 'also those that have ended')
    .action(createLazyCommandAction(async () => (await import('./silences.ts')).listSilences));
  addApiCommand(silence, 'end <id>', 'End a silence now').action(
    createLazyCommandAction(async () => (await import('./silences.ts')).endSilence),
  );
}

function addOnCallCommands(onCall: Command): void {
  onCall
    .option('--team <name>', 'one team')
    .action(createLazyCommandAction(async () => (await import('./on-call.ts')).showOnCall));
  addApiCommand(onCall, 'shifts', 'List the coming shifts')
    .option('--team <name>', 'one team')
    .option('--ahead <duration>', 'how far ahead, up to 90d', '2w')
    .action(createLazyCommandAction(async () => (await import('./on-call.ts')).listOnCallShifts));
  addApiCommand(onCall, 'override', 'Put someone on duty for a while')
    .argument('<email>', 'who takes the shift')
    .option('--team <name>', 'default: the only team, or the only one that you belong to')
    .option('--for, --duration <duration>', 'how long, such as 12h')
    .option('--from <time>', 'when it starts, such as "2027-03-01 18:00" in local time (default: now)')
    .option('--until <time>', 'when it ends, in place of --for')
    .option('--secondary', 'as the secondary')
    .action(createLazyCommandAction(async () => (await import('./on-call.ts')).createOnCallOverride));
  addApiCommand(onCall, 'end <id>', 'End an override now, or call it off').action(
    createLazyCommandAction(async () => (await import('./on-call.ts')).endOnCallOverride),
  );
}

function addPauseCommands(pause: Command): void {
  pause
    .option('--reason <text>', 'why')
    .action(createLazyCommandAction(async () => (await import('./pause.ts')).createSetPausedHandler(true)));
  addApiCommand(pause, 'status', 'Say whether unattended changes are paused').action(
    createLazyCommandAction(async () => (await import('./pause.ts')).showPauseStatus),
  );
  addApiCommand(pause, 'lift', 'Allow unattended changes again (admin)').action(
    createLazyCommandAction(async () => (await import('./pause.ts')).createSetPausedHandler(false)),
  );
}

function addTokenCommands(token: Command): void {
  addApiCommand(token, 'create', 'Create a token, and print it this once')
    .argument('<name>', 'who acts with it, such as oncall@example.com')
    .option('--role <role>', 'viewer, operator or admin', 'viewer')
    .option('--expires <duration>', 'such as 90d (default: never)')
    .action(createLazyCommandAction(async () => (await import('./api-tokens.ts')).createToken));
  addApiCommand(token, 'list', 'List the tokens').action(
    createLazyCommandAction(async () => (await import('./api-tokens.ts')).listTokens),
  );
  addApiCommand(token, 'revoke <id>', 'Revoke a token').action(
    createLazyCommandAction(async () => (await import('./api-tokens.ts')).revokeToken),
  );
}

function addDeadLetterCommands(letters: Command): void {
  letters.action(createLazyCommandAction(async () => (await import('./dead-letters.ts')).listDeadLetters));
  addApiCommand(letters, 'replay [ids...]', 'Send messages again')
    .option('--all', 'every one, oldest first')
    .action(createLazyCommandAction(async () => (await import('./dead-letters.ts')).replayDeadLetters));
}

function addNodeCommands(commands: Command): void {
  commands
    .option('-a, --all', 'also those that were decided')
    .action(createLazyCommandAction(async () => (await import('./node-commands.ts')).listNodeCommands));
  addApiCommand(commands, 'show <id>', 'Show a command, its review and its output').action(
    createLazyCommandAction(async () => (await import('./node-commands.ts')).showNodeCommand),
  );
  addApiCommand(commands, 'approve <id>', 'Run a waiting command once, on every node (admin)')
    .option('-y, --yes', 'do not ask first')
    .option('--reason <text>', 'for the audit log')
    .action(createLazyCommandAction(async () => (await import('./node-commands.ts')).approveNodeCommand));
  addApiCommand(commands, 'reject <id>', 'Reject a waiting command')
    .option('--reason <text>', 'for the audit log')
    .action(createLazyCommandAction(async () => (await import('./node-commands.ts')).rejectNodeCommand));
}

function addQuestionCommands(add: ApiCommandRegistrar): void {
  const addQuestionCommand = (name: string, description: string): Command =>
    add(name, description)
      .option('-q, --quick', 'a quick answer, in place of a full diagnosis')
      .option('-n, --namespace <name>', 'look in this namespace')
      .option('--cluster <name>', 'ask about this cluster')
      .option('--remediate', 'also offer a plan that fixes the fault, for approval')
      .addOption(new Option('--all-clusters', 'ask every cluster at once').conflicts('cluster'))
      .addOption(new Option('--route', 'let the model choose which clusters to ask').conflicts('cluster'));
  addQuestionCommand('ask', 'Ask a question, such as: why is cart crashing?')
    .argument('<question...>', 'in English or Chinese; - reads it from standard input')
    .action(createLazyCommandAction(async () => (await import('./ask.ts')).askQuestion));
  addQuestionCommand('chat', 'Ask one question after another, or ask for a run: deploy PAM Node 2.0.5 to HET')
    .option('--params <file>', 'parameters for runs, as for dod run. Secrets go here, and are never typed')
    .action(createLazyCommandAction(async () => (await import('./chat.ts')).startChat));
}

function addKnowledgeCommands(kb: Command): void {
  kb.action(createLazyCommandAction(async () => (await import('./knowledge/index.ts')).listKnowledgeSources));
  addApiCommand(kb, 'add', 'Index Markdown files, or a folder of them. Run it again to bring them up to date')
    .argument('<path...>', 'a file or a folder on this machine')
    .option('--space <name>', 'the name by which teams choose it (default: as before, or default)')
    .action(createLazyCommandAction(async () => (await import('./knowledge/add.ts')).addKnowledge));
  addApiCommand(kb, 'search', 'Search runbooks, wiki pages and past incidents')
    .argument('<query...>', 'words, an identifier or a whole question, in English or Chinese')
    .option('--service <name>', 'only what is about this service')
    .option('--team <name>', 'only the spaces that this team reads')
    .option('--space <name>', 'only this space')
    .option('--limit <count>', 'how many passages, up to 50', '5')
    .action(createLazyCommandAction(async () => (await import('./knowledge/index.ts')).searchKnowledge));
  addApiCommand(kb, 'sync', 'Read Confluence, the configured folders and what this machine added again').action(
    createLazyCommandAction(async () => (await import('./knowledge/sync.ts')).syncKnowledge),
  );
  addApiCommand(kb, 'remove <path>', 'Take a file or a folder that was added out of the index').action(
    createLazyCommandAction(async () => (await import('./knowledge/index.ts')).removeKnowledge),
  );
}

function addRunCommands(add: ApiCommandRegistrar): void {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  const addRunCommand = (usage: string, description: string): Command =>
    add(usage, description)
      .argument(
        '[parameters...]',
        translate("the procedure's own, as flags: --airport-code HET", '流程自己的参数，写成选项：--airport-code HET'),
      )
      .allowUnknownOption()
      .option('--params <file>', 'JSON, YAML or NAME=VALUE lines. A value may be {env: NAME} or {file: PATH}')
      .option('--set <name=value>', 'one parameter, never a secret one; may be repeated', collect)
      .option('--target-ip <ip>', 'work on this host only; may be repeated', collect)
      .option('--strategy <name>', 'such as hybrid-node-mcp, script-only, or fake to rehearse')
      .option('-y, --yes', 'confirm the parameters, and nothing else: never a rollback')
      .addHelpText('after', '\nExit code: 0 succeeded, 1 failed or cancelled, 3 waits for an answer, 130 interrupted.');
  addRunCommand('run [procedure]', 'Run a procedure, such as pam-deploy, or list them')
    .option('--intent <name>', 'such as deploy, query-node-ips or rollback')
    .option('--preview', 'show the parameters and the steps, and run nothing')
    .option('--usage', 'show how the procedure is used')
    .action(createLazyCommandAction(async () => (await import('./runs/start-and-resume.ts')).runProcedure));
  add('runs [id]', "List the runs, or show one's report")
    .option('--status <statuses>', 'such as running,waiting')
    .option('--procedure <name>', "one procedure's runs")
    .option('--limit <count>', 'how many, up to 500', '50')
    .option('--after <cursor>', 'continue an earlier list')
    .option('--checkpoint', "print the run's checkpoint")
    .action(createLazyCommandAction(async () => (await import('./runs/list-and-cancel.ts')).listRuns));
  addRunCommand('resume [id]', 'Take up a run where it stopped. Default: your latest')
    .option('--checkpoint <file>', 'resume from this checkpoint')
    .option('--approve-rollback', 'say yes to the rollback of the host that --ip names')
    .option('--ip <ip>', 'with --approve-rollback')
    .option('--stop-first', 'stop the application before that rollback (default: as advised)')
    .option('--no-stop-first', 'do not')
    .action(createLazyCommandAction(async () => (await import('./runs/start-and-resume.ts')).resumeRun));
  add('cancel [id]', 'Stop a run at its next safe point').action(
    createLazyCommandAction(async () => (await import('./runs/list-and-cancel.ts')).cancelRun),
  );
}

export function addApiCommands(program: Command): void {
  const add = (usage: string, description: string): Command =>
    addApiCommand(program, usage, description).addHelpText('afterAll', CONNECTION_HELP);
  program.commandsGroup('Incidents:');
  addIncidentCommands(add);
  addSilenceCommands(add('silence', 'Silence an incident, or the alerts that match'));
  addOnCallCommands(add('oncall', 'Say who is on duty; list the coming shifts, and override them'));
  addNodeCommands(add('commands', 'List the shell commands that wait for an admin'));
  addPauseCommands(add('pause', 'Stop every change that no person approved'));
  program.commandsGroup('Questions and knowledge:');
  addQuestionCommands(add);
  addKnowledgeCommands(add('kb', 'List what the knowledge base holds; add to it, search it and sync it'));
  program.commandsGroup('Procedures:');
  addRunCommands(add);
  program.commandsGroup('Learning and roll-out:');
  addLearningCommands(add);
  program.commandsGroup('Administration:');
  addTokenCommands(add('token', 'Manage API tokens (admin)'));
  addDeadLetterCommands(add('dead-letters', 'List the messages that could not be handled (admin)'));
}
