// The reference's lists come from the code, or are compared with it. `npm run docs:generate` rewrites the generated ones.
import { readdirSync, writeFileSync } from 'node:fs';
import { ACTION_TYPES, actionSchema } from '@dod/procedures';
import { expect, it } from '@jest/globals';
import { createProgram } from '../../cli/src/program.ts';
import { CAUSE_CATALOG } from '../../packages/investigation/src/causes/catalog.ts';
import { INCIDENT_STATE_LABELS } from '../../packages/lifecycle/src/state-labels.ts';
import {
  INCIDENT_STATE_MEANINGS,
  INCIDENT_STATES,
  INCIDENT_TRANSITIONS,
} from '../../packages/lifecycle/src/transitions.ts';
import { BUILT_IN_CHECKS } from '../../packages/metrics/src/checks/index.ts';
import { listRiskFloors } from '../../packages/policy/src/risk-floors.ts';
import { ROOT, readPage } from './pages.ts';

const ROUTES_FOLDER = `${ROOT}services/console/src/routes/`;
const ROUTES = [];
for (const file of readdirSync(ROUTES_FOLDER).filter((name) => /(?<!\.test)\.ts$/.test(name)))
  for (const [name, routes] of Object.entries(await import(ROUTES_FOLDER + file)))
    if (name.endsWith('Routes')) ROUTES.push(...routes);
ROUTES.sort((one, other) => one.path.localeCompare(other.path, 'en'));

const formatCode = (code) => `\`${code}\``;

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
      .map(formatCode)
      .join(', ');
  return formatTable(
    ['About', 'Codes'],
    [...causes].map(([kind, codes]) => [kind, format(codes)]),
  );
}

const CAUSE_GROUPS = [...new Set(Object.values(CAUSE_CATALOG).map(({ group }) => group))];

function describeCauses(group) {
  const causes = Object.entries(CAUSE_CATALOG).filter(([, cause]) => cause.group === group);
  const columns = causes.some(([, { fix }]) => fix) ? 3 : 2;
  return formatTable(
    ['Code', 'What shows it', 'Fix'].slice(0, columns),
    causes.map(([code, { shownBy, fix = 'None' }]) => [formatCode(code), shownBy, fix].slice(0, columns)),
  );
}

function describeAction({ shape: { type, target, ...fields } }) {
  const { kind } = target.shape;
  const listFields = (isOptional) =>
    Object.keys(fields)
      .filter((name) => fields[name].safeParse(undefined).success === isOptional)
      .map(formatCode)
      .join(', ');
  const [usual, reducing] = [false, true].map(
    (reduces) =>
      listRiskFloors({ kind: 'fix', actions: [{ type: type.value }], previews: [{ reduces }] }, [], [])[0].level,
  );
  const risk = usual === reducing ? usual : `${usual}, or ${reducing} if it takes capacity away`;
  return [formatCode(type.value), (kind.options ?? [kind.value]).join(', '), listFields(false), listFields(true), risk];
}

/** A Mermaid diagram with one arrow for each pair of states, and a table of the triggers on the arrows. */
function describeTransitions() {
  const transitions = Object.entries(INCIDENT_TRANSITIONS);
  const arrows = new Map();
  for (const [trigger, { from, to }] of transitions)
    for (const arrow of from.map((state) => `${state} --> ${to}`))
      arrows.set(arrow, [...(arrows.get(arrow) ?? []), trigger]);
  const lines = [...arrows].map(([arrow, triggers]) => `  ${arrow}: ${triggers.join(', ')}`);
  const table = formatTable(
    ['Trigger', 'When'],
    transitions.map(([trigger, { when }]) => [formatCode(trigger), when]),
  );
  return ['```mermaid', 'stateDiagram-v2', '  [*] --> NEW', ...lines, '```', '', table].join('\n');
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
  ...CAUSE_GROUPS.map((group) => ['causes', group, () => describeCauses(group)]),
  ['causes', 'checks', describeChecks],
  [
    'actions',
    'actions',
    () =>
      formatTable(
        ['Action', 'Kind of target', 'Required fields', 'Optional fields', 'Least risk'],
        actionSchema.options.map(describeAction),
      ),
  ],
  [
    'states',
    'states',
    () =>
      formatTable(
        ['State', 'Shown as', 'Meaning'],
        INCIDENT_STATES.map((state) => [
          formatCode(state),
          INCIDENT_STATE_LABELS[state].en,
          INCIDENT_STATE_MEANINGS[state],
        ]),
      ),
  ],
  ['states', 'transitions', describeTransitions],
  [
    'api',
    'routes',
    () =>
      formatTable(
        ['Route', 'Least role', 'Does'],
        ROUTES.map(({ method, path, role, summary }) => [`\`${method.toUpperCase()} ${path}\``, role, summary]),
      ),
  ],
])('has in %s.md the current list of %s', (name: string, list: string, generate: () => string) => {
  const page = `docs/reference/${name}.md`;
  const [before, rest] = readPage(page).split(`<!-- generated: ${list} -->`);
  const wanted = `${before}<!-- generated: ${list} -->\n\n${generate()}\n\n${rest.slice(rest.indexOf('<!-- end -->'))}`;
  if (process.env.UPDATE_REFERENCE) writeFileSync(ROOT + page, wanted);
  expect(readPage(page)).toBe(wanted);
});

it('says of every action what it changes, and how it is verified and undone', () => {
  const [, table] = /\| Action \| Changes .*?\n(.*?)\n\n/s.exec(readPage('docs/reference/actions.md'));
  expect(new Set(table.match(/(?<=^\| `)\w+/gm))).toEqual(new Set(ACTION_TYPES));
});
