import type { BackendSettings } from '@dod/config';
import { addressOf, bearer, boundedFetch, headersOf, messageOf, Refusal } from '@dod/runtime';
import { type Backend, routeOf } from './backend.ts';
import { fillJson, fillText } from './fill.ts';
import { failureIn, reasonIn, valuesOfAnswer } from './values.ts';

/** Errors that come before any byte of the request has left. */
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|Connect Timeout|certificate/i;
/** A proxy gave up, and the server behind it may have gone on. */
const NO_ANSWER = [502, 504];

/** An address would resolve these away, and so reach another path than the skill file's. */
function segmentOf(value: string): string {
  if (/^\.{0,2}$/.test(value)) throw new Refusal('invalid', `"${value}" cannot be part of a path`);
  return encodeURIComponent(value);
}

/** One request, never repeated. A redirect is not followed, as it would take the credentials elsewhere. */
export function httpBackend({ http }: BackendSettings): Backend {
  function serverOf(): NonNullable<typeof http> {
    if (!http) throw new Refusal('invalid', 'This procedure has no address. Set its http.url, under procedures');
    return http;
  }
  return {
    check: async () => void serverOf(),
    async run(call) {
      const [server, route] = [serverOf(), routeOf(call, 'http')];
      const [path = '', query] = route.path.split(/\?(.*)/s);
      const url = addressOf(server.url);
      url.pathname = url.pathname.replace(/\/$/, '') + fillText(path, call, segmentOf);
      if (query) url.search += `${url.search && '&'}${fillText(query, call, encodeURIComponent)}`;
      const body = route.body === undefined ? null : JSON.stringify(fillJson(route.body, call));
      const own = fillJson(route.headers, { ...call, parameters: { ...call.parameters, ...call.secrets } }) as object;
      const type = body ? 'application/json' : undefined;
      // A kept connection that the server has just closed would make the outcome unknown.
      const all = {
        connection: 'close',
        authorization: bearer(server.token),
        'content-type': type,
        ...server.headers,
        ...own,
      };
      const headers = new Headers(headersOf({ url: server.url, headers: all }));
      const toolName = `${route.method} ${route.path}`;
      try {
        const init = { method: route.method, headers, body, redirect: 'manual', signal: call.signal } as const;
        const response = await boundedFetch(url, init);
        const output = await response.text();
        const { ok, status } = response;
        const values = valuesOfAnswer(output);
        const error = ok ? failureIn(values) : `HTTP ${status} ${reasonIn(values) ?? output}`;
        const outcome = NO_ANSWER.includes(status) ? 'unknown' : 'failed';
        return { toolName, outcome: error ? outcome : 'ok', exitCode: status, values, output, error };
      } catch (error) {
        return { toolName, outcome: NEVER_SENT.test(messageOf(error)) ? 'failed' : 'unknown', error: messageOf(error) };
      }
    },
  };
}
