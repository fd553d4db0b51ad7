import { messageOf } from '@dod/runtime';

const LARGEST_ANSWER_MB = 8;
export const LARGEST_ANSWER_BYTES = LARGEST_ANSWER_MB * 2 ** 20;

/** `fetch`, with a body that fails once it is too large, and errors that name their cause and not the address. */
export async function boundedFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: Error) => {
    init?.signal?.throwIfAborted();
    throw new Error(error.cause ? messageOf(error.cause) : 'the request could not be made');
  });
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST_ANSWER_BYTES) throw new Error(`the answer is larger than ${LARGEST_ANSWER_MB} MB`);
      stream.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(limit), response) : response;
}
