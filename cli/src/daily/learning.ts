// The commands of learning and roll-out.
import type { Command } from 'commander';
import { daily, ID, run } from './command.ts';

type Add = (usage: string, description: string) => Command;

const narrowed = (command: Command, window: string): Command =>
  command
    .option('--since, --window <duration>', 'how far back', window)
    .option('--team <name>', "one team's incidents")
    .option('--limit <count>', 'how many, up to 500', '20');

function addPatternCommands(add: Add): void {
  add('similar', 'List the past incidents that are like one, with what fixed them')
    .argument('<id>', ID)
    .action(run(async () => (await import('./patterns.ts')).listSimilar));
  narrowed(add('patterns', 'List what has happened more than once, with what works'), '90d')
    .argument('[id]', "only this incident's pattern")
    .action(run(async () => (await import('./patterns.ts')).listPatterns));
  narrowed(add('noisy', 'List the noisiest alerts'), '7d').action(
    run(async () => (await import('./patterns.ts')).listNoisy),
  );
  add('feedback', 'Say whether a diagnosis was right, and what really happened')
    .argument('<id>', ID)
    .argument('[verdict]', 'helpful, not-helpful or incorrect')
    .option('--cause <text>', 'the real cause')
    .option('--fix <text>', 'what fixed it')
    .option('--comment <text>', 'anything else')
    .option('--should-escalate', 'its plan should wait for a person')
    .option('--no-should-escalate', 'its plan could run unattended')
    .action(run(async () => (await import('./patterns.ts')).giveFeedback));
  add('accuracy', 'Show how people judged the diagnoses, by service')
    .option('--since, --window <duration>', 'how far back', '30d')
    .action(run(async () => (await import('./patterns.ts')).showAccuracy));
}

function addDraftCommands(drafts: Command): void {
  drafts
    .option('-a, --all', 'also those that were reviewed')
    .action(run(async () => (await import('./reviews.ts')).listDrafts));
  daily(drafts, 'show <id>', "Print a draft's text").action(run(async () => (await import('./reviews.ts')).showDraft));
  daily(drafts, 'approve <id>', 'Put a draft to use (an SOP takes an admin)')
    .option('--file <path>', 'the text as you corrected it')
    .action(run(async () => (await import('./reviews.ts')).reviewDraft('approve')));
  daily(drafts, 'reject <id>', 'Turn a draft down, or withdraw an approved one')
    .option('--reason <text>', 'why')
    .action(run(async () => (await import('./reviews.ts')).reviewDraft('reject')));
}

function addRollOutCommands(add: Add): void {
  const tuning = add('tuning', 'List the steps of the risk thresholds that feedback has led to');
  tuning.action(run(async () => (await import('./reviews.ts')).listTunings));
  const acts = [
    ['approve', 'Apply a step that gives more freedom (admin)'],
    ['reject', 'Turn a proposed step down'],
    ['revert', 'Take the latest step back'],
  ] as const;
  for (const [act, description] of acts)
    daily(tuning, `${act} <id>`, description).action(run(async () => (await import('./reviews.ts')).decideTuning(act)));

  const fallBacks = add('fall-backs', 'List the teams that crossed a limit and fell back to approve');
  fallBacks.action(run(async () => (await import('./reviews.ts')).listFallBacks));
  daily(fallBacks, 'lift <id>', 'Give a team its configured autonomy again (admin)').action(
    run(async () => (await import('./reviews.ts')).liftFallBack),
  );

  narrowed(add('shadow', 'Show what dod-agent would have done, had it not been in shadow'), '7d')
    .option('--autonomy <level>', 'the autonomy to suppose: approve, low or medium', 'medium')
    .action(run(async () => (await import('./replay.ts')).shadow));
  narrowed(add('replay', 'Make the stored decisions again under a changed policy, and show those that differ'), '7d')
    .argument('[file]', 'a configuration file (default: the running one)')
    .option('--config <file>', 'the same, as an option')
    .option('--autonomy <level>', 'for every team, whatever the file says')
    .action(run(async () => (await import('./replay.ts')).replay));
}

export function addLearningCommands(add: Add): void {
  addPatternCommands(add);
  addDraftCommands(add('drafts', 'List the knowledge entries and SOPs that wait for review'));
  addRollOutCommands(add);
}
