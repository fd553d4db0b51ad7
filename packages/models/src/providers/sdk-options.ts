import type { ModelConfig } from '@dod/config';
import { sdkFetch } from '@dod/runtime';

const SENT_HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];
const MOST_BYTES = 32 * 1024 * 1024;

/**
 * The options that both SDKs take. Left alone, they read keys and headers from the environment and follow redirects.
 * With these, a request carries this model's own key or none, and goes to its own address only.
 */
export function buildSdkOptions({ api_key: key, timeout }: ModelConfig): {
  apiKey: string;
  timeout: number;
  maxRetries: number;
  logLevel: 'off';
  fetch: typeof sdkFetch;
} {
  return {
    apiKey: 'set-on-sending',
    timeout,
    maxRetries: 0,
    logLevel: 'off',
    fetch(url, init) {
      const headers = new Headers([...new Headers(init?.headers)].filter(([name]) => SENT_HEADERS.includes(name)));
      if (key) headers.set('authorization', `Bearer ${key}`);
      return sdkFetch(url, { ...init, headers }, MOST_BYTES);
    },
  };
}
