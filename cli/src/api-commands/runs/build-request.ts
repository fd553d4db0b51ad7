// Builds a run request from the command line, the parameters file and the environment.
import { normalizeName, type ParamsInput, type ProcedureSummary, type RunRequest } from '@dod/procedures';
import { getChosenLanguage, translate } from '../../language.ts';
import { findParameter, parseParameterFlags } from './parameter-flags.ts';
import { readParamsFile } from './params-file.ts';

export interface RunRequestOptions {
  params?: string;
  set?: string[];
  targetIp?: string[];
  strategy?: string;
  intent?: string;
  /** The words of the command line that give parameters, such as --airport-code HET. */
  parameterFlags?: string[];
}

/** Keys of the file that stand for an option, unless the procedure has a parameter of that name. */
const OPTIONS = { strategy: ['strategy', 'execution_strategy'], intent: ['intent'] };

function parseSetOptions({ set = [], targetIp }: RunRequestOptions): [string, string | string[]][] {
  const pairs = set.map((text): [string, string] => {
    const [name = '', value] = text.split(/=(.*)/s);
    if (value === undefined) throw new Error(translate('--set takes NAME=VALUE.', '--set 的格式是 NAME=VALUE。'));
    return [name, value];
  });
  return targetIp ? [...pairs, ['TARGET_IPS', targetIp]] : pairs;
}

export function readSecretParamsFromEnv({ parameters }: ProcedureSummary): [string, string][] {
  return parameters.flatMap(({ name, secret, hidden, configured }): [string, string][] =>
    (secret || hidden) && !configured && process.env[name] ? [[name, process.env[name]]] : [],
  );
}

export async function buildRunRequest(options: RunRequestOptions, procedure: ProcedureSummary): Promise<RunRequest> {
  const isAmong = (names: string[], key: string): boolean =>
    names.some((name) => normalizeName(name) === normalizeName(key));
  const inFile = Object.entries(options.params === undefined ? {} : await readParamsFile(options.params));
  const settings = parseSetOptions(options);
  for (const [name, value] of parseParameterFlags(procedure, options.parameterFlags ?? [])) {
    if (settings.some(([key]) => findParameter(procedure, key)?.name === name))
      throw new Error(translate(`${name} is given twice.`, `${name} 重复给出。`));
    settings.push([name, value]);
  }
  const exposed = settings.map(([key]) => findParameter(procedure, key)).find((one) => one?.secret);
  if (exposed)
    throw new Error(
      translate(
        `${exposed.name} is secret, and others can see a command line. Put it in the parameters file.`,
        `${exposed.name} 是密钥，而命令行对他人可见。请把它写入参数文件。`,
      ),
    );

  const request: RunRequest = { procedure: procedure.name, params: {} };
  const replaced = settings.map(([key]) => findParameter(procedure, key)?.name ?? key);
  const params: [string, ParamsInput[string]][] = [...settings];
  for (const [key, value] of inFile) {
    const option = (['strategy', 'intent'] as const).find((one) => isAmong(OPTIONS[one], key));
    if (option && !findParameter(procedure, key)) request[option] = value ? String(value) : undefined;
    else if (!replaced.includes(findParameter(procedure, key)?.name ?? key)) params.push([key, value]);
  }
  for (const [name, secret] of readSecretParamsFromEnv(procedure))
    if (!params.some(([key, value]) => value && findParameter(procedure, key)?.name === name))
      params.push([name, secret]);
  return {
    ...request,
    language: getChosenLanguage(),
    strategy: options.strategy ?? request.strategy,
    intent: options.intent ?? request.intent,
    params: Object.fromEntries(params),
  };
}
