import type { RunReport } from '../shapes.ts';

export const en = {
  heading: (name: string, intent: string, strategy: string, script?: string) =>
    `${name}: ${intent}, with the strategy ${strategy}${script ? ` and the script ${script}` : ''}`,
  provided: (is: boolean): string => (is ? 'provided' : 'not provided'),
  steps: 'Steps:',
  eachTarget: 'On each host, one at a time:',
  rollbackSteps: 'Rollback, only after a yes to each one:',
  alreadyDone: 'already done',
  hostsLeft: (hosts: string) => `Hosts still to do: ${hosts}`,
  missing: (names: string[]) => `Required, and not given: ${names.join(', ')}.`,
  onlyPreview: 'This is a preview. Nothing was run.',
  checkpointFound: (path: string) => `An earlier run left a checkpoint. To take it up: dod resume --checkpoint ${path}`,

  askParameters: 'Run it with these parameters?',
  changed: 'These parameters differ from those of the checkpoint:',
  askChanged: "Keep the checkpoint's parameters and resume (keep), or begin again with the new ones (restart)?",
  askStrategy: (from: string, why: string, to: string) => `${from} is not available: ${why}\nSwitch to ${to}?`,
  offline: (hosts: string) => `Asked for, and not online: ${hosts}`,
  allOrNothing: 'You asked for all of the hosts or none.',
  askScope: (hosts: string) => `Go on with only ${hosts}?`,
  askNoTargets: (online: string) => `There is no host to work on. Online: ${online}\nList the hosts again?`,
  askMarker: (step: string, marker: string) => `${step} asks for a person: ${marker}\nGo on?`,
  askInterrupted: (step: string, ip?: string) =>
    `${step}${ip ? ` on ${ip}` : ''} was interrupted, and may have taken effect. Check first: if it finished, answer done. Run it again?`,
  rollbackBegan: 'A rollback had begun, and may have taken effect.',
  rollbackAdvice: (stopFirst: boolean) =>
    `A rollback is advised, ${stopFirst ? 'after' : 'without'} stopping the application (stopFirst=${stopFirst}).`,
  askRollback: (what: string) => `Roll back ${what}?`,
  askContinue: (ip: string, rollback: string, left: number) =>
    `${ip} failed (${rollback}). Go on with the remaining ${left === 1 ? 'host' : `${left} hosts`}?`,
  askFailedTargets: (hosts: string) => `Only hosts that failed are left: ${hosts}\nTry them again?`,

  flowBegan: (name: string, by: string) => `${name} runs, as confirmed by ${by}`,
  hostBegan: (ip: string, index: number, total: number) => `${ip}, host ${index} of ${total}`,
  started: (step: string) => `${step} started`,
  done: (what: string) => `${what} done`,
  waiting: (seconds: number, step: string, pending?: string) =>
    pending ? `${step}: ${pending}. Asking again in ${seconds} s` : `Waiting ${seconds} s before ${step}`,
  failedAt: (step: string, reason: string) => `${step} failed: ${reason}`,
  warning: (text: string) => `Also failed: ${text}`,
  checkFailed: (values: string, said: string) => (said ? `${said} (${values})` : `it answered ${values}`),
  notProduced: (name: string) => `no ${name} was reported`,
  pollTimedOut: (limit: string, pending: string) => `not finished after ${limit} (${pending})`,

  unavailable: (strategy: string, why: string) => `The strategy ${strategy} is not available: ${why}`,
  stoppedBy: (by: string) => `Stopped by ${by}.`,
  overdue: (limit: string) => `The deadline of ${limit} has passed, so the run stopped at a safe point.`,
  shadow: 'Autonomy is shadow, so nothing runs.',
  restored: 'The database was restored from a backup, which may lack steps that have run. Check before resuming.',
  unwatched: {
    waiting: (name: string, id: string, question: string) =>
      `${name} waits for a person. Answer with "dod resume ${id}". ${question}`,
    failed: (name: string, id: string, reason: string) => `${name} has failed. See "dod runs ${id}". ${reason}`,
  },
  allDone: 'Every step is done.',
  online: (count: number) => `Online hosts: ${count}`,
  tally: ({ online, targets, succeeded, failed, skipped, rolledBack }: RunReport['counts']) =>
    `Hosts: ${online} online, ${targets} targeted, ${succeeded} succeeded, ${failed} failed, ${skipped} skipped, ${rolledBack} rolled back.`,
  outcome: (id: string, status: string, resumed: boolean) => `Run ${id}: ${status}${resumed ? ' (resumed)' : ''}`,
};
