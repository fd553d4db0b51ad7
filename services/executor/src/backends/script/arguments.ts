import { Refusal, text } from '@dod/runtime';
import { type BackendCall, requireBackendRoute } from '../backend.ts';
import { fillJsonTemplate } from '../templates.ts';

export const isPowerShell = (script: string): boolean => /\.ps1$/i.test(script);

const pascalCase = (flag: string): string => flag.replace(/(?:^|[-_])(\w)/g, (_, first: string) => first.toUpperCase());

function buildFlags(call: BackendCall, spell: (flag: string) => string): string[] {
  return Object.entries(requireBackendRoute(call, 'script').flags).flatMap(([flag, template]) => {
    const value = fillJsonTemplate(template, call);
    if (typeof value === 'boolean') return value ? [spell(flag)] : [];
    const argument = String(value);
    // PowerShell reads long dashes as hyphens. A negative number, such as a Java hash code, is not a flag.
    if (/^(?!-\d+$)[-–—―]|\p{Cc}/u.test(argument))
      throw new Refusal(
        'invalid',
        text(
          `The ${flag} of ${call.action} begins with - or holds a control character`,
          `${call.action} 的 ${flag} 以 - 开头或含有控制字符`,
        ),
      );
    return [spell(flag), argument];
  });
}

/** The arguments of `bash` or `pwsh`. They always name an action, so the script's main flow never runs. */
export function buildScriptArguments(script: string, configFile: string, call: BackendCall): string[] {
  const { action, routes, traceFile } = call;
  if (isPowerShell(script)) {
    const flags = buildFlags(call, (flag) => `-${routes.script?.powershell_names[flag] ?? pascalCase(flag)}`);
    const entry = ['-File', `./${script}`, '-ConfigPath', configFile, '-Action', action];
    return ['-NoProfile', '-NonInteractive', ...entry, ...flags];
  }
  const flags = buildFlags(call, (flag) => `--${flag}`);
  const trace = traceFile ? ['--trace-file', traceFile] : [];
  return [`./${script}`, '--config', configFile, '--action', action, ...flags, ...trace];
}
