import { open } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { errorMessage, Refusal } from '@dod/runtime';
import * as z from 'zod';
import {
  recordingInvalidMessage,
  recordingNotJsonMessage,
  recordingTooLargeMessage,
  recordingUnreadableMessage,
} from '../messages.ts';

const MAX_MEGABYTES = 128;
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;

const strings = z.record(z.string(), z.coerce.string());
/** JSON output may be pasted as it is, without being made a string. */
const output = z.union([z.string(), z.looseObject({}).transform((json) => JSON.stringify(json))]);

const optionalText = z
  .string()
  .nullish()
  .transform((value) => value ?? undefined)
  .optional();
const alert = z.object({
  labels: strings.default({}),
  annotations: strings.default({}),
  expression: optionalText,
  generatorURL: optionalText,
  startsAt: optionalText,
});
/** A recording holds at least one of these. */
const CONTENT_KEYS = ['kubectl', 'metrics', 'rules', 'series', 'traces', 'logs'];

/** The keys that hold metrics and traces are kept as they are, for the code that reads them. */
const recording = z
  .looseObject({
    capturedAt: z.iso.datetime({ offset: true }).optional(),
    /** What was being diagnosed. Without a namespace, it was the whole cluster. */
    scope: z
      .object({
        namespace: z.string().optional(),
        target: z.object({ kind: z.string(), name: z.string(), isSelector: z.boolean().optional() }).optional(),
      })
      .optional(),
    /** Absent when no cluster was read. */
    kubectl: z.record(z.string(), output).optional(),
    /** What Loki or Elasticsearch answered, or why it did not. */
    storedLogs: z
      .record(
        z.string(),
        z.union([
          z.object({ lines: z.array(z.string()), times: z.array(z.number()), isCut: z.boolean() }),
          z.object({ error: z.string() }),
        ]),
      )
      .optional(),
    nodes: z.record(z.string(), z.record(z.string(), z.string())).nullish(),
    alerts: z.array(alert).nullish(),
  })
  .refine((given) => CONTENT_KEYS.some((key) => given[key]), {
    path: ['kubectl'],
    error: 'expected the output of kubectl, or metrics or traces',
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
  const bytes = await readBytes(path).catch((error: unknown) => {
    if (error instanceof RangeError) throw new Refusal('invalid', recordingTooLargeMessage(path, MAX_MEGABYTES));
    throw new Refusal('invalid', recordingUnreadableMessage(path, errorMessage(error)));
  });
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    // The rest of the parser's message quotes the file.
    throw new Refusal('invalid', recordingNotJsonMessage(path, / at position (\d+)/.exec(errorMessage(error))?.[1]));
  }
  const parsed = recording.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Refusal('invalid', recordingInvalidMessage(path, issue?.path.join('.') ?? '', issue?.message ?? ''));
}
