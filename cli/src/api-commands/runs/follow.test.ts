import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterEach, expect, it, jest } from '@jest/globals';
import { followRun } from './follow.ts';

const QUESTION = { id: 1, kind: 'parameters', text: 'Run it?', choices: ['confirm', 'cancel'] };
const EVENTS = [
  { type: 'CONFIRMATION_REQUIRED', ip: null, data: { question: QUESTION } },
  { type: 'IP_START', ip: '10.0.0.1', level: 'INFO', message: 'Starting', created_at: '2027-01-01T00:00:00Z' },
];

let server;
afterEach(() => {
  jest.restoreAllMocks();
  server.closeAllConnections();
  server.close();
});

/** Follows a run that asks one question. `intercept` may answer a request, or drop it, by returning true. */
async function follow(intercept) {
  const answers = [];
  const counts = {};
  async function respond(request, response) {
    const route = request.url.match(/\/runs\/r1\/?(\w*)/)[1] || 'run';
    counts[route] = (counts[route] ?? 0) + 1;
    const body = route === 'confirm' && (await json(request));
    if (intercept(`${route} ${counts[route]}`, response, () => answers.push(body))) return;
    if (body) answers.push(body);
    if (route === 'events') {
      const after = Number(request.url.split('after=')[1]);
      const frames = EVENTS.map((event, index) => `id: ${index + 1}\ndata: ${JSON.stringify(event)}\n\n`);
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(frames.slice(after).join(''));
      return;
    }
    const run =
      answers.length > 0 ? { status: 'succeeded', endedAt: 'now' } : { status: 'waiting', question: QUESTION };
    response.end(JSON.stringify(route === 'report' ? { hosts: [], text: 'All done' } : run));
  }
  server = createServer((request, response) => void respond(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  jest.replaceProperty(process, 'env', { DOD_URL: `http://127.0.0.1:${server.address().port}`, DOD_TOKEN: 't' });
  let printed = '';
  for (const stream of [process.stdout, process.stderr])
    jest.spyOn(stream, 'write').mockImplementation((text) => Boolean((printed += text)));
  await followRun({ yes: true, json: true }, 'r1', undefined, { close() {} });
  return { answers, printed };
}

it.each(['run 1', 'run 2', 'run 3', 'events 1', 'confirm 1', 'report 1', 'report 2'])(
  'follows a run to its end when the server drops the request: %s',
  async (dropped) => {
    const { answers, printed } = await follow((request, response) => request === dropped && response.destroy());
    expect(answers).toEqual([{ questionId: 1, choice: 'confirm' }]);
    expect(printed).toMatch(/Trying again[^]*All done/);
  },
);

it('does not repeat an answer that the server stored before the connection broke', async () => {
  const { answers, printed } = await follow(
    (request, response, store) => request === 'confirm 1' && store() && response.destroy(),
  );
  expect(answers).toHaveLength(1);
  expect(printed).toContain('All done');
  expect(printed).not.toContain('answered elsewhere');
});

it('does not repeat an answer that the server refused', async () => {
  const refusal = JSON.stringify({ code: 'forbidden', error: 'Only an admin may confirm this.' });
  await expect(
    follow((request, response) => request === 'confirm 1' && response.writeHead(403).end(refusal)),
  ).rejects.toThrow('Only an admin may confirm this.');
});
