// Runs one action of a team's own script. The script file is never modified.
import { access, appendFile, constants, mkdir } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { ProcedureBackendSettings } from '@dod/config';
import type { ActionResult } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { ActionBackend, BackendCall } from '../backend.ts';
import {
  findErrorMessage,
  findReportedFailure,
  KEY_VALUE_LINE_PATTERN,
  parseKeyValueLines,
  splitOutputLines,
} from '../parse-output.ts';
import { buildScriptArguments, isPowerShell } from './arguments.ts';
import { type ChildCommand, type ChildExit, runChildProcess } from './child-process.ts';
import { getOperatingSystem } from './operating-system.ts';
import { withTempParameterFile } from './temp-parameter-file.ts';

/** The script for the target system comes first. With no target, that is the system that the executor runs on. */
function listDefaultScripts(osTarget: string): string[] {
  const isWindows = osTarget ? osTarget.toLowerCase() === 'windows' : process.platform === 'win32';
  return isWindows ? ['deploy.ps1', 'deploy.sh'] : ['deploy.sh', 'deploy.ps1'];
}

interface Entry extends Omit<ChildCommand, 'args'> {
  script: string;
}

async function requireScript({ workdir, script, env }: ProcedureBackendSettings, osTarget = ''): Promise<Entry> {
  if (!workdir)
    throw new Refusal(
      'invalid',
      text(
        "This procedure has no workdir. Set it to the script's folder, under procedures",
        '此流程没有 workdir。请在 procedures 下将其设为脚本所在的目录',
      ),
    );
  const names = script ? [script] : listDefaultScripts(osTarget);
  for (const name of names) {
    const isThere = await access(join(workdir, name), constants.R_OK).then(
      () => true,
      () => false,
    );
    if (isThere)
      return {
        script: name,
        program: isPowerShell(name) ? getOperatingSystem().findPowerShell() : 'bash',
        cwd: workdir,
        env,
      };
  }
  throw new Refusal(
    'invalid',
    text(
      `Cannot read ${names.join(' or ')} in ${workdir}. Put the team's script there`,
      `无法读取 ${workdir} 中的 ${names.join(' 或 ')}。请把团队的脚本放在那里`,
    ),
  );
}

/** The script that would run, if there is one. */
export function findScript(settings: ProcedureBackendSettings, osTarget: string): Promise<string | undefined> {
  return requireScript(settings, osTarget).then(
    ({ script }) => script,
    () => undefined,
  );
}

/** The file name may contain parameters, so it is restricted to a .log file inside the script's folder. */
async function prepareTrace(workdir: string, traceFile: string): Promise<string> {
  const file = resolve(workdir, traceFile);
  // From one drive of Windows to another, the path is absolute.
  const inside = relative(workdir, file);
  if (inside.startsWith('..') || isAbsolute(inside) || !file.endsWith('.log'))
    throw new Refusal(
      'invalid',
      text(
        `The trace file ${traceFile} is not a .log file inside ${workdir}`,
        `跟踪文件 ${traceFile} 不是 ${workdir} 内的 .log 文件`,
      ),
    );
  await mkdir(dirname(file), { recursive: true });
  return file;
}

/** PowerShell wraps an error's text behind a column of bars, which would split a secret that holds a space. */
function unwrapPowerShellErrors(stderr: string): string {
  const wrapped = /^ +\| (?! *~).*(?:\n +\| .*)+/gm;
  return stripVTControlCharacters(stderr).replace(wrapped, (lines) => lines.replace(/\n +\|/g, ''));
}

function findErrorLine({ stdout, stderr }: ChildExit): string | undefined {
  const notable = (output: string): string[] =>
    splitOutputLines(output).filter((line) => !/^\[(?:INFO|FLOW|DEBUG)\]/i.test(line));
  const [out, err] = [notable(stdout), notable(stderr)];
  const marked = [...out, ...err].findLast((line) => /^\[(?:ERROR|FATAL|FAIL)\]/i.test(line));
  const last = err.at(-1)?.replace(/^\| /, '') ?? out.findLast((line) => !KEY_VALUE_LINE_PATTERN.test(line));
  return marked?.replace(/^\[\w+\]\s*/, '') ?? findErrorMessage(parseKeyValueLines(stdout)) ?? last;
}

export function createScriptBackend(settings: ProcedureBackendSettings): ActionBackend {
  return {
    async check(_routes, signal) {
      const entry = await requireScript(settings);
      // Windows PowerShell has no --version.
      const args = entry.program === 'powershell' ? ['-NoProfile', '-Command', 'exit'] : ['--version'];
      const { code, stderr } = await runChildProcess({ ...entry, args }, signal);
      if (code !== 0) throw new Error(`${entry.program} does not run. ${stderr}`);
    },
    async run(call) {
      const entry = await requireScript(settings);
      if (call.traceFile) await prepareTrace(entry.cwd, call.traceFile);
      const exit = await withTempParameterFile({ ...call.parameters, ...call.secrets }, (file, onStart) =>
        runChildProcess({ ...entry, args: buildScriptArguments(entry.script, file, call) }, call.signal, onStart),
      );
      exit.stderr = unwrapPowerShellErrors(exit.stderr);
      const values = parseKeyValueLines(exit.stdout);
      const output = [exit.stdout, exit.stderr && `[stderr]\n${exit.stderr}`].filter(Boolean).join('\n');
      const answer = { toolName: entry.script, exitCode: exit.code, values, output };
      if (exit.code === null) return { ...answer, outcome: 'unknown', error: `${entry.script} was ended by a signal` };
      const error =
        exit.code === 0
          ? findReportedFailure(values)
          : (findErrorLine(exit) ?? `${entry.script} exited with ${exit.code}`);
      return { ...answer, outcome: error ? 'failed' : 'ok', error };
    },
    /** A PowerShell script takes no trace file, so its redacted output is added to the trace. */
    async record({ traceFile, variables }: BackendCall, { action, toolName, outcome, rawOutput }: ActionResult) {
      if (!traceFile || !settings.workdir || !isPowerShell(toolName)) return;
      const heading = ['==', action, variables.target, outcome].filter(Boolean).join(' ');
      await appendFile(await prepareTrace(settings.workdir, traceFile), `${heading}\n${rawOutput}\n`, { mode: 0o600 });
    },
  };
}
