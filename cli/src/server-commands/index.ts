// The commands that run and check dod-agent itself. Each one's code loads when it runs.
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { translate } from '../language.ts';
import { SERVICE_NAMES, type ServiceName } from '../service-names.ts';

export interface ServerCommandOptions {
  port: number;
  host: string;
  config?: string;
  dataDir?: string;
  json?: boolean;
  demo?: boolean;
  roles?: boolean;
  keys?: string;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError(translate('Expected 0 to 65535.', '应为 0 到 65535。'));
  return Number(text);
}

const configOption = (): Option =>
  new Option('--config <file>', translate('the configuration file', '配置文件')).env('DOD_CONFIG');
const dataDirOption = (): Option =>
  new Option(
    '--data-dir <folder>',
    translate('the data folder (default: ~/.local/share/dod-agent)', '数据目录（默认：~/.local/share/dod-agent）'),
  ).env('DOD_DATA_DIR');

function addListenOptions(command: Command): Command {
  return command
    .option(
      '--port <number>',
      translate('the port to listen on; 0 takes a free one', '监听的端口；0 表示任选空闲端口'),
      parsePort,
      8080,
    )
    .option('--host <address>', translate('the address to listen on', '监听的地址'), '127.0.0.1')
    .addOption(configOption());
}

export function addServerCommands(program: Command): void {
  addListenOptions(program.command('up'))
    .description(translate('Run everything on one port', '在一个端口上运行全部服务'))
    .addOption(dataDirOption())
    .option(
      '--demo',
      translate(
        'play recorded incidents on a simulated cluster, apart from your own data and settings',
        '在模拟集群上回放录制的事件，与你自己的数据和设置隔离',
      ),
    )
    .addHelpText(
      'after',
      translate(
        '\nIt starts its own Postgres and NATS, unless DATABASE_URL and NATS_URL are set.',
        '\n除非设置了 DATABASE_URL 和 NATS_URL，否则它会启动自己的 Postgres 和 NATS。',
      ),
    )
    .action(async (options: ServerCommandOptions) =>
      options.demo
        ? (await import('../demo/index.ts')).runDemo(options)
        : (await import('./up.ts')).runUpCommand(options),
    );
  addListenOptions(program.command('serve'))
    .description(
      translate('Run one service, on DATABASE_URL and NATS_URL', '运行单个服务，使用 DATABASE_URL 和 NATS_URL'),
    )
    .addArgument(new Argument('<service>', translate('which one', '哪个服务')).choices(SERVICE_NAMES))
    .action(async (name: ServiceName, options: ServerCommandOptions) =>
      (await import('./serve.ts')).runServeCommand(name, options),
    );
  program
    .command('migrate')
    .description(
      translate(
        'Bring the schema of the database at DATABASE_URL up to date',
        '把 DATABASE_URL 上数据库的表结构更新到最新',
      ),
    )
    .option(
      '--roles',
      translate(
        'also set up a role for each service, with the passwords of dod credentials',
        '同时用 dod credentials 的密码为每个服务建立角色',
      ),
    )
    .option('--json', translate('print JSON', '输出 JSON'))
    .action(async (options: ServerCommandOptions) => (await import('./migrate.ts')).runMigrations(options));
  program
    .command('credentials')
    .description(
      translate(
        'Print new tokens and passwords for services that run apart, as an env file',
        '以 env 文件格式输出新的令牌和密码，供分开运行的服务使用',
      ),
    )
    .action(async () => (await import('./service-credentials.ts')).printNewServiceCredentials());
  program
    .command('nats-users')
    .description(
      translate(
        'Print a NATS user for each service, with the passwords of dod credentials, for the server to include',
        '用 dod credentials 的密码输出每个服务的 NATS 用户，供服务器引用',
      ),
    )
    .action(async () => (await import('./service-credentials.ts')).printNatsUsers());
  program
    .command('backup')
    .description(
      translate(
        'Save the database to a file, and its keys beside it, while dod-agent runs or not',
        '把数据库保存到文件，并在旁边保存密钥，无论 dod-agent 是否在运行',
      ),
    )
    .argument('<file>', translate('a new file', '一个新文件'))
    .addOption(dataDirOption())
    .option('--json', translate('print JSON', '输出 JSON'))
    .action(async (file: string, options: ServerCommandOptions) =>
      (await import('./backup.ts')).createBackup(file, options),
    );
  program
    .command('restore')
    .description(
      translate(
        'Load a backup into a new data folder, or the empty database at DATABASE_URL',
        '把备份载入新的数据目录，或 DATABASE_URL 上的空数据库',
      ),
    )
    .argument('<file>', translate('made by dod backup', '由 dod backup 生成'))
    .option(
      '--keys <file>',
      translate('the keys that were saved with it (default: FILE.keys)', '随备份保存的密钥（默认：FILE.keys）'),
    )
    .addOption(dataDirOption())
    .option('--json', translate('print JSON', '输出 JSON'))
    .action(async (file: string, options: ServerCommandOptions) =>
      (await import('./backup.ts')).restoreBackup(file, options),
    );
  program
    .command('doctor')
    .description(translate('Test the configuration and each connection', '测试配置和每个连接'))
    .addOption(configOption())
    .addOption(dataDirOption())
    .option('--json', translate('print JSON', '输出 JSON'))
    .action(async (options: ServerCommandOptions) => (await import('./doctor/index.ts')).runDoctor(options));
  program
    .command('config')
    .description(translate('Work with the configuration file', '处理配置文件'))
    .command('check')
    .description(translate('Validate the configuration file', '校验配置文件'))
    .argument('[file]', translate('the file, in place of --config', '文件，代替 --config'))
    .addOption(configOption())
    .option('--json', translate('print JSON', '输出 JSON'))
    .action(async (file: string | undefined, options: ServerCommandOptions) =>
      (await import('./config-check.ts')).checkConfig(file ?? options.config, options),
    );
}
