// OpenAI's /embeddings, with no model behind it: a text's vector says which of the given topics it touches.
import { createHash } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { testHttpServer } from '@dod/servers/testing';

export async function startEmbeddings(topics: RegExp[]) {
  const state = { down: false, padding: 0 };
  const vectorOf = (text: string) => {
    const touched = topics.map((topic) => Number(topic.test(text)));
    // Texts with no topic are unlike each other too.
    const spots = new Set(createHash('sha256').update(text).digest().subarray(0, 12));
    return [...touched, ...Array.from({ length: 256 + state.padding }, (_, index) => (spots.has(index) ? 0.1 : 0))];
  };
  const server = await testHttpServer((request, response) => {
    void json(request).then(({ input }: any) => {
      const isKnown = request.url === '/v1/embeddings' && request.headers.authorization === 'Bearer vector-key';
      if (state.down || !isKnown) return response.writeHead(state.down ? 503 : 401).end();
      const data = input.map((text: string, index: number) => ({ index, embedding: vectorOf(text) })).reverse();
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
    });
  });
  const base_url = `${server.url}/v1`;
  return {
    /** For `embeddings` in the configuration. */
    config: { base_url, api_key: 'vector-key', model: 'topics' },
    state,
    stop: server.stop,
  };
}
