import type { ModelConfig } from '@dod/config';

const SENT_HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];
const MOST_BYTES = 32 * 1024 * 1024;

function bounded(response: Response): Response {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) throw new Error('the answer is over 32 MiB');
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter), response);
}

/**
 * The options that both SDKs take. Left alone, they read keys and headers from the environment and follow redirects.
 * With these, a request carries this model's own key or none, and goes to its own address only.
 */
export function clientOptions({ api_key: key, timeout }: ModelConfig): {
  apiKey: string;
  timeout: number;
  maxRetries: number;
  logLevel: 'off';
  fetch: typeof fetch;
} {
  return {
    apiKey: 'set-on-sending',
    timeout,
    maxRetries: 0,
    logLevel: 'off',
    async fetch(url, init) {
      const headers = new Headers([...new Headers(init?.headers)].filter(([name]) => SENT_HEADERS.includes(name)));
      if (key) headers.set('authorization', `Bearer ${key}`);
      return bounded(await fetch(url, { ...init, headers, redirect: 'manual' }));
    },
  };
}
