// The node's own interfaces, sockets, routes and firewall.
import { type ProgramInvocation, type ProgramRule, type ProgramRules, TEXT_OPERANDS_RULE } from '../program-rule.ts';

/** ip and its relatives take any prefix of a verb, so that `ip l s` is `ip link set`. Only these spellings are safe. */
const OBJECT: ProgramRule = {
  verbs: {
    'show sh list ls lst get': TEXT_OPERANDS_RULE,
    'add a del delete d set change replace append prepend flush f restore': 'changes',
  },
};

const IP_FLAGS = '-4 -6 -s -d -o -j -p -c -h -br -brief -stats -statistics -details -oneline -json -pretty -color';

function checkIp(call: ProgramInvocation): void {
  if (call.args.includes('netns') && call.args.includes('exec'))
    call.auditSubcommand(call.args.slice(call.args.indexOf('exec') + 2));
}

export const NETWORK_RULES: ProgramRules = {
  netstat: { options: 'any', operands: /^\d+$/ },
  ss: {
    flags: `-046HOaeilmnoprstuwxS --all --listening --numeric --processes --summary --tcp --udp --unix --info --memory
      --extended --options --no-header`,
    values: '-fA --family',
    refused: { changes: '-K --kill', writes: '-D --diag' },
    operands: 'text',
    // A name in a filter is looked up.
    check: (call) => call.operands.some((word) => /[a-z]\.|\.[a-z]/i.test(word)) && call.flag('host'),
  },
  nstat: { flags: '-azsj', refused: { changes: '-rn --reset --nooutput' }, operands: 'text' },
  ip: {
    options: 'words',
    flags: IP_FLAGS,
    values: '-n -netns -f -family',
    refused: { hides: '-b -batch -force' },
    verbs: {
      'a addr address r ro route': { verbs: { ...OBJECT.verbs, s: TEXT_OPERANDS_RULE } },
      'l link n neigh neighbor neighbour rule maddr tunnel': OBJECT,
      netns: {
        verbs: {
          'list ls identify pids': TEXT_OPERANDS_RULE,
          'add del delete set': 'changes',
          exec: { operands: 'command' },
        },
      },
      xfrm: 'credentials',
    },
    check: checkIp,
  },
  'tc bridge': {
    options: 'words',
    flags: '-s -d -j -p',
    refused: { hides: '-b -batch' },
    verbs: { 'qdisc class filter link fdb vlan mdb': OBJECT },
  },
  ifconfig: {
    flags: '-asv',
    operands: 'text',
    check: (call) => call.operands.length > 1 && call.flag('changes'),
  },
  route: { flags: '-ne46', verbs: { 'add del delete flush': 'changes' } },
  arp: { flags: '-anev', values: '-i', refused: { changes: '-dsf --delete --set --file' }, operands: /^[\d.]+$/ },
  brctl: { verbs: { 'show showmacs showstp': TEXT_OPERANDS_RULE, 'addbr delbr addif delif': 'changes' } },
  ethtool: {
    flags: '-iSkgaclT --driver --statistics --show-features --show-ring',
    refused: { changes: '-sKGACLErfp --change --features --offload --set-ring --reset' },
    operands: 'text',
    check: (call) => call.operands.length > 1 && call.flag('usage'),
  },
  'iptables ip6tables iptables-legacy iptables-nft ebtables': {
    flags: '-LSnvxwV --list --list-rules --numeric --verbose --exact --line-numbers --wait --version',
    values: '-t --table',
    refused: {
      changes: `-ADIRFZNXPE --append --delete --insert --replace --flush --zero --new-chain --delete-chain --policy
        --rename-chain`,
      hides: '-M --modprobe',
    },
    operands: /^[\w-]+$/,
  },
  'iptables-save ip6tables-save iptables-legacy-save iptables-nft-save': {
    flags: '-c --counters',
    values: '-t --table',
    refused: { writes: '-f --file', hides: '-M --modprobe' },
  },
  nft: {
    flags: '-ajnst --handle --json --numeric',
    refused: { changes: '-f --file' },
    // Its arguments are joined into a script, in which `;` starts another command.
    verbs: { list: { operands: /^[\w-]+$/ }, 'add create insert replace delete destroy flush reset': 'changes' },
    check: (call) => call.args.some((arg) => /[;\n]/.test(arg)) && call.flag('hides'),
  },
  ipset: {
    flags: '-nt',
    verbs: { 'list test': TEXT_OPERANDS_RULE, 'create add del destroy flush swap rename restore': 'changes' },
  },
  ipvsadm: {
    flags: '-Llnc --list --numeric --stats --rate --connection --timeout',
    values: '-tu',
    refused: { changes: '-AEDCRaedZ --clear --zero --set --restore' },
  },
  conntrack: {
    flags: '-LCSGEn --dump --count --stats',
    values: '-psdof --proto --src --dst --sport --dport --state --orig-src --orig-dst',
    refused: { changes: '-DFIUAz --delete --flush --create --update --zero' },
    operands: /^(?:conntrack|expect)$/,
  },
  'firewall-cmd': {
    flags: '--state --list-all --list-ports --list-services --get-active-zones --get-default-zone',
    values: '--zone',
    refused: { changes: '--reload --add-port --remove-port --add-service --remove-service --panic-on' },
  },
  ufw: {
    verbs: { status: TEXT_OPERANDS_RULE, 'enable disable allow deny reject delete reset reload default': 'changes' },
  },
  'tcpdump tshark': {
    options: 'any',
    values: '-ics',
    refused: { writes: '-w', hides: '-z' },
    operands: 'text',
    concern: 'revealing',
  },
};
