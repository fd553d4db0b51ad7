/** Asks with `Accept: text/event-stream`, and reads the stream to its end. */
export async function readAnswerStream({ url, adminToken }, path: string, body: object, signal?: AbortSignal) {
  const response = await fetch(`${url}/api/v1/${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${adminToken}`, accept: 'text/event-stream' },
    body: JSON.stringify(body),
    signal,
  });
  const frames = (await response.text()).matchAll(/^event: (\w+)\ndata: (.*)$/gm);
  const events: any[] = [...frames].map(([, event, data]) => ({ event, ...JSON.parse(data!) }));
  const tokens = events.filter(({ event }) => event === 'token').map(({ text }) => text);
  return { status: response.status, events, tokens, said: tokens.join(''), done: events.at(-1) };
}
