import { Refusal } from '@dod/runtime';
import { type Call, routeOf } from '../backend.ts';
import { fillJson } from '../fill.ts';

export const isPowerShell = (script: string): boolean => /\.ps1$/i.test(script);

const pascalCase = (flag: string): string => flag.replace(/(?:^|[-_])(\w)/g, (_, first: string) => first.toUpperCase());

function flagsOf(call: Call, spell: (flag: string) => string): string[] {
  return Object.entries(routeOf(call, 'script').flags).flatMap(([flag, template]) => {
    const value = fillJson(template, call);
    if (typeof value === 'boolean') return value ? [spell(flag)] : [];
    const text = String(value);
    // PowerShell takes the long dashes for a hyphen. A negative number, as a Java hash code may be, is no flag.
    if (/^(?!-\d+$)[-–—―]|\p{Cc}/u.test(text))
      throw new Refusal('invalid', `The ${flag} of ${call.action} begins with - or holds a control character`);
    return [spell(flag), text];
  });
}

/** What follows `bash` or `pwsh`. There is always an action, so the script's main flow never runs. */
export function argumentsOf(script: string, configFile: string, call: Call): string[] {
  const { action, routes, traceFile } = call;
  if (isPowerShell(script)) {
    const flags = flagsOf(call, (flag) => `-${routes.script?.powershell_names[flag] ?? pascalCase(flag)}`);
    const entry = ['-File', `./${script}`, '-ConfigPath', configFile, '-Action', action];
    return ['-NoProfile', '-NonInteractive', ...entry, ...flags];
  }
  const flags = flagsOf(call, (flag) => `--${flag}`);
  const trace = traceFile ? ['--trace-file', traceFile] : [];
  return [`./${script}`, '--config', configFile, '--action', action, ...flags, ...trace];
}
