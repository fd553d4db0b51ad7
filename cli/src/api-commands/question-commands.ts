// The commands for questions and the knowledge base.
import { type Command, Option } from 'commander';
import { type Translated, translate } from '../language.ts';
import { type ApiCommandRegistrar, addApiCommand, createLazyCommandAction } from './define-command.ts';

export function addQuestionCommands(add: ApiCommandRegistrar): void {
  const addQuestionCommand = (name: string, description: Translated): Command =>
    add(name, description)
      .option('-q, --quick', translate('a quick answer, in place of a full diagnosis', '快速回答，不做完整诊断'))
      .option('-n, --namespace <name>', translate('look in this namespace', '在此命名空间中查找'))
      .option('--cluster <name>', translate('ask about this cluster', '询问此集群'))
      .option(
        '--remediate',
        translate('also offer a plan that fixes the fault, for approval', '同时给出修复方案，供批准'),
      )
      .option(
        '--kubeconfig <file>',
        translate('read this cluster directly, with no server', '不经服务器，直接读取此集群'),
      )
      .option(
        '--from <file>',
        translate('answer from a recording, with no server or cluster', '根据录制文件回答，不需要服务器和集群'),
      )
      .option(
        '--context <name>',
        translate(
          'read this context of the kubeconfig directly, with no server',
          '不经服务器，直接读取 kubeconfig 中的此上下文',
        ),
      )
      .option(
        '--config <file>',
        translate(
          'with no server: the configuration file, for its Prometheus, runbooks and models',
          '没有服务器时使用的配置文件，提供 Prometheus、手册和模型',
        ),
      )
      .addOption(
        new Option('--all-clusters', translate('ask every cluster at once', '同时询问所有集群')).conflicts([
          'cluster',
          'kubeconfig',
          'context',
        ]),
      )
      .addOption(
        new Option(
          '--route',
          translate('let the model choose which clusters to ask', '由模型选择询问哪些集群'),
        ).conflicts(['cluster', 'kubeconfig', 'context']),
      );
  addQuestionCommand(
    'ask',
    translate('Ask a question, such as: why is cart crashing?', '提问，例如：cart 为什么崩溃？'),
  )
    .argument(
      '<question...>',
      translate('in English or Chinese; - reads it from standard input', '中文或英文；- 表示从标准输入读取'),
    )
    .action(createLazyCommandAction(async () => (await import('./ask.ts')).askQuestion));
  addQuestionCommand(
    'chat',
    translate(
      'Ask one question after another, or ask for a run: deploy PAM Node 2.0.5 to HET',
      '连续提问，或发起执行：把 PAM Node 2.0.5 部署到 HET',
    ),
  )
    .option(
      '--params <file>',
      translate(
        'parameters for runs, as for dod run. Secrets go here, and are never typed',
        '执行所用的参数，同 dod run。密钥写在这里，不要在对话中输入',
      ),
    )
    .action(createLazyCommandAction(async () => (await import('./chat.ts')).startChat));
}

export function addKnowledgeCommands(kb: Command): void {
  kb.action(createLazyCommandAction(async () => (await import('./knowledge/index.ts')).listKnowledgeSources));
  addApiCommand(
    kb,
    'add',
    translate(
      'Index Markdown files, or a folder of them. Run it again to bring them up to date',
      '索引 Markdown 文件或目录。再次运行即可更新',
    ),
  )
    .argument('<path...>', translate('a file or a folder on this machine', '本机上的文件或目录'))
    .option(
      '--space <name>',
      translate(
        'the name by which teams choose it (default: as before, or default)',
        '供团队选用的名称（默认：沿用原值，或 default）',
      ),
    )
    .action(createLazyCommandAction(async () => (await import('./knowledge/add.ts')).addKnowledge));
  addApiCommand(
    kb,
    'search',
    translate('Search runbooks, wiki pages and past incidents', '搜索运维手册、wiki 页面和历史事件'),
  )
    .argument(
      '<query...>',
      translate(
        'words, an identifier or a whole question, in English or Chinese',
        '关键词、标识符或完整的问题，中文或英文',
      ),
    )
    .option('--service <name>', translate('only what is about this service', '只搜索与此服务有关的内容'))
    .option('--team <name>', translate('only the spaces that this team reads', '只搜索此团队使用的空间'))
    .option('--space <name>', translate('only this space', '只搜索此空间'))
    .option('--limit <count>', translate('how many passages, up to 50', '段落数，最多 50'), '5')
    .action(createLazyCommandAction(async () => (await import('./knowledge/index.ts')).searchKnowledge));
  addApiCommand(
    kb,
    'sync',
    translate(
      'Read Confluence, the configured folders and what this machine added again',
      '重新读取 Confluence、配置的目录和本机添加的内容',
    ),
  ).action(createLazyCommandAction(async () => (await import('./knowledge/sync.ts')).syncKnowledge));
  addApiCommand(
    kb,
    'remove <path>',
    translate('Take a file or a folder that was added out of the index', '从索引中移除已添加的文件或目录'),
  ).action(createLazyCommandAction(async () => (await import('./knowledge/index.ts')).removeKnowledge));
}
