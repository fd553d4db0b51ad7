// The reference's lists come from the code, or are compared with it. `npm run docs:generate` rewrites the generated ones.
import { readdirSync, writeFileSync } from 'node:fs';
import { actionSchema } from '@dod/procedures';
import { expect, it } from '@jest/globals';
import { createProgram } from '../../cli/src/program.ts';
import { CAUSE_CODES } from '../../packages/investigation/src/causes/catalog.ts';
import { BUILT_IN_CHECKS } from '../../packages/metrics/src/checks/index.ts';
import { ROOT, readPage } from './pages.ts';

const ROUTES_FOLDER = `${ROOT}services/console/src/routes/`;
const ROUTES = [];
for (const file of readdirSync(ROUTES_FOLDER).filter((name) => /(?<!\.test)\.ts$/.test(name)))
  for (const [name, routes] of Object.entries(await import(ROUTES_FOLDER + file)))
    if (name.endsWith('Routes')) ROUTES.push(...routes);
ROUTES.sort((one, other) => one.path.localeCompare(other.path, 'en'));

const formatTable = (head, rows) =>
  [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

function describeCommand(command, parent) {
  const name = `${parent} ${command.name()}`;
  const help = command.createHelp();
  const usesApi = command.options.some(({ description }) => description.includes('the local dod up'));
  const options = command.options.filter(
    ({ long }) => long !== '--language' && (!usesApi || !['--json', '--data-dir'].includes(long)),
  );
  const rows = [
    ...help.visibleArguments(command).map((one) => [`\`${one.name()}\``, help.argumentDescription(one)]),
    ...options.map((one) => [`\`${one.flags}\``, help.optionDescription(one)]),
  ];
  return [
    `### ${name}`,
    `${command.description().replace(/(?<![.?])$/, '.')}`,
    `\`${name} ${command.usage()}\``,
    ...(rows.length > 0 ? [formatTable(['Argument or option', 'Meaning'], rows)] : []),
    ...command.commands.flatMap((child) => describeCommand(child, name)),
  ];
}

function describeChecks() {
  const causes = new Map();
  for (const { kind = 'Other', ...check } of BUILT_IN_CHECKS)
    for (const { cause } of [check, ...check.questions])
      if (cause) causes.set(kind, new Set(causes.get(kind)).add(cause));
  const format = (codes) =>
    [...codes]
      .toSorted((one, other) => one.localeCompare(other, 'en'))
      .map((code) => `\`${code}\``)
      .join(', ');
  return formatTable(
    ['About', 'Codes'],
    [...causes].map(([kind, codes]) => [kind, format(codes)]),
  );
}

it.each([
  [
    'commands',
    'commands',
    () =>
      createProgram('')
        .commands.flatMap((one) => describeCommand(one, 'dod'))
        .join('\n\n'),
  ],
  ['causes', 'checks', describeChecks],
  [
    'api',
    'routes',
    () =>
      formatTable(
        ['Route', 'Least role', 'Does'],
        ROUTES.map(({ method, path, role, summary }) => [`\`${method.toUpperCase()} ${path}\``, role, summary]),
      ),
  ],
])('has in %s.md the current list of %s', (name, list, generate) => {
  const page = `docs/reference/${name}.md`;
  const [before, rest] = readPage(page).split(`<!-- generated: ${list} -->`);
  const wanted = `${before}<!-- generated: ${list} -->\n\n${generate()}\n\n${rest.slice(rest.indexOf('<!-- end -->'))}`;
  if (process.env.UPDATE_REFERENCE) writeFileSync(ROOT + page, wanted);
  expect(readPage(page)).toBe(wanted);
});

/** The codes in the first column of a page's tables. */
const listCodes = (name) =>
  (readPage(`docs/reference/${name}.md`).match(/^\| `.*?\|/gm) ?? []).flatMap(
    (cell) => cell.match(/[a-z][a-z_-]+/g) ?? [],
  );

it('has a row for every cause, and for no other', () => {
  expect(new Set([...listCodes('causes'), 'unknown'])).toEqual(new Set(CAUSE_CODES));
});

it('has a row for every action', () => {
  const types = actionSchema.options.map((one) => one.shape.type.value);
  expect(listCodes('actions')).toEqual(expect.arrayContaining(types));
});
