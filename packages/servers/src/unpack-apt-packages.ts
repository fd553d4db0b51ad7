import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execFileAsync } from './processes.ts';

/** Runs an apt program on a private state, which needs no root and leaves the system's own untouched. */
export type AptRunner = (program: 'apt-get' | 'apt-cache', ...args: string[]) => Promise<string>;

export interface AptPackageSpec {
  /** The first Debian release whose package will do. An older Debian takes it from there. */
  debian?: { version: number; suite: string };
  packages(apt: AptRunner): Promise<string[]>;
}

const KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';

async function createPrivateApt(folder: string, { debian }: AptPackageSpec): Promise<AptRunner> {
  const settings = join(folder, 'apt.conf');
  const lines = [
    '#clear APT::Update::Pre-Invoke;',
    '#clear APT::Update::Post-Invoke;',
    '#clear APT::Update::Post-Invoke-Success;',
    `Dir::State::lists "${folder}/lists";`,
    `Dir::Cache "${folder}";`,
    'Acquire::Languages "none";',
    'Acquire::Retries "2";',
  ];
  await mkdir(join(folder, 'lists/partial'), { recursive: true });
  await mkdir(join(folder, 'archives/partial'), { recursive: true });
  await writeFile(settings, lines.join('\n'));
  const apt: AptRunner = async (program, ...args) =>
    (await execFileAsync(program, ['-c', settings, ...args], { cwd: folder, env: { ...process.env, LC_ALL: 'C' } }))
      .stdout;

  const system = await readFile('/etc/os-release', 'utf8');
  const readOsField = (name: string): string | undefined => new RegExp(`^${name}="?([^"\n]*)`, 'm').exec(system)?.[1];
  if (debian && readOsField('ID') === 'debian' && Number(readOsField('VERSION_ID')) < debian.version) {
    const targets = await apt('apt-get', 'indextargets', '--no-release-info', '--format', '$(RELEASE) $(REPO_URI)');
    const mirror = new RegExp(`^${readOsField('VERSION_CODENAME')} (\\S+)`, 'm').exec(targets)?.[1];
    if (!mirror) throw new Error('apt has no Debian mirror among its sources');
    await writeFile(join(folder, 'sources.list'), `deb [signed-by=${KEYRING}] ${mirror} ${debian.suite} main\n`);
    lines.push(`Dir::Etc::sourcelist "${folder}/sources.list";`, 'Dir::Etc::sourceparts "-";');
    await writeFile(settings, lines.join('\n'));
  }
  return apt;
}

/** Unpacks packages into `target`, which appears whole or not at all, however many processes try at once. */
export async function unpackAptPackages(target: string, spec: AptPackageSpec): Promise<void> {
  const folder = await mkdtemp(`${target}.partial-`);
  try {
    const apt = await createPrivateApt(folder, spec);
    // One broken third-party source fails the update, though the lists that we need have arrived.
    const updateError = await apt('apt-get', 'update').then(
      () => undefined,
      (error: unknown) => error,
    );
    try {
      await apt('apt-get', 'download', ...(await spec.packages(apt)));
    } catch (error) {
      throw updateError ?? error;
    }
    const root = join(folder, 'root');
    for (const file of await readdir(folder)) {
      if (file.endsWith('.deb')) await execFileAsync('dpkg-deb', ['-x', join(folder, file), root]);
    }
    await chmod(root, 0o755);
    await rename(root, target).catch((error: unknown) => {
      if (!existsSync(target)) throw error;
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
