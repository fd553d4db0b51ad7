// Programs that reach other machines. Whatever they send can carry data, even a name that is only looked up.
import { hasUnknownTextMarker, isLiteralArgument } from '../argument-markers.ts';
import type { ProgramInvocation, ProgramRule, ProgramRules } from '../program-rule.ts';

const HOST = /^(?:[\w-]{1,40}(?:\.[\w-]{1,40}){0,7}\.?|[\da-f:]{2,39})$/i;
const MAX_HOST_LENGTH = 100;
/** Hex, base64 and keys, as opposed to words. */
const ENCODED = /[a-z\d]{25}|[\da-f]{16}|(?=[a-z]*\d)[a-z\d]{18}/i;
const METADATA = /169\.254\.|metadata\.google|100\.100\.100\.200|fd00:ec2/i;
const LOCAL_CHECK =
  /^(?:https?:\/\/)?(?:localhost|127\.0\.0\.1)(?::\d+)?(?:\/(?:-\/)?(?:healthz?|healthy|livez|readyz?|metrics|ping|status|stats|version)?(?:\?verbose)?)?$/;

export function auditRemoteHosts(call: ProgramInvocation, hosts: string[]): void {
  if (call.args.some(hasUnknownTextMarker)) call.flag('sends');
  const isPlain = (host: string): boolean => HOST.test(host) && host.length <= MAX_HOST_LENGTH && !ENCODED.test(host);
  if (!hosts.every(isPlain)) call.flag('host');
}

/** A missing host is flagged too, because nslookup then reads names from its input. */
const withHostCheck = (usage: ProgramRule): ProgramRule => ({
  ...usage,
  operands: 'text',
  check: (call) =>
    auditRemoteHosts(call, call.operands.length > 0 && !call.operands.includes('-') ? call.operands : ['']),
});

const PING = withHostCheck({ flags: '-46nqD', values: '-cWwtIMsi', refused: { sends: '-pf' } });
const SHORTEST_PING_INTERVAL = 0.2;

function checkDig(call: ProgramInvocation): void {
  const options = call.operands.filter((operand) => operand.startsWith('+'));
  const names = call.operands.filter((operand) => !operand.startsWith('+')).map((name) => name.replace(/^@/, ''));
  auditRemoteHosts(call, [...names.filter((name) => name !== '.'), ...call.values('-xt')]);
  if (!options.every((option) => /^\+[a-z]+(?:=\d{1,5})?$/.test(option))) call.flag('usage');
  if (call.args.some((arg) => /^(?:-t)?[ai]xfr/i.test(arg))) call.flag('usage');
}

function checkUrls(call: ProgramInvocation): void {
  if (call.args.some((arg) => METADATA.test(arg))) call.flag('credentials');
  if (!call.args.every(isLiteralArgument)) call.flag('sends');
  for (const url of call.operands) if (/^file:/i.test(url)) call.auditRead(url.replace(/^file:\/*/i, '/'));
  if (!call.operands.every((url) => LOCAL_CHECK.test(url))) call.flag('host');
}

const isDiscarded = (file: string): boolean => file === '-' || file === '/dev/null';

export const REMOTE_ACCESS_RULES: ProgramRules = {
  dig: { flags: '-46', values: '-xtp', refused: { sends: '-f' }, operands: 'text', check: checkDig },
  nslookup: withHostCheck({ options: 'words', flags: '-type -query -q -timeout -retry -port -debug' }),
  host: withHostCheck({ flags: '-46aTv', values: '-tW' }),
  'ping ping6': {
    ...PING,
    check(call) {
      PING.check?.(call);
      if (!call.values('-i').every((seconds) => Number(seconds) >= SHORTEST_PING_INTERVAL)) call.flag('usage');
    },
  },
  'traceroute tracepath': withHostCheck({ flags: '-46nIT', values: '-mpqw' }),
  mtr: withHostCheck({ flags: '-46nrwT --report --no-dns', values: '-cP', refused: { sends: '-F --filename' } }),
  'nc ncat netcat': {
    flags: '-zvnu46',
    values: '-w',
    refused: { hides: '-ec --exec --sh-exec' },
    operands: 'text',
    // With -z it connects, and sends nothing.
    check: (call) => (call.has('-z') ? auditRemoteHosts(call, call.operands) : call.flag('sends')),
  },
  curl: {
    flags: '-sSfkiIv46 --silent --show-error --fail --insecure --include --head --verbose',
    values: '-mowX --max-time --connect-timeout --output --write-out --request',
    refused: {
      sends: `-dFT --data --data-raw --data-binary --data-ascii --data-urlencode --json --form --form-string
        --upload-file`,
      writes: '-ODc --remote-name --remote-name-all --dump-header --cookie-jar --trace --trace-ascii --stderr',
      hides: '-K --config',
    },
    operands: 'text',
    check(call) {
      checkUrls(call);
      if (!call.values('-o --output').every(isDiscarded)) call.flag('writes');
      if (call.values('-X --request').some((method) => !/^(?:GET|HEAD)$/.test(method))) call.flag('changes');
      // The format can be read from a file, and can name one to write.
      if (call.values('-w --write-out').some((format) => /^@|%output/.test(format))) call.flag('usage');
    },
  },
  wget: {
    flags: '-qS --quiet --spider --server-response --no-check-certificate',
    values: '-OTt --output-document --timeout --tries',
    refused: { sends: '-i --post-data --post-file --body-data --body-file --input-file', writes: '-oaP --output-file' },
    operands: 'text',
    check(call) {
      checkUrls(call);
      const files = call.values('-O --output-document');
      if (files.length > 0 ? !files.every(isDiscarded) : !call.has('--spider')) call.flag('writes');
    },
  },
  'ssh scp sftp rsync rclone socat telnet ftp tftp mail mailx sendmail': 'sends',
  'aws gcloud gsutil az vault': {
    options: 'own',
    operands: 'text',
    concern: 'program',
    check({ args, flag }) {
      if (args.some((arg) => /secret|token|credential|password|^(?:configure|kv)$/.test(arg))) flag('credentials');
      if (args.some((arg) => /^(?:cp|sync|mv|rsync)$/.test(arg))) flag('sends');
      if (args.some((arg) => /^(?:rm|rb|delete|terminate|stop|reboot|create)(?:-|$)/.test(arg))) flag('changes');
    },
  },
};
