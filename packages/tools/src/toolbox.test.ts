import { parseConfig } from '@dod/config';
import { createOnCallLookup } from '@dod/teams';
import { expect, it } from '@jest/globals';
import { clock, createKubectlToolbox, createTestToolbox } from './testing/toolbox.ts';

const printing = (output) => createTestToolbox({ runNodeCommand: async () => ({ status: 'ran', reason: '', output }) });
const namesOf = ({ tools }) => tools.map(({ name }) => name);

it('offers only what is configured', async () => {
  expect(namesOf(await createTestToolbox({}))).toEqual(['read_context_archive']);
});

it.each([
  ['ANALYZING', ['helm_releases', 'alert_history', 'similar_alerts', 'node_command']],
  ['DOD_NOTIFIED', ['helm_releases', 'alert_history', 'similar_alerts', 'who_is_on_duty', 'node_command']],
  ['AUTO_RESOLVING', ['helm_releases']],
  ['CLOSED', ['alert_history', 'similar_alerts']],
] as const)('in %s, offers and runs only %j', async (state, allowed) => {
  const config = parseConfig('teams: [{name: a, tools: [helm, history, duty, node_commands]}]');
  const ran: string[] = [];
  const toolbox = await createKubectlToolbox(
    {},
    {
      config,
      state,
      team: 'a',
      duty: createOnCallLookup(config, clock),
      searchIncidents: async () => [],
      runNodeCommand: async (command) => ({ status: 'ran', reason: `${ran.push(command)}` }),
    },
  );
  expect(namesOf(toolbox)).toEqual([...allowed, 'read_context_archive']);
  await toolbox.call('node_command', { command: 'df' });
  expect(ran.length > 0).toBe(namesOf(toolbox).includes('node_command'));
});

it('names a tool that a team chose and that does not exist', () => {
  expect(() => parseConfig('teams: [{name: a, tools: [mysql]}]')).toThrow('there are no tools named "mysql"');
});

it('says who is on duty', async () => {
  const config = parseConfig('teams: [{name: a, rota: {members: [oncall@example.com]}}]');
  const { call } = await createTestToolbox({ config, duty: createOnCallLookup(config, clock) });
  expect((await call('who_is_on_duty', { team: null })).summary).toBe('a: on duty oncall@example.com, lead nobody');
});

it.each([null, 'df', 7, [], { command: 7 }])('turns the arguments %j into a failed observation', async (args) => {
  expect(await (await printing('')).call('node_command', args)).toMatchObject({ failed: true });
});

it('stops waiting when its caller does', async () => {
  const { call } = await createTestToolbox({ runNodeCommand: () => new Promise(() => {}) });
  const caller = new AbortController();
  const calling = call('node_command', { command: 'df' }, caller.signal);
  caller.abort(new Error('out of time'));
  expect((await calling).summary).toBe('Failed: out of time');
});

it('passes on why a command was not run, with the advice', async () => {
  const { call } = await createTestToolbox({
    runNodeCommand: async () => ({ status: 'denied', reason: 'It writes.', advice: 'Use df.' }),
  });
  expect((await call('node_command', { command: 'touch x' })).summary).toBe('Failed: denied: It writes. Use df.');
});

it('redacts through colours, and bounds what it keeps', async () => {
  const { call } = await printing(`pass\u001b[0mword=planted-secret\n${'filler line\n'.repeat(200_000)}the end`);
  const { raw, summary } = await call('node_command', { command: 'df' });
  expect(raw).toMatch(/^password=\[redacted:.*characters left out.*the end$/s);
  expect(raw.length).toBeLessThan(2 ** 20 + 100);
  expect(summary.length).toBeLessThanOrEqual(2000);
});

it('pages through all of an observation', async () => {
  const output = '日志😀 '.repeat(2000);
  const { call } = await printing(output);
  const { id } = await call('node_command', { command: 'df' });
  let whole = '';
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const { summary } = await call('read_context_archive', { id, offset });
    const [page, next] = summary.split(/\n\(\d+ more characters from offset (\d+)\)/);
    whole += page;
    offset = next ? Number(next) : undefined;
  }
  expect(whole).toBe(output);
});

it('sums up a range of metrics, NaN and infinity included', async () => {
  const asked: string[] = [];
  const series = (pod, ...values) => ({
    labels: { pod },
    samples: values.map((value, at): [number, string] => [at, value]),
  });
  const { call } = await createTestToolbox({
    async prometheus(expression) {
      asked.push(expression);
      return [series('a', '1', 'NaN', '3'), series('b', '2', '+Inf')];
    },
  });
  expect((await call('prometheus_query', { query: 'up # all', last: '1h' })).summary).toBe(
    '2 series\n{pod="b"} first=2 last=Infinity min=2 max=Infinity mean=Infinity\n{pod="a"} first=1 last=3 min=1 max=3 mean=2',
  );
  expect(asked).toEqual(['(up # all\n)[3600s:60s]']);
});
