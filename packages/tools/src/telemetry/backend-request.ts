import { type HttpRequest, type HttpResponse, sendRequest } from '@dod/runtime';
import type * as z from 'zod';

/** Rejects on any status but 2xx, with the server's own words. The tool's signal is the time limit. */
export async function sendBackendRequest(request: HttpRequest & { signal: AbortSignal }): Promise<HttpResponse> {
  const response = await sendRequest({ ...request, timeoutMs: Infinity });
  if (!response.ok) throw new Error(`HTTP ${response.status} ${response.body.toString()}`.trim());
  return response;
}

export function parseBackendResponse<T>(response: HttpResponse, shape: z.ZodType<T>): T {
  const parsed = shape.safeParse(response.json());
  if (!parsed.success) throw new Error('the answer is not that of its API. Check the url');
  return parsed.data;
}
