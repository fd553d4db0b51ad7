import type { ProcedureBackendSettings } from '@dod/config';
import { errorMessage, Refusal, sendRequest, text } from '@dod/runtime';
import { type ActionBackend, requireBackendRoute } from './backend.ts';
import { findErrorMessage, findReportedFailure, parseResponseValues } from './parse-output.ts';
import { fillJsonTemplate, fillTextTemplate } from './templates.ts';

/** Errors that come before any byte of the request has left. */
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|connect ETIMEDOUT|Invalid character in header|certificate/i;
/** A proxy gave up, and the server behind it may have gone on. */
const NO_ANSWER = [502, 504];

/** An address would resolve these away, and so reach another path than the skill file's. */
function encodePathSegment(value: string): string {
  if (/^\.{0,2}$/.test(value))
    throw new Refusal('invalid', text(`"${value}" cannot be part of a path`, `“${value}”不能作为路径的一部分`));
  return encodeURIComponent(value);
}

/** One request, never repeated. A redirect is not followed, as it would take the credentials elsewhere. */
export function createHttpBackend({ http }: ProcedureBackendSettings): ActionBackend {
  function requireServer(): NonNullable<typeof http> {
    if (!http)
      throw new Refusal(
        'invalid',
        text(
          'This procedure has no address. Set its http.url, under procedures',
          '此流程没有地址。请在 procedures 下设置它的 http.url',
        ),
      );
    return http;
  }
  return {
    check: async () => void requireServer(),
    async run(call) {
      const [server, route] = [requireServer(), requireBackendRoute(call, 'http')];
      const [path = '', query] = route.path.split(/\?(.*)/s);
      const url = new URL(server.url);
      url.pathname = url.pathname.replace(/\/$/, '') + fillTextTemplate(path, call, encodePathSegment);
      if (query) url.search += `${url.search && '&'}${fillTextTemplate(query, call, encodeURIComponent)}`;
      const json = route.body === undefined ? undefined : fillJsonTemplate(route.body, call);
      const own = fillJsonTemplate(route.headers, {
        ...call,
        parameters: { ...call.parameters, ...call.secrets },
      }) as object;
      // A kept connection that the server has just closed would make the outcome unknown.
      const headers = { connection: 'close', ...server.headers, ...own };
      const toolName = `${route.method} ${route.path}`;
      try {
        const request = { url, method: route.method, token: server.token, headers, json, signal: call.signal };
        const response = await sendRequest({ ...request, timeoutMs: Infinity });
        const output = response.body.toString();
        const { ok, status } = response;
        const values = parseResponseValues(output);
        const error = ok ? findReportedFailure(values) : `HTTP ${status} ${findErrorMessage(values) ?? output}`;
        const outcome = NO_ANSWER.includes(status) ? 'unknown' : 'failed';
        return { toolName, outcome: error ? outcome : 'ok', exitCode: status, values, output, error };
      } catch (error) {
        return {
          toolName,
          outcome: NEVER_SENT.test(errorMessage(error)) ? 'failed' : 'unknown',
          error: errorMessage(error),
        };
      }
    },
  };
}
