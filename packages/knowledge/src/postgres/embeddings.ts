import type { EmbeddingsConfig } from '@dod/config';
import { startOf } from '@dod/observations';
import { messageOf, Outage } from '@dod/runtime';
import * as z from 'zod';

const LONGEST_INPUT = 2000;
const answer = z.object({ data: z.array(z.object({ index: z.int(), embedding: z.array(z.number()).min(1) })) });

/** One vector for each text, in order. Any failure is an `Outage`. */
export async function embed(config: EmbeddingsConfig, texts: string[], signal: AbortSignal): Promise<number[][]> {
  const { base_url: base, api_key: key, model } = config;
  const response = await fetch(`${base.replace(/\/+$/, '')}/embeddings`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model, input: texts.map((text) => startOf(text, LONGEST_INPUT)), encoding_format: 'float' }),
    redirect: 'error',
    signal,
  }).catch((error: Error) => {
    throw new Outage(`The embeddings server cannot be reached: ${messageOf(error.cause ?? error)}.`);
  });
  const { data } = answer.safeParse(await response.json().catch(() => undefined)).data ?? {};
  if (!response.ok || data?.length !== texts.length)
    throw new Outage(
      `The embeddings server answered ${response.status}, without a vector for each text. Check base_url, model and api_key.`,
    );
  return data.sort((one, other) => one.index - other.index).map(({ embedding }) => embedding);
}
