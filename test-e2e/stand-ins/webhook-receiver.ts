import { createHmac } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { testHttpServer } from '@dod/servers/testing';

export type WebhookResponse = number | { status: number; headers: Record<string, string> };

/** Receives the signed webhook as a user's own service would. A wrong signature gets a 401. */
export async function startWebhookReceiver() {
  const secret = 'receiver-secret';
  /** Every message that was posted, whatever the answer. */
  const attempts: any[] = [];
  /** Those that were answered with a 2xx. */
  const messages: any[] = [];
  let answer: (message: any) => WebhookResponse | Promise<WebhookResponse> = () => 204;

  async function receive(headers: Record<string, unknown>, body: string) {
    const hmac = createHmac('sha256', secret).update(`${String(headers['x-dod-timestamp'])}.${body}`);
    if (headers['x-dod-signature'] !== `sha256=${hmac.digest('hex')}`) return { status: 401, headers: {} };
    const message = JSON.parse(body);
    if (headers['x-dod-delivery'] !== message.id) return { status: 400, headers: {} };
    attempts.push(message);
    const given = await answer(message);
    const reply = typeof given === 'number' ? { status: given, headers: {} } : given;
    if (reply.status < 300) messages.push(message);
    return reply;
  }

  const server = await testHttpServer((request, response) => {
    text(request)
      .then((body) => receive(request.headers, body))
      .then(({ status, headers }) => response.writeHead(status, headers).end())
      .catch(() => response.destroy());
  });
  return {
    /** An entry for `webhooks` in the configuration. */
    webhook: { url: `${server.url}/notify`, secret },
    attempts,
    messages,
    /** Sets how it answers from now on. A promise delays the answer until it resolves. */
    answerWith: (next: typeof answer) => void (answer = next),
    stop: server.stop,
  };
}
