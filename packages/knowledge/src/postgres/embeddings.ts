import type { EmbeddingsConfig } from '@dod/config';
import { truncateText } from '@dod/observations';
import { errorMessage, Outage, sendRequest } from '@dod/runtime';
import * as z from 'zod';

const LONGEST_INPUT = 2000;
const MAX_BYTES = 64 * 2 ** 20;
const answer = z.object({ data: z.array(z.object({ index: z.int(), embedding: z.array(z.number()).min(1) })) });

/** One vector for each text, in order. Any failure is an `Outage`. */
export async function fetchEmbeddings(
  config: EmbeddingsConfig,
  texts: string[],
  signal: AbortSignal,
): Promise<number[][]> {
  const { base_url: url, api_key: token, model } = config;
  const json = { model, input: texts.map((text) => truncateText(text, LONGEST_INPUT)), encoding_format: 'float' };
  const request = { url, path: '/embeddings', token, json, signal, timeoutMs: Infinity, maxBytes: MAX_BYTES };
  const response = await sendRequest(request).catch((error: unknown) => {
    throw new Outage(`The embeddings server cannot be reached: ${errorMessage(error)}.`);
  });
  const { data } = answer.safeParse(response.json()).data ?? {};
  if (!response.ok || data?.length !== texts.length)
    throw new Outage(
      `The embeddings server answered ${response.status}, without a vector for each text. Check base_url, model and api_key.`,
    );
  return data.sort((one, other) => one.index - other.index).map(({ embedding }) => embedding);
}
