import { createRedactor } from '@dod/observations';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { API_NAMES_BY_KIND, type Kind } from '../model/kinds.ts';
import { replayRecording } from './replay.ts';
import { scrubKubectlOutput } from './scrub.ts';
import { SAMPLE_KUBECTL_OUTPUTS, SAMPLE_POD_NAME } from './testing/outputs.ts';

const redact = createRedactor('key');
const pod = { kind: 'Pod', namespace: 'shop', name: SAMPLE_POD_NAME };
const TABLE = SAMPLE_KUBECTL_OUTPUTS['get pods -n shop -o wide'];
const play = (kubectl) => replayRecording({ kubectl }, redact, undefined, new Date(0));
const podsIn = async (kubectl) => JSON.parse(JSON.stringify(await play(kubectl).source.list('Pod', 'shop')));
const changed = (change) =>
  Object.fromEntries(Object.entries(SAMPLE_KUBECTL_OUTPUTS).map(([command, text]) => change(command, text)));

describe('a recording', () => {
  it('merges a table with a description, and works out its own time', async () => {
    expect(play(SAMPLE_KUBECTL_OUTPUTS)).toMatchObject({
      now: new Date('2027-03-01T02:03:05Z'),
      scope: { namespace: 'shop' },
    });
    const pods = await podsIn(SAMPLE_KUBECTL_OUTPUTS);
    expect(pods).toMatchObject([
      {
        phase: 'Running',
        ip: '10.0.0.7',
        statuses: [{ name: 'api', restarts: 4, previous: { code: 2, message: 'cannot start\nStatus: broken' } }],
        spec: {
          containers: [
            { env: [{}, { from: { kind: 'Secret', key: 'url' } }], probes: { liveness: { target: '/live' } } },
          ],
        },
      },
      { ready: true, createdAt: '2027-02-27T02:03:05.000Z', owner: { kind: 'ReplicaSet', name: 'web-6c8b9d7f5' } },
    ]);
    expect(JSON.stringify(pods)).not.toContain('planted');
  });

  it('links pods to Deployments that it does not show', async () => {
    const sets = await play({ 'get pods -n shop': TABLE }).source.list('ReplicaSet', 'shop');
    expect(sets?.map(({ owner }) => owner?.name)).toEqual(['cart', 'web']);
  });

  it('has each event once, on the clock of the descriptions', async () => {
    expect(await play(SAMPLE_KUBECTL_OUTPUTS).source.events('shop', [pod])).toMatchObject([
      { reason: 'Scheduled', lastSeen: new Date('2027-03-01T02:00:00Z') },
      { reason: 'BackOff', warning: true, count: 9, lastSeen: new Date('2027-03-01T02:03:00Z') },
    ]);
  });

  it("gives a Deployment's log to its pod's first container, and to no other run", async () => {
    const { source } = play(SAMPLE_KUBECTL_OUTPUTS);
    const log = (container, previous) => source.log({ pod, container, previous });
    expect((await log('api', false))?.lines).toEqual([expect.stringMatching(/app:\[redacted/)]);
    expect([await log('api', true), await log('proxy', false)]).toEqual([undefined, undefined]);
  });

  it.each([
    ['CRLF and a byte order mark', (command, text) => [command, `\uFEFF${text.replaceAll('\n', '\r\n')}`]],
    ['flags first', (command, text) => [`kubectl --namespace=shop ${command.replace(' -n shop', '')}`, text]],
    ['no namespace', (command, text) => [command.replace(' -n shop', ''), text]],
    [
      'other spellings',
      (command, text) => [command.replace('pods', 'po').replace('pod ', 'Pod/').replace('-o ', '-o'), text],
    ],
    ['a table out of line', (command, text) => [command, text === TABLE ? text.replace(/ +/g, ' ') : text]],
    ['a warning on top', (command, text) => [command, `Warning: deprecated\n\n${text}`]],
  ])('reads the same with %s', async (_, change) => {
    expect(await podsIn(changed(change))).toEqual(await podsIn(SAMPLE_KUBECTL_OUTPUTS));
  });

  it('tells none from unknown, and from what it cannot read', async () => {
    const { source } = play({
      ...SAMPLE_KUBECTL_OUTPUTS,
      'get svc -n shop': '',
      'get jobs -n shop': 'error: timed out',
      'describe pod web -n shop': '?',
    });
    expect(await source.list('Service', 'shop')).toEqual([]);
    expect(await source.list('ConfigMap', 'shop')).toBeUndefined();
    await expect(source.list('Job', 'shop')).rejects.toThrow('timed out');
    await expect(source.list('Pod', 'bank')).rejects.toThrow('no pods of the namespace bank');
    expect(source.listUnreadableOutputs?.('shop')).toMatchObject([{ command: 'describe pod web -n shop' }]);
  });

  it('does not let a Service that was merely not described seem to be missing', async () => {
    const service = (name) => ({ [`describe svc ${name} -n shop`]: `Name:  ${name}\nNamespace:  shop\n` });
    const ingress = { 'describe ing front -n shop': 'Name:  front\nNamespace:  shop\nDefault backend:  web:80\n' };
    expect(await play({ ...ingress, ...service('cart') }).source.list('Service', 'shop')).toBeUndefined();
    expect(await play({ ...ingress, ...service('web') }).source.list('Service', 'shop')).toHaveLength(1);
  });

  it('loses its secrets, and nothing else, when it is scrubbed', async () => {
    const scrubbed = changed((command, text) => [command, scrubKubectlOutput(command, text, redact)]);
    expect(JSON.stringify(scrubbed)).not.toContain('planted');
    expect(await podsIn(scrubbed)).toEqual(await podsIn(SAMPLE_KUBECTL_OUTPUTS));
  });
});

describe('damaged text', () => {
  const kinds = Object.keys(API_NAMES_BY_KIND) as Kind[];

  /** Reads the text as every kind of output, and gives whatever went wrong that the parsers did not foresee. */
  async function readAll(text: string) {
    const commands = kinds.flatMap((kind) => [`get ${kind} -n shop`, `describe ${kind} x -n shop`]);
    const kubectl = Object.fromEntries(
      [...commands, 'get events -n shop', `logs ${SAMPLE_POD_NAME} -n shop`].map((one) => [one, text]),
    );
    const { source, now } = play({ 'get pods -n shop -o wide': TABLE, ...kubectl, [text]: '' });
    const lists = await Promise.allSettled(kinds.map((kind) => source.list(kind, 'shop')));
    await source.events('shop', [pod]);
    const reasons = [
      ...lists.flatMap((one) => (one.status === 'rejected' ? one.reason.message : [])),
      ...source.listUnreadableOutputs!('shop').map(({ reason }) => reason),
    ];
    return [
      ...reasons.filter((reason) => !/^it |^one of its|^error/i.test(reason)),
      ...(Number.isNaN(Number(now)) ? ['no time'] : []),
    ];
  }

  it('is read as far as it goes, or refused in our own words', async () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.constantFrom('\n', '   ', ':', '(', '{', '__proto__', '<none>'),
    );
    const edits = fc.array(fc.tuple(fc.nat(3000), fc.nat(60), piece), { maxLength: 8 });
    const damage = (text, [at, length, put]) =>
      text.slice(0, at % (text.length + 1)) + put + text.slice((at % (text.length + 1)) + length);
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...Object.values(SAMPLE_KUBECTL_OUTPUTS)), edits, async (text, some) => {
        expect(await readAll(some.reduce(damage, text))).toEqual([]);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it.each([' ', '(', 'a', '\r', '1', "'"])('does not hang on a long run of %j', async (mark) => {
    const run = mark.repeat(100_000);
    const description = SAMPLE_KUBECTL_OUTPUTS[`describe pod ${SAMPLE_POD_NAME} -n shop`]!;
    const stretched = ['app=cart', 'Back-off', 'planted in env', 'http://'].reduce(
      (text, part) => text.replace(part, run),
      description,
    );
    expect([await readAll(stretched), await readAll(`NAME   SELECTOR\nx      ${run}x\n`)]).toEqual([[], []]);
  });
});
