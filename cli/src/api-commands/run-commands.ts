// The commands that run procedures.
import { type Command } from 'commander';
import { type Translated, translate } from '../language.ts';
import { type ApiCommandRegistrar, createLazyCommandAction } from './define-command.ts';

export function addRunCommands(add: ApiCommandRegistrar): void {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  const addRunCommand = (usage: string, description: Translated): Command =>
    add(usage, description)
      .argument(
        '[parameters...]',
        translate("the procedure's own, as flags: --airport-code HET", '流程自己的参数，写成选项：--airport-code HET'),
      )
      .allowUnknownOption()
      .option(
        '--params <file>',
        translate(
          'JSON, YAML or NAME=VALUE lines. A value may be {env: NAME} or {file: PATH}',
          'JSON、YAML 或 NAME=VALUE 行。值可以是 {env: NAME} 或 {file: PATH}',
        ),
      )
      .option(
        '--set <name=value>',
        translate('one parameter, never a secret one; may be repeated', '一个参数，不能是密钥；可重复'),
        collect,
      )
      .option('--target-ip <ip>', translate('work on this host only; may be repeated', '只处理此主机；可重复'), collect)
      .option(
        '--strategy <name>',
        translate(
          'such as hybrid-node-mcp, script-only, or fake to rehearse',
          '例如 hybrid-node-mcp、script-only，或用 fake 演练',
        ),
      )
      .option(
        '-y, --yes',
        translate('confirm the parameters, and nothing else: never a rollback', '只确认参数，绝不确认回滚'),
      )
      .addHelpText(
        'after',
        translate(
          '\nExit code: 0 succeeded, 1 failed or cancelled, 3 waits for an answer, 130 interrupted.',
          '\n退出码：0 成功，1 失败或已取消，3 等待回答，130 被中断。',
        ),
      );
  addRunCommand(
    'run [procedure]',
    translate('Run a procedure, such as pam-deploy, or list them', '执行流程（例如 pam-deploy），或列出所有流程'),
  )
    .option(
      '--intent <name>',
      translate('such as deploy, query-node-ips or rollback', '例如 deploy、query-node-ips 或 rollback'),
    )
    .option('--preview', translate('show the parameters and the steps, and run nothing', '只显示参数和步骤，不执行'))
    .option('--usage', translate('show how the procedure is used', '显示流程的用法'))
    .action(createLazyCommandAction(async () => (await import('./runs/start-and-resume.ts')).runProcedure));
  add('runs [id]', translate("List the runs, or show one's report", '列出执行记录，或显示某次执行的报告'))
    .option('--status <statuses>', translate('such as running,waiting', '例如 running,waiting'))
    .option('--procedure <name>', translate("one procedure's runs", '某个流程的执行记录'))
    .option('--limit <count>', translate('how many, up to 500', '条数，最多 500'), '50')
    .option('--after <cursor>', translate('continue an earlier list', '接着上一次的列表'))
    .option('--checkpoint', translate("print the run's checkpoint", '输出该次执行的检查点'))
    .action(createLazyCommandAction(async () => (await import('./runs/list-and-cancel.ts')).listRuns));
  addRunCommand(
    'resume [id]',
    translate('Take up a run where it stopped. Default: your latest', '从中断处续跑。默认：你最近的一次执行'),
  )
    .option('--checkpoint <file>', translate('resume from this checkpoint', '从此检查点续跑'))
    .option(
      '--approve-rollback',
      translate('say yes to the rollback of the host that --ip names', '同意回滚 --ip 指定的主机'),
    )
    .option('--ip <ip>', translate('with --approve-rollback', '与 --approve-rollback 同用'))
    .option(
      '--stop-first',
      translate('stop the application before that rollback (default: as advised)', '回滚前先停止应用（默认：按建议）'),
    )
    .option('--no-stop-first', translate('do not', '回滚前不停止应用'))
    .action(createLazyCommandAction(async () => (await import('./runs/start-and-resume.ts')).resumeRun));
  add('cancel [id]', translate('Stop a run at its next safe point', '在下一个安全点停止执行')).action(
    createLazyCommandAction(async () => (await import('./runs/list-and-cancel.ts')).cancelRun),
  );
}
