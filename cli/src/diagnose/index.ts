import { type Command, Option } from 'commander';
import type { DiagnoseOptions } from './options.ts';

export function addDiagnoseCommand(program: Command): void {
  program
    .command('diagnose')
    .description(
      'Find the root cause of what is wrong in a namespace or a workload. It only reads, and needs no server',
    )
    .argument('[kind/name]', 'such as deployment/cart, pod/cart-5d9f-x2, svc/cart or node/worker-1')
    .argument('[name]', 'the name, if the kind stands alone: deployment cart')
    .option(
      '-n, --namespace <name>',
      "repeat it for several (default: the context's namespace)",
      (name: string, earlier?: string[]) => [...(earlier ?? []), ...name.split(',')],
    )
    .option('-l, --selector <labels>', 'only the workloads whose pods have these labels, such as app=cart')
    .option('--kubeconfig <file>', 'default: KUBECONFIG, or else ~/.kube/config')
    .addOption(new Option('-A, --all-namespaces', 'the whole cluster').conflicts('namespace'))
    .option('--context <name>', 'a context in the kubeconfig (default: the current one)')
    .addOption(
      new Option('--cluster <name>', 'an entry of `clusters` in the configuration (default: the only one)').conflicts(
        'context',
      ),
    )
    .addOption(
      new Option('--from <file>', 'replay a recording, in place of reading a cluster').conflicts([
        'context',
        'cluster',
        'record',
      ]),
    )
    .option('--record <file>', 'save what was read, redacted; gzipped if the name ends in .gz')
    .option('--config <file>', 'the configuration file, for its language, clusters, tools and models')
    .option('--no-model', 'give only the report from code, though a model is configured')
    .option('--model-only', "withhold code's findings, to see what the model finds by itself")
    .addOption(
      new Option('--format <format>', 'how to print the report').choices(['text', 'markdown', 'json']).default('text'),
    )
    .addOption(new Option('-o, --output <format>', 'the same as --format').choices(['text', 'markdown', 'json']))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .action(async (what: string | undefined, name: string | undefined, options: DiagnoseOptions) =>
      (await import('./diagnose.ts')).runDiagnoseCommand(name === undefined ? what : `${what}/${name}`, options),
    );
}
