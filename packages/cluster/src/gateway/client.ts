import { setTimeout as sleep } from 'node:timers/promises';
import { errorText, Outage, Refusal, SECOND_MS, sendRequest } from '@dod/runtime';
import pLimit from 'p-limit';
import * as z from 'zod';
import { createReadCoalescer } from '../api/coalesce-reads.ts';
import {
  GATEWAY_TOKEN_REJECTED_MESSAGE,
  gatewayRefusedMessage,
  gatewayUnreachableMessage,
  INVALID_OBJECT_NAME_MESSAGE,
} from '../messages.ts';
import { getCrdName } from '../model/custom-resource.ts';
import { isValidNamespaceName, isValidObjectName } from '../model/kinds.ts';
import { type KubectlGatewayRequest, toGatewayRequestBody } from './request.ts';

interface GatewayOutput {
  /** If the output was truncated, this holds only its complete lines. */
  text: string;
  isTruncated: boolean;
}

/** kubectl ran, and failed. The message is its own. */
export class KubectlError extends Error {
  override readonly name = 'KubectlError';
}

/** Runs one read. It rejects with a `KubectlError`, an `Outage` or a `Refusal`. */
export type KubectlGateway = (request: KubectlGatewayRequest) => Promise<GatewayOutput>;

const PER_SECOND = 10;
const ATTEMPTS = 4;
/** The gateway itself gives up on kubectl after 30 s. */
const TIMEOUT_MS = 35 * SECOND_MS;
/** The line that was cut, and the notice that says so. */
const LINES_AT_CUT = 3;

const responseSchema = z.object({
  status: z.string(),
  stdout: z.string().default(''),
  stderr: z.string().default(''),
  truncated: z.boolean().default(false),
  blocked_reason: z.string().default(''),
});

/** The gateway hands every field to kubectl unchecked, where one that starts with a dash is a flag. */
function checkNames({ kind, namespace, name, container }: KubectlGatewayRequest): void {
  const customKinds = Array.isArray(kind) ? kind.map(getCrdName) : [];
  const isValid =
    (namespace === undefined || isValidNamespaceName(namespace)) &&
    [name, container, ...customKinds].every((one) => one === undefined || isValidObjectName(one));
  if (!isValid) throw new Refusal('invalid', INVALID_OBJECT_NAME_MESSAGE);
}

function toGatewayOutput(status: number, body: unknown): GatewayOutput {
  if (status === 401) throw new Refusal('unauthenticated', GATEWAY_TOKEN_REJECTED_MESSAGE);
  const { data } = responseSchema.safeParse(body);
  if (!data) throw new Outage(`The kubectl gateway answered HTTP ${status}, without a result`);
  if (data.blocked_reason) throw new Refusal('forbidden', gatewayRefusedMessage(data.blocked_reason));
  if (data.status !== 'success')
    throw new KubectlError(data.stderr.trim().split('\n').at(-1) || 'kubectl did not finish in time');
  const text = data.truncated ? data.stdout.trimEnd().split('\n').slice(0, -LINES_AT_CUT).join('\n') : data.stdout;
  return { text, isTruncated: data.truncated };
}

/** Concurrent investigations share one of these, and so its reads and its rate. `signal` ends every read. */
export function createKubectlGatewayClient(
  { url, token }: { url: string; token: string },
  signal: AbortSignal,
): KubectlGateway {
  const share = createReadCoalescer();
  const limit = pLimit(PER_SECOND);
  const starts: number[] = [];

  async function awaitTurn(): Promise<void> {
    const now = performance.now();
    const start = starts.length < PER_SECOND ? now : Math.max(now, (starts.shift() ?? 0) + SECOND_MS);
    starts.push(start);
    if (start > now) await sleep(start - now);
  }

  async function send(body: string, attempt = 1): Promise<GatewayOutput> {
    signal.throwIfAborted();
    await awaitTurn();
    const headers = { 'content-type': 'application/json' };
    const request = { url, path: '/execute', token, headers, body, signal, timeoutMs: TIMEOUT_MS };
    const response = await sendRequest(request).catch((error: unknown) => {
      throw new Outage(gatewayUnreachableMessage(new URL(url).host, errorText(error)));
    });
    if (response.status !== 429 || attempt === ATTEMPTS) return toGatewayOutput(response.status, response.json());
    // The gateway's rate limit is shared with its other clients.
    await sleep((attempt * SECOND_MS) / 2);
    return send(body, attempt + 1);
  }

  return async (request) => {
    checkNames(request);
    const body = JSON.stringify(toGatewayRequestBody(request));
    return share(body, () => limit(() => send(body)));
  };
}
