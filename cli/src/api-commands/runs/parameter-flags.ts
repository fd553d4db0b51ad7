// Reads a procedure's parameters from flags: --airport-code HET gives AIRPORT_CODE.
import { normalizeName, type ProcedureSummary } from '@dod/procedures';
import { findClosestName } from '@dod/runtime';
import { translate } from '../../language.ts';

type Parameter = ProcedureSummary['parameters'][number];

export const toParameterFlag = (name: string): string => `--${name.toLowerCase().replaceAll('_', '-')}`;

export function findParameter({ parameters }: ProcedureSummary, key: string): Parameter | undefined {
  return parameters.find(({ name, aliases }) =>
    [name, ...aliases].some((known) => normalizeName(known) === normalizeName(key)),
  );
}

function createUnknownFlagError({ name, parameters }: ProcedureSummary, flag: string): Error {
  const nearest = findClosestName(
    flag,
    parameters.map((one) => toParameterFlag(one.name)),
  );
  const hint = nearest ? translate(` Did you mean ${nearest}?`, `你是想用 ${nearest} 吗？`) : '';
  return new Error(
    translate(
      `${flag} is neither an option nor a parameter of ${name}.${hint} See: dod run ${name} --usage`,
      `${flag} 既不是选项，也不是 ${name} 的参数。${hint}查看用法：dod run ${name} --usage`,
    ),
  );
}

/** `words` are those that the command's own options left over. No error repeats a value, which may be a secret. */
export function parseParameterFlags(procedure: ProcedureSummary, words: string[]): [string, string | string[]][] {
  const values = new Map<string, string | string[]>();
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [flag = '', attached] = word.split(/=(.*)/s);
    if (!flag.startsWith('--'))
      throw new Error(
        translate(
          'A value has no flag before it. Write --NAME VALUE, with quotes around a value that has spaces.',
          '有一个值前面没有参数名。请写成 --NAME VALUE，含空格的值要加引号。',
        ),
      );
    const parameter = findParameter(procedure, flag.slice(2));
    if (!parameter) throw createUnknownFlagError(procedure, flag);
    const { name, type } = parameter;
    const value = attached ?? (rest[0]?.startsWith('--') ? undefined : rest.shift()) ?? (type === 'boolean' && 'true');
    // An empty value, as from an unset variable, would fall back to a default that nobody asked for.
    if (!value) throw new Error(translate(`${flag} needs a value.`, `${flag} 需要一个值。`));
    const earlier = values.get(name);
    if (earlier !== undefined && type !== 'list')
      throw new Error(translate(`${name} is given twice.`, `${name} 重复给出。`));
    values.set(name, type === 'list' ? [earlier ?? [], value].flat() : value);
  }
  return [...values];
}
