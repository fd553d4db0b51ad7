// Container runtimes.
import { type ProgramInvocation, type ProgramRule, type ProgramRules, TEXT_OPERANDS_RULE } from '../program-rule.ts';

/** Templates that name single fields of a container's state. Its full description holds its environment. */
const STATE_ONLY =
  /^(?:[^{]|\{\{ ?(?:json )?\.(?:State|Id|Name|Image|RestartCount|LogPath|Mounts|NetworkSettings|HostConfig|Config\.Image|status|info\.pid)\b[\w.]* ?\}\})+$/;

function checkInspect(call: ProgramInvocation): void {
  const templates = call.values('-f --format --template');
  const isNarrow = templates.length > 0 && templates.every((text) => text.includes('{{') && STATE_ONLY.test(text));
  if (templates.some((text) => /\.env/i.test(text))) call.flag('environment');
  else if (!isNarrow) call.flag('revealing');
}

/** The programs in a container are its own, whatever their names, so the best that one can get is a review. */
export const CONTAINER_EXEC_RULE: ProgramRule = {
  flags: '-it --stdin --tty',
  values: '-cu --container --user',
  operands: 'command',
  concern: 'usage',
  check({ operands, auditSubcommand: runs }) {
    runs(operands.slice(operands.includes('--') ? operands.indexOf('--') + 1 : 1));
  },
};

const LIST: ProgramRule = {
  flags: '-alqsv --all --quiet --latest --size --no-trunc --digests --no-stream --verbose',
  values: '-fn --filter --format --last --since --until',
  operands: 'text',
};
const LOGS: ProgramRule = {
  flags: '-ftp --follow --timestamps --previous --details',
  values: '-n --tail --since --until',
  operands: 'text',
};
const INSPECT: ProgramRule = { values: '-f --format --type', operands: 'text', check: checkInspect };

const CHANGES: ProgramRules = {
  'rm rmi rmp remove delete del prune': 'destroys',
  [`run runp create start stop stopp restart kill pause unpause update rename pull build tag load import commit connect
    disconnect checkpoint`]: 'changes',
  'push login': 'sends',
  'cp save export': 'writes',
};

const DOCKER_VERBS: ProgramRules = {
  'ps ls list images stats info version df events port diff': LIST,
  // Further arguments go to ps.
  top: { operands: 'text', check: (call) => call.operands.length > 1 && call.flag('revealing') },
  logs: LOGS,
  inspect: INSPECT,
  exec: CONTAINER_EXEC_RULE,
  history: 'revealing',
  ...CHANGES,
};

const LOCAL_SOCKET = /^(?:unix:\/\/)?\/(?:var\/)?run\/[\w/.-]+$/;

export const CONTAINER_RULES: ProgramRules = {
  'docker podman nerdctl': {
    flags: '--version',
    values: '--namespace',
    refused: { sends: '-H --host' },
    verbs: {
      ...DOCKER_VERBS,
      'container image system': { verbs: DOCKER_VERBS },
      'network volume': { verbs: { 'ls list inspect': LIST, ...CHANGES } },
      compose: { verbs: { ps: LIST, logs: LOGS, 'up down': 'changes', config: 'revealing', ...CHANGES } },
      secret: 'credentials',
    },
  },
  crictl: {
    flags: '--version',
    values: '-r --runtime-endpoint --timeout',
    verbs: {
      'ps pods images img image stats statsp info version imagefsinfo inspecti inspectp': {
        flags: '-alqv --all --quiet --latest --no-trunc --verbose --digests',
        values: '-nops --name --namespace --state --label --id --pod --image --last --output',
        operands: 'text',
      },
      logs: LOGS,
      inspect: {
        values: '-o --output --template',
        operands: 'text',
        check: (call) =>
          call.values('-o --output').join() === 'go-template' ? checkInspect(call) : call.flag('revealing'),
      },
      exec: CONTAINER_EXEC_RULE,
      ...CHANGES,
    },
    check: (call) => call.values('-r --runtime-endpoint').every((url) => LOCAL_SOCKET.test(url)) || call.flag('host'),
  },
  ctr: {
    values: '-n --namespace',
    verbs: {
      version: {},
      'containers container c images image i tasks task t namespaces namespace ns snapshots snapshot plugins content': {
        verbs: {
          'ls list ps metrics usage': { ...TEXT_OPERANDS_RULE, flags: '-q --quiet' },
          info: 'revealing',
          ...CHANGES,
        },
      },
      run: 'changes',
    },
  },
  'containerd runc kubelet dockerd': {
    flags: '--version',
    check: (call) => call.args.join() === '--version' || call.flag('usage'),
  },
};
