// Faults in the real shop. Real programs write every log line.
import type { Fault, FaultStep } from './fault.ts';
import { waitSeconds } from './steps.ts';

/** For a fault that no analyzer names yet. The resource and the words are still checked. */
export const ANY_CAUSE = /./;

/** The shop serves visitors for a while before the steps, and for a while after them. */
export const shopFault = (name: string, finds: Fault['finds'], steps: FaultStep[], values: object = {}): Fault => ({
  name: `shop-${name}`,
  finds,
  reach: 'loads-node',
  steps: [({ shop }) => shop.install({ monitoring: false, ...values }), waitSeconds(25), ...steps, waitSeconds(25)],
});

export const upgrade =
  (values: object): FaultStep =>
  async ({ shop }) => {
    await shop.upgrade(values);
    await shop.waitUntilRolledOut();
  };

export const release = (service: string, version: string) => upgrade({ services: { [service]: { version } } });

export const sql =
  (...statements: string[]): FaultStep =>
  ({ shop }) =>
    shop.sql(...statements);

export const redis =
  (...command: string[]): FaultStep =>
  ({ shop }) =>
    shop.redis(...command);

/** Runs a script in one pod of a workload, such as `deployment/redis`. */
export const runIn =
  (workload: string, script: string): FaultStep =>
  ({ shop }) =>
    shop.kubectl('exec', workload, '--', 'sh', '-c', script);

export const fillDisk = (workload: string) => runIn(workload, 'cat /dev/zero >/data/dump || true');
