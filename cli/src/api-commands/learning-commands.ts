// The commands of learning and roll-out.
import type { Command } from 'commander';
import {
  type ApiCommandRegistrar,
  addApiCommand,
  createLazyCommandAction,
  INCIDENT_ID_HELP,
} from './define-command.ts';

const addReportOptions = (command: Command, window: string): Command =>
  command
    .option('--since, --window <duration>', 'how far back', window)
    .option('--team <name>', "one team's incidents")
    .option('--limit <count>', 'how many, up to 500', '20');

function addPatternCommands(add: ApiCommandRegistrar): void {
  add('similar', 'List the past incidents that are like one, with what fixed them')
    .argument('<id>', INCIDENT_ID_HELP)
    .action(createLazyCommandAction(async () => (await import('./learning-reports.ts')).listSimilarIncidents));
  addReportOptions(add('patterns', 'List what has happened more than once, with what works'), '90d')
    .argument('[id]', "only this incident's pattern")
    .action(createLazyCommandAction(async () => (await import('./learning-reports.ts')).listIncidentPatterns));
  addReportOptions(add('noisy', 'List the noisiest alerts'), '7d').action(
    createLazyCommandAction(async () => (await import('./learning-reports.ts')).listNoisyAlerts),
  );
  add('feedback', 'Say whether a diagnosis was right, and what really happened')
    .argument('<id>', INCIDENT_ID_HELP)
    .argument('[verdict]', 'helpful, not-helpful or incorrect')
    .option('--cause <text>', 'the real cause')
    .option('--fix <text>', 'what fixed it')
    .option('--comment <text>', 'anything else')
    .option('--should-escalate', 'its plan should wait for a person')
    .option('--no-should-escalate', 'its plan could run unattended')
    .action(createLazyCommandAction(async () => (await import('./learning-reports.ts')).submitIncidentFeedback));
  add('accuracy', 'Show how people judged the diagnoses, by service')
    .option('--since, --window <duration>', 'how far back', '30d')
    .action(createLazyCommandAction(async () => (await import('./learning-reports.ts')).showAccuracyReport));
}

function addDraftCommands(drafts: Command): void {
  drafts
    .option('-a, --all', 'also those that were reviewed')
    .action(createLazyCommandAction(async () => (await import('./drafts-tunings-fall-backs.ts')).listDrafts));
  addApiCommand(drafts, 'show <id>', "Print a draft's text").action(
    createLazyCommandAction(async () => (await import('./drafts-tunings-fall-backs.ts')).showDraft),
  );
  addApiCommand(drafts, 'approve <id>', 'Put a draft to use (an SOP takes an admin)')
    .option('--file <path>', 'the text as you corrected it')
    .action(
      createLazyCommandAction(async () =>
        (await import('./drafts-tunings-fall-backs.ts')).createDraftReviewHandler('approve'),
      ),
    );
  addApiCommand(drafts, 'reject <id>', 'Turn a draft down, or withdraw an approved one')
    .option('--reason <text>', 'why')
    .action(
      createLazyCommandAction(async () =>
        (await import('./drafts-tunings-fall-backs.ts')).createDraftReviewHandler('reject'),
      ),
    );
}

function addRollOutCommands(add: ApiCommandRegistrar): void {
  const tuning = add('tuning', 'List the steps of the risk thresholds that feedback has led to');
  tuning.action(createLazyCommandAction(async () => (await import('./drafts-tunings-fall-backs.ts')).listTunings));
  const actions = [
    ['approve', 'Apply a step that gives more freedom (admin)'],
    ['reject', 'Turn a proposed step down'],
    ['revert', 'Take the latest step back'],
  ] as const;
  for (const [action, description] of actions)
    addApiCommand(tuning, `${action} <id>`, description).action(
      createLazyCommandAction(async () =>
        (await import('./drafts-tunings-fall-backs.ts')).createTuningReviewHandler(action),
      ),
    );

  const fallBacks = add('fall-backs', 'List the teams that crossed a limit and fell back to approve');
  fallBacks.action(createLazyCommandAction(async () => (await import('./drafts-tunings-fall-backs.ts')).listFallBacks));
  addApiCommand(fallBacks, 'lift <id>', 'Give a team its configured autonomy again (admin)').action(
    createLazyCommandAction(async () => (await import('./drafts-tunings-fall-backs.ts')).liftFallBack),
  );

  addReportOptions(add('shadow', 'Show what dod-agent would have done, had it not been in shadow'), '7d')
    .option('--autonomy <level>', 'the autonomy to suppose: approve, low or medium', 'medium')
    .action(createLazyCommandAction(async () => (await import('./replay-decisions.ts')).showShadowReport));
  addReportOptions(
    add('replay', 'Make the stored decisions again under a changed policy, and show those that differ'),
    '7d',
  )
    .argument('[file]', 'a configuration file (default: the running one)')
    .option('--config <file>', 'the same, as an option')
    .option('--autonomy <level>', 'for every team, whatever the file says')
    .action(createLazyCommandAction(async () => (await import('./replay-decisions.ts')).replayDecisions));
}

export function addLearningCommands(add: ApiCommandRegistrar): void {
  addPatternCommands(add);
  addDraftCommands(add('drafts', 'List the knowledge entries and SOPs that wait for review'));
  addRollOutCommands(add);
}
