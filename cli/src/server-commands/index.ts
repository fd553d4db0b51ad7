// The commands that run and check dod-agent itself. Each one's code loads when it runs.
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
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
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Expected 0 to 65535.');
  return Number(text);
}

const configOption = (): Option => new Option('--config <file>', 'the configuration file').env('DOD_CONFIG');
const dataDirOption = (): Option =>
  new Option('--data-dir <folder>', 'the data folder (default: ~/.local/share/dod-agent)').env('DOD_DATA_DIR');

function addListenOptions(command: Command): Command {
  return command
    .option('--port <number>', 'the port to listen on; 0 takes a free one', parsePort, 8080)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(configOption());
}

export function addServerCommands(program: Command): void {
  addListenOptions(program.command('up'))
    .description('Run everything on one port')
    .addOption(dataDirOption())
    .option('--demo', 'play recorded incidents on a simulated cluster, apart from your own data and settings')
    .addHelpText('after', '\nIt starts its own Postgres and NATS, unless DATABASE_URL and NATS_URL are set.')
    .action(async (options: ServerCommandOptions) =>
      options.demo
        ? (await import('../demo/index.ts')).runDemo(options)
        : (await import('./up.ts')).runUpCommand(options),
    );
  addListenOptions(program.command('serve'))
    .description('Run one service, on DATABASE_URL and NATS_URL')
    .addArgument(new Argument('<service>', 'which one').choices(SERVICE_NAMES))
    .action(async (name: ServiceName, options: ServerCommandOptions) =>
      (await import('./serve.ts')).runServeCommand(name, options),
    );
  program
    .command('migrate')
    .description('Bring the schema of the database at DATABASE_URL up to date')
    .option('--roles', 'also set up a role for each service, with the passwords of dod credentials')
    .option('--json', 'print JSON')
    .action(async (options: ServerCommandOptions) => (await import('./migrate.ts')).runMigrations(options));
  program
    .command('credentials')
    .description('Print new tokens and passwords for services that run apart, as an env file')
    .action(async () => (await import('./service-credentials.ts')).printNewServiceCredentials());
  program
    .command('nats-users')
    .description('Print a NATS user for each service, with the passwords of dod credentials, for the server to include')
    .action(async () => (await import('./service-credentials.ts')).printNatsUsers());
  program
    .command('backup')
    .description('Save the database to a file, and its keys beside it, while dod-agent runs or not')
    .argument('<file>', 'a new file')
    .addOption(dataDirOption())
    .option('--json', 'print JSON')
    .action(async (file: string, options: ServerCommandOptions) =>
      (await import('./backup.ts')).createBackup(file, options),
    );
  program
    .command('restore')
    .description('Load a backup into a new data folder, or the empty database at DATABASE_URL')
    .argument('<file>', 'made by dod backup')
    .option('--keys <file>', 'the keys that were saved with it (default: FILE.keys)')
    .addOption(dataDirOption())
    .option('--json', 'print JSON')
    .action(async (file: string, options: ServerCommandOptions) =>
      (await import('./backup.ts')).restoreBackup(file, options),
    );
  program
    .command('doctor')
    .description('Test the configuration and each connection')
    .addOption(configOption())
    .addOption(dataDirOption())
    .option('--json', 'print JSON')
    .action(async (options: ServerCommandOptions) => (await import('./doctor/index.ts')).runDoctor(options));
  program
    .command('config')
    .description('Work with the configuration file')
    .command('check')
    .description('Validate the configuration file')
    .argument('[file]', 'the file, in place of --config')
    .addOption(configOption())
    .option('--json', 'print JSON')
    .action(async (file: string | undefined, options: ServerCommandOptions) =>
      (await import('./config-check.ts')).checkConfig(file ?? options.config, options),
    );
}
