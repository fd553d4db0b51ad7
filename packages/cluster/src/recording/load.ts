import { open } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { messageOf, Refusal } from '@dod/runtime';
import * as z from 'zod';
import { series } from '../prometheus.ts';

const MAX_MEGABYTES = 128;
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;

const strings = z.record(z.string(), z.coerce.string());
/** JSON output may be pasted as it is, without being made a string. */
const output = z.union([z.string(), z.looseObject({}).transform((json) => JSON.stringify(json))]);

const recording = z.object({
  capturedAt: z.iso.datetime({ offset: true }).optional(),
  /** What was asked when it was made. With no namespace, the whole cluster. */
  scope: z
    .object({ namespace: z.string().optional(), target: z.object({ kind: z.string(), name: z.string() }).optional() })
    .optional(),
  kubectl: z.record(z.string(), output),
  /** What Prometheus answered, by expression. */
  metrics: z.record(z.string(), z.array(series)).optional(),
  nodes: z.record(z.string(), z.record(z.string(), z.string())).nullish(),
  alerts: z.array(z.object({ labels: strings.default({}), annotations: strings.default({}) })).nullish(),
});
export type Recording = z.infer<typeof recording>;

async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  // A pipe has no size to ask for, so the limit is on what is read.
  for await (const chunk of (await open(path)).createReadStream({ highWaterMark: 2 ** 22 })) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BYTES) throw new RangeError();
  }
  const bytes = Buffer.concat(chunks);
  return bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes, { maxOutputLength: MAX_BYTES }) : bytes;
}

export async function loadRecording(path: string): Promise<Recording> {
  const refusal = (why: string): Refusal => new Refusal('invalid', `The recording ${path} ${why}`);
  const bytes = await readBytes(path).catch((error: unknown) => {
    throw refusal(
      error instanceof RangeError
        ? `is larger than ${MAX_MEGABYTES} MB. Record one namespace at a time.`
        : `cannot be read: ${messageOf(error)}`,
    );
  });
  const shape = 'A recording looks like {"kubectl": {"get pods -n shop": "NAME ..."}}.';
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    // The rest of the parser's message quotes the file.
    throw refusal(`is not JSON in UTF-8${/ at position \d+/.exec(messageOf(error))?.[0] ?? ''}. ${shape}`);
  }
  const parsed = recording.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw refusal(`is wrong at ${JSON.stringify(issue?.path.join('.') || 'the top')}: ${issue?.message}. ${shape}`);
}
