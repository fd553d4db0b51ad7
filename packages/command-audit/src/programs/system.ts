// The kernel, systemd, the clock, and who is logged in.
import {
  ANY_ARGUMENTS_ALLOWED_RULE,
  DIGIT_FLAGS,
  type ProgramRule,
  type ProgramRules,
  TEXT_OPERANDS_RULE,
} from '../program-rule.ts';
import { auditRemoteHosts } from './remote-access.ts';

const SYSTEMD: ProgramRule = {
  flags: '-alq --all --full --quiet --no-pager --no-legend --value',
  values: '-p --property',
  refused: { sends: '-H --host' },
};

export const SYSTEM_RULES: ProgramRules = {
  'uname arch whoami id groups w who users tty locale getconf lscpu lsmem lsmod lsusb lsb_release runlevel':
    ANY_ARGUMENTS_ALLOWED_RULE,
  'getenforce sestatus systemd-detect-virt': { flags: '-v' },
  modinfo: TEXT_OPERANDS_RULE,
  lspci: { flags: '-vnktmD', values: '-sd' },
  dmidecode: { flags: '-q', values: '-ts --type --string', refused: { writes: '--dump-bin' } },
  sensors: { flags: '-Afu', refused: { changes: '-s --set' } },
  last: { flags: `${DIGIT_FLAGS} -aFiwx`, values: '-nst', operands: 'text' },
  'printenv history': 'environment',
  'export declare typeset readonly': {
    options: 'own',
    operands: 'text',
    check: (call) => call.flag(call.args.every((arg) => arg.startsWith('-')) ? 'environment' : 'variable'),
  },
  set: {
    options: 'own',
    operands: /^(?:-[eux]*o?(?<!-)|pipefail)$/,
    check: (call) => call.args.length === 0 && call.flag('environment'),
  },
  hostname: {
    flags: '-AdfiIs --fqdn --short --domain --ip-address --all-ip-addresses',
    refused: { changes: '-Fb --file --boot' },
    check: (call) => call.operands.length > 0 && call.flag('changes'),
  },
  date: {
    flags: '-uR --utc --rfc-3339 --iso-8601 --rfc-email',
    values: '-dr --date --reference',
    attached: '-I',
    refused: { changes: '-s --set' },
    operands: 'text',
    check: (call) => call.operands.some((operand) => !operand.startsWith('+')) && call.flag('changes'),
  },
  hwclock: { flags: '-r --show --get', refused: { changes: '-swa --set --systohc --hctosys --adjust' } },
  chronyc: {
    flags: '-nv',
    verbs: { 'tracking sources sourcestats activity': {}, 'makestep burst online offline settime': 'changes' },
    check: (call) => call.args.every((arg) => arg.startsWith('-')) && call.flag('usage'),
  },
  ntpq: { flags: '-pn', check: (call) => call.has('-p') || call.flag('usage') },
  getent: {
    verbs: {
      'passwd group services protocols': TEXT_OPERANDS_RULE,
      'hosts ahosts ahostsv4 ahostsv6': { operands: 'text', check: (call) => auditRemoteHosts(call, call.operands) },
      'shadow gshadow': 'credentials',
    },
  },
  sysctl: {
    flags: '-aAbenNq --all --values --names --ignore',
    values: '-r --pattern',
    refused: { changes: '-wpf --write --load --system' },
    operands: /^\w[\w./-]*$/,
    check(call) {
      if (call.operands.some((key) => key.includes('='))) call.flag('changes');
      if (call.operands.some((key) => /[./]{2}/.test(key))) call.flag('files');
    },
  },
  dmesg: {
    flags: `-HkLPrtTuwWxde --ctime --human --kernel --nopager --notime --decode --reltime --color --follow --raw`,
    values: '-lfs --level --facility --since --until --time-format',
    refused: { changes: '-cCDEn --clear --read-clear --console-off --console-on --console-level' },
  },
  journalctl: {
    // -b and -n may or may not have a value, so it is read as an operand.
    flags: `${DIGIT_FLAGS} -abefklmnqrx --boot --lines --all --dmesg --follow --reverse --catalog --pager-end --no-pager
      --no-hostname --quiet --utc --full --no-full --system --user --merge --disk-usage --list-boots --no-tail`,
    values: `-uptoSUgFD --directory --unit --user-unit --priority --identifier --output --output-fields --since --until --grep
      --field --facility`,
    refused: {
      destroys: '--vacuum-size --vacuum-time --vacuum-files',
      changes: '--rotate --flush --sync --relinquish-var --setup-keys --update-catalog',
      writes: '--cursor-file',
    },
    operands: 'names',
  },
  systemctl: {
    ...SYSTEMD,
    flags: `${SYSTEMD.flags} --failed --plain --reverse --system --user --version`,
    values: `${SYSTEMD.values} -tno --type --state --lines --output`,
    verbs: {
      [`status show cat is-active is-enabled is-failed is-system-running get-default list-units list-unit-files
        list-timers list-sockets list-jobs list-dependencies`]: { operands: 'names' },
      'show-environment': 'environment',
      [`start stop restart reload try-restart reload-or-restart kill enable disable reenable mask unmask isolate edit
        link revert preset daemon-reload daemon-reexec reset-failed set-property set-default set-environment clean
        freeze reboot poweroff halt kexec suspend hibernate rescue emergency`]: 'changes',
    },
  },
  service: {
    flags: '--status-all',
    operands: /^\w[\w.@-]*$/,
    check({ operands: [name, action, ...more], flag }) {
      if (name !== undefined && (action !== 'status' || more.length > 0)) flag(action ? 'changes' : 'usage');
    },
  },
  'hostnamectl timedatectl localectl loginctl networkctl resolvectl coredumpctl': {
    ...SYSTEMD,
    verbs: {
      'status show list statistics timesync-status show-timesync list-sessions list-users': TEXT_OPERANDS_RULE,
      [`set-hostname set-time set-timezone set-ntp set-locale terminate-session terminate-user kill-session kill-user
        up down reload delete flush-caches`]: 'changes',
      'dump debug gdb': 'credentials',
    },
  },
  'systemd-analyze': { ...SYSTEMD, verbs: { 'time blame critical-chain': TEXT_OPERANDS_RULE } },
};
