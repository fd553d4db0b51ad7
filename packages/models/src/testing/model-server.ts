import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { testHttpServer } from '@dod/servers/testing';
import { anthropic, type ModelReply, type ModelRequest, openai, type Protocol } from './wire-protocols.ts';

export type { ModelReply, ModelRequest, Protocol };

export type ModelScript = (request: ModelRequest) => string | ModelReply | Promise<string | ModelReply>;

/** The ways in which small models wrap an answer. */
export const sloppyFormats = {
  thinking: (answer: string) => `<think>\nPerhaps {"cause": "dns"}? No.\n</think>\n\n${answer}`,
  closingTagOnly: (answer: string) => `Let me see.\n</think>\n\n${answer}`,
  fenced: (answer: string) => `\`\`\`json\n${answer}\n\`\`\``,
  chatty: (answer: string) => `Sure! Here is the {result} you asked for:\n${answer}\nI hope that "helps [1].`,
  trailingComma: (answer: string) => answer.replace(/\}$/, ',}'),
};
export const toolCallAsText = (name: string, args: unknown) =>
  `<tool_call>\n${JSON.stringify({ name, arguments: args })}\n</tool_call>`;

/** Answers with each in turn, and with the last from then on. */
export function replyInOrder(...replies: (string | ModelReply)[]): ModelScript {
  let next = 0;
  return () => replies[Math.min(next++, replies.length - 1)] ?? '';
}

const estimateTokens = (written: string) => Math.ceil(Buffer.byteLength(written) / 3.5);

export interface ModelServerOptions {
  contextTokens?: number;
  /** Fields that draw a 400, such as `response_format` or `stream_options`; `json_schema` for that format alone. */
  rejects?: string[];
}

/** A model server that speaks Anthropic's Messages and OpenAI's chat completions, and answers by its script. */
export async function startModelServer(
  first: ModelScript = () => 'OK',
  { contextTokens = 32_768, rejects = [] }: ModelServerOptions = {},
) {
  const apiKey = `stand-in-${crypto.randomUUID()}`;
  const requests: ModelRequest[] = [];
  let script = first;

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const protocol = ({ '/v1/messages': 'anthropic', '/v1/chat/completions': 'openai' } as const)[request.url ?? ''];
    if (!protocol) return void response.writeHead(404).end();
    const wire = { anthropic, openai }[protocol];
    const send = (status: number, value: object | string, headers = {}) =>
      void response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(typeof value === 'string' ? value : JSON.stringify(value));

    const { headers } = request;
    const raw = await text(request);
    const body = JSON.parse(raw);
    const reading = wire.read(body);
    const prompt = [reading.system, ...reading.messages.map(({ content }) => content)].join('\n');
    const seen: ModelRequest = { ...reading, protocol, model: body.model, prompt, headers, body, raw };
    requests.push(seen);
    if (headers.authorization !== `Bearer ${apiKey}`) return send(401, wire.error(`bad key: ${headers.authorization}`));

    const input = estimateTokens(prompt + JSON.stringify(body.tools ?? ''));
    const unknown = rejects.find((field) => field in body || body.response_format?.type === field);
    const refused =
      wire.validate(body, headers) ||
      (unknown && `${unknown} is not supported`) ||
      (input + (body.max_tokens ?? 0) > contextTokens && `the maximum context length is ${contextTokens} tokens`);
    if (refused) return send(400, wire.error((seen.refused = refused)));

    const given = await script(seen);
    const reply = typeof given === 'string' ? { text: given } : { ...given };
    if (reply.json !== undefined) reply.text = JSON.stringify(reply.json);
    if (reply.fault === 'hang') return;
    if (reply.status || reply.rawBody !== undefined)
      return send(reply.status ?? 200, reply.rawBody ?? wire.error(reply.text ?? 'failed'), reply.headers);
    const counts = { input, output: estimateTokens((reply.text ?? '') + JSON.stringify(reply.toolCalls ?? '')) };
    if (!body.stream) return reply.fault ? void response.destroy() : send(200, wire.completion(reply, counts, body));

    const events = wire.events(reply, counts, body);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of reply.fault ? events.slice(0, events.length / 2) : events) response.write(event);
    response.end();
  }

  const server = await testHttpServer((request, response) => {
    serve(request, response).catch((error) => response.writeHead(500).end(`The script failed: ${error}`));
  });
  const url = server.url;
  return {
    url,
    requests,
    /** An entry for `models.light` or `models.power` in the configuration. */
    entry: (provider: Protocol = 'openai', more: object = {}) => ({
      provider,
      base_url: provider === 'openai' ? `${url}/v1` : url,
      api_key: apiKey,
      model: `stand-in-${provider}`,
      context_tokens: contextTokens,
      ...more,
    }),
    answerWith: (next: ModelScript) => void (script = next),
    stop: server.stop,
  };
}
