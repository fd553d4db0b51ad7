import { SAFE_WORD_MARKER } from '../argument-markers.ts';
import { type ProgramInvocation, type ProgramRule, type ProgramRules, TEXT_OPERANDS_RULE } from '../program-rule.ts';
import { CONTAINER_EXEC_RULE } from './containers.ts';

/** A kubeconfig can name a program to run, so only those that an installer wrote are trusted. */
const OWN_KUBECONFIG = /^(?:\/etc\/kubernetes\/[\w-]+\.conf|\/etc\/rancher\/\w+\/\w+\.yaml|\/root\/\.kube\/config)$/;
const SECRET_KIND = /(?:^|,)secrets?(?:$|[,./])/i;
const STATUS_PATH = /^\/(?:healthz|livez|readyz|version|metrics)(?:\/\w+)?(?:\?verbose)?$/;

function checkKubeconfig(call: ProgramInvocation): void {
  if (!call.values('--kubeconfig').every((path) => OWN_KUBECONFIG.test(path))) call.flag('usage');
}

function checkRead(call: ProgramInvocation): void {
  const [first = ''] = call.operands;
  const kinds = first.includes('/') ? call.operands : [first];
  const paths = call.values('--raw');
  if (kinds.some((kind) => SECRET_KIND.test(kind)) || paths.some((path) => /secret/i.test(path)))
    call.flag('credentials');
  if (
    !paths.every((path) => STATUS_PATH.test(path)) ||
    !/^[\w.,/:@-]*$/.test(kinds.filter((kind) => kind !== SAFE_WORD_MARKER).join(''))
  )
    call.flag('usage');
  // A template file is printed as it is, whatever it holds.
  if (call.values('-o --output').some((format) => /^=?[\w-]*file/i.test(format))) call.flag('files');
}

const READ: ProgramRule = {
  flags: `-Aw --all-namespaces --show-labels --show-kind --no-headers --watch --ignore-not-found --containers
    --show-events --namespaced`,
  values: '-olL --output --selector --field-selector --sort-by --label-columns --raw --for --types --api-group',
  operands: 'text',
  check: checkRead,
};

export const KUBERNETES_RULES: ProgramRules = {
  'kubectl oc': {
    values: '-n --namespace --context --kubeconfig --request-timeout',
    refused: { sends: '-s --server', writes: '--log-file --cache-dir --profile --profile-output' },
    verbs: {
      'get describe top events api-resources api-versions': READ,
      explain: { flags: '--recursive', operands: 'text' },
      version: { flags: '--client --short', values: '-o --output' },
      'cluster-info': {},
      logs: {
        flags: '-fp --follow --previous --timestamps --all-containers --prefix',
        values: '-cl --container --selector --tail --since --since-time --limit-bytes',
        operands: 'text',
      },
      rollout: {
        verbs: {
          'status history': { flags: '-w --watch', values: '--revision --timeout', operands: 'text' },
          'restart undo pause resume': 'changes',
        },
      },
      auth: {
        verbs: {
          'can-i whoami': { ...TEXT_OPERANDS_RULE, flags: '-A --list --all-namespaces', values: '--as' },
          reconcile: 'changes',
        },
      },
      config: {
        verbs: {
          'current-context get-contexts get-clusters': TEXT_OPERANDS_RULE,
          view: { flags: '--minify', refused: { credentials: '--raw --flatten' }, concern: 'revealing' },
          'set unset set-context set-cluster set-credentials use-context delete-context': 'changes',
        },
      },
      exec: CONTAINER_EXEC_RULE,
      delete: 'destroys',
      [`apply create replace patch edit set label annotate scale autoscale expose run debug cordon uncordon drain taint
        certificate`]: 'changes',
      'cp proxy port-forward': 'sends',
    },
    check: checkKubeconfig,
  },
  helm: {
    values: '-n --namespace --kube-context --kubeconfig',
    refused: { sends: '--kube-apiserver' },
    verbs: {
      'list ls history hist': {
        flags: '-Aaqdr --all-namespaces --all --short --failed --pending --deployed --date --reverse',
        values: '-of --output --filter --max',
        operands: 'text',
      },
      // As JSON or YAML, the status holds the release's values and Secrets.
      status: { values: '--revision', refused: { revealing: '-o --output' }, operands: 'text' },
      version: { flags: '--short' },
      get: { verbs: { metadata: TEXT_OPERANDS_RULE, 'values notes manifest hooks all': 'revealing' } },
      repo: { verbs: { 'list ls': {}, 'add remove update': 'changes' } },
      'uninstall delete del un': 'destroys',
      'install upgrade rollback test plugin': 'changes',
      push: 'sends',
    },
    check: checkKubeconfig,
  },
  kubeadm: {
    verbs: {
      version: { values: '-o' },
      certs: { verbs: { 'check-expiration': {}, renew: 'changes' } },
      'token kubeconfig': 'credentials',
      'init join reset upgrade': 'changes',
    },
  },
  etcdctl: {
    values: '-w --write-out',
    verbs: {
      version: {},
      endpoint: { verbs: { 'health status': { flags: '--cluster' } } },
      'member alarm': { verbs: { list: {}, 'add remove update promote disarm': 'changes' } },
      'get watch snapshot': 'credentials',
      'put del txn compact compaction defrag move-leader': 'changes',
    },
  },
};
