import type { BackendSettings } from '@dod/config';
import { messageOf, Refusal, sendRequest } from '@dod/runtime';
import { type Backend, routeOf } from './backend.ts';
import { fillJson, fillText } from './fill.ts';
import { failureIn, reasonIn, valuesOfAnswer } from './values.ts';

/** Errors that come before any byte of the request has left. */
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|connect ETIMEDOUT|Invalid character in header|certificate/i;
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
      const url = new URL(server.url);
      url.pathname = url.pathname.replace(/\/$/, '') + fillText(path, call, segmentOf);
      if (query) url.search += `${url.search && '&'}${fillText(query, call, encodeURIComponent)}`;
      const json = route.body === undefined ? undefined : fillJson(route.body, call);
      const own = fillJson(route.headers, { ...call, parameters: { ...call.parameters, ...call.secrets } }) as object;
      // A kept connection that the server has just closed would make the outcome unknown.
      const headers = { connection: 'close', ...server.headers, ...own };
      const toolName = `${route.method} ${route.path}`;
      try {
        const request = { url, method: route.method, token: server.token, headers, json, signal: call.signal };
        const response = await sendRequest({ ...request, timeoutMs: Infinity });
        const output = response.body.toString();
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
