import { type Command, Option } from 'commander';
import { translate } from '../language.ts';
import type { DiagnoseOptions } from './options.ts';

export function addDiagnoseCommand(program: Command): void {
  program
    .command('diagnose')
    .description(
      translate(
        'Find the root cause of what is wrong in a namespace or a workload. It only reads, and needs no server',
        '查找命名空间或工作负载故障的根因。只读，且不需要服务器',
      ),
    )
    .argument(
      '[kind/name]',
      translate(
        'such as deployment/cart, pod/cart-5d9f-x2, svc/cart or node/worker-1',
        '例如 deployment/cart、pod/cart-5d9f-x2、svc/cart 或 node/worker-1',
      ),
    )
    .argument(
      '[name]',
      translate('the name, if the kind stands alone: deployment cart', '名称，用于类型单独给出时：deployment cart'),
    )
    .option(
      '-n, --namespace <name>',
      translate(
        "repeat it for several (default: the context's namespace)",
        '可重复以指定多个（默认：上下文的命名空间）',
      ),
      (name: string, earlier?: string[]) => [...(earlier ?? []), ...name.split(',')],
    )
    .option(
      '-l, --selector <labels>',
      translate(
        'only the workloads whose pods have these labels, such as app=cart',
        '只看 Pod 带有这些标签的工作负载，例如 app=cart',
      ),
    )
    .option(
      '--kubeconfig <file>',
      translate('default: KUBECONFIG, or else ~/.kube/config', '默认：KUBECONFIG，其次是 ~/.kube/config'),
    )
    .addOption(new Option('-A, --all-namespaces', translate('the whole cluster', '整个集群')).conflicts('namespace'))
    .option(
      '--context <name>',
      translate('a context in the kubeconfig (default: the current one)', 'kubeconfig 中的上下文（默认：当前上下文）'),
    )
    .addOption(
      new Option(
        '--cluster <name>',
        translate(
          'an entry of `clusters` in the configuration (default: the only one)',
          '配置中 clusters 的一项（默认：唯一的一项）',
        ),
      ).conflicts('context'),
    )
    .addOption(
      new Option(
        '--from <file>',
        translate('replay a recording, in place of reading a cluster', '回放录制文件，不读取集群'),
      ).conflicts(['context', 'cluster', 'record']),
    )
    .option(
      '--record <file>',
      translate(
        'save what was read, redacted; gzipped if the name ends in .gz',
        '保存读到的内容（已脱敏）；文件名以 .gz 结尾则压缩',
      ),
    )
    .option(
      '--config <file>',
      translate(
        'the configuration file, for its language, clusters, tools and models',
        '配置文件，用于读取语言、集群、工具和模型',
      ),
    )
    .option(
      '--no-model',
      translate('give only the report from code, though a model is configured', '即使配置了模型，也只给出代码的报告'),
    )
    .option(
      '--model-only',
      translate(
        "withhold code's findings, to see what the model finds by itself",
        '不提供代码的发现，看模型自己能找到什么',
      ),
    )
    .addOption(
      new Option('--format <format>', translate('how to print the report', '报告的输出格式'))
        .choices(['text', 'markdown', 'json'])
        .default('text'),
    )
    .addOption(
      new Option('-o, --output <format>', translate('the same as --format', '同 --format')).choices([
        'text',
        'markdown',
        'json',
      ]),
    )
    .addOption(
      new Option('--json', translate('the same as --format json', '同 --format json')).implies({ format: 'json' }),
    )
    .action(async (what: string | undefined, name: string | undefined, options: DiagnoseOptions) =>
      (await import('./diagnose.ts')).runDiagnoseCommand(name === undefined ? what : `${what}/${name}`, options),
    );
}
