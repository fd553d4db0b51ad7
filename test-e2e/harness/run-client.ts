// Drives runs of procedures through the API, as a client would.
import { eventually } from '@dod/servers/testing';

type Api = (
  method: string,
  path: string,
  body?: unknown,
  token?: string | null,
) => Promise<{ status: number; body: any }>;

export function createRunClient({ api, url, adminToken }: { api: Api; url: string; adminToken: string }, id: string) {
  const call = async (method: string, path: string, body?: unknown) => {
    const reply = await api(method, `/api/v1/runs/${id}${path}`, body);
    if (reply.status !== 200) throw new Error(`${method} ${path}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  };
  /** Resolves with the run once it has ended or waits for a person. */
  const waitUntilStopped = (timeoutMs?: number) =>
    eventually(async () => {
      const run = await call('GET', '');
      return run.status !== 'running' && run;
    }, timeoutMs);
  async function say(choice: string, more = {}) {
    const { question } = await waitUntilStopped();
    await call('POST', '/confirm', { questionId: question?.id, choice, ...more });
  }
  return {
    id,
    call,
    waitUntilStopped,
    say,
    /** Answers, and waits until the run stops again. */
    answer: (choice: string, more = {}) => say(choice, more).then(() => waitUntilStopped()),
    report: () => call('GET', '/report'),
    /** Resolves when the run has ended. */
    async events(headers = {}) {
      const response = await fetch(`${url}/api/v1/runs/${id}/events`, {
        headers: { authorization: `Bearer ${adminToken}`, ...headers },
      });
      const frames = [...(await response.text()).matchAll(/^id: (\d+)\ndata: (.*)$/gm)];
      return frames.map(([, eventId, data]) => ({ id: eventId!, ...JSON.parse(data!) }));
    },
  };
}

export async function requestRun(
  system: Parameters<typeof createRunClient>[0],
  request: object,
  path = '/api/v1/runs',
) {
  const { status, body } = await system.api('POST', path, request);
  if (status >= 300) throw new Error(JSON.stringify(body));
  return createRunClient(system, body.id);
}
