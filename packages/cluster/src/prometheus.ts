import type { Redact } from '@dod/observations';
import { messageOf } from '@dod/runtime';
import * as z from 'zod';

/** A sample is its time in Unix seconds, and its value as Prometheus writes it, which may be NaN or +Inf. */
const sample = z.tuple([z.number(), z.string()]);
export const series = z.object({ labels: z.record(z.string(), z.string()), samples: z.array(sample) });
export type Series = z.infer<typeof series>;

/** Evaluates PromQL. Like a `ClusterSource`, it redacts, and gives `undefined` for what it never has. */
export type Prometheus = (expression: string, signal: AbortSignal) => Promise<Series[] | undefined>;

const LARGEST_ANSWER_MB = 4;
const SERVER_TIMEOUT = '3s';

const answer = z.discriminatedUnion('status', [
  z.object({ status: z.literal('error'), error: z.string() }),
  z.object({
    status: z.literal('success'),
    data: z.object({
      result: z.union([
        z.array(
          z.object({ metric: series.shape.labels, value: sample.optional(), values: z.array(sample).optional() }),
        ),
        sample.transform((value) => [{ metric: {}, value, values: undefined }]),
      ]),
    }),
  }),
]);

async function jsonOf(response: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > LARGEST_ANSWER_MB * 2 ** 20) throw new Error(`the answer is larger than ${LARGEST_ANSWER_MB} MB`);
    chunks.push(chunk);
  }
  return new Response(Buffer.concat(chunks)).json().catch(() => undefined);
}

export const redactSeries = ({ labels, samples }: Series, redact: Redact): Series => ({
  labels: Object.fromEntries(Object.entries(labels).map(([name, value]) => [name, redact(value, name)])),
  samples,
});

export function connectPrometheus(
  { url, token }: { url: string; token?: string | undefined },
  redact: Redact,
): Prometheus {
  const endpoint = new URL(url);
  const login = endpoint.username && decodeURIComponent(`${endpoint.username}:${endpoint.password}`);
  const authorization = token ? `Bearer ${token}` : login && `Basic ${Buffer.from(login).toString('base64')}`;
  Object.assign(endpoint, { username: '', password: '', pathname: endpoint.pathname.replace(/\/?$/, '/api/v1/query') });

  return async (query, signal) => {
    const response = await fetch(endpoint, {
      method: 'POST',
      headers: authorization ? { authorization } : {},
      body: new URLSearchParams({ query, timeout: SERVER_TIMEOUT }),
      redirect: 'manual',
      signal,
    }).catch((error: Error) => {
      throw new Error(error.cause ? messageOf(error.cause) : 'the request could not be made');
    });
    const { data: body } = answer.safeParse(await jsonOf(response));
    if (!body) throw new Error(`HTTP ${response.status}, and no answer of the query API`);
    if (body.status === 'error') throw new Error(redact(body.error));
    return body.data.result.map(({ metric, value, values }) =>
      redactSeries({ labels: metric, samples: values ?? (value ? [value] : []) }, redact),
    );
  };
}
