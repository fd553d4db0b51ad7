import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import type { ApiErrorBody, Page } from '@dod/console';
import {
  combineSignalWithTimeout,
  errorMessage,
  getProxyAgent,
  LANGUAGES,
  MINUTE_MS,
  Refusal,
  SECOND_MS,
  timeoutSignal,
  toPrintableLine,
  untranslatedText,
} from '@dod/runtime';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { findLocalApiServer } from '../data-folder.ts';
import { readEnv } from '../env-variables.ts';
import { getAnswerLanguage, localizeError, setLanguageChoice, type Translated, translate } from '../language.ts';

/** Longer than the server waits for any of its services: an approved command has 45 s to run. */
const TIMEOUT_MS = 50 * SECOND_MS;
/** A stream that is idle for this long counts as disconnected. */
const IDLE_TIMEOUT_MS = 5 * MINUTE_MS;
/** A firewall that drops packets never refuses the connection. This allows for two lost packets. */
const CONNECT_TIMEOUT_MS = 4 * SECOND_MS;

/** The options of every command that talks to the API. */
export interface ApiCommandOptions {
  json?: boolean;
  dataDir?: string;
}

type Query = Record<string, string | undefined>;

interface ServerEvent {
  id: string | undefined;
  event: string | undefined;
  data: unknown;
}

export interface ApiClient {
  get<T>(path: string, query?: Query): Promise<T>;
  /** Fetches every page of a list, and returns them as one page. */
  getAllPages<T>(path: string, query?: Query): Promise<Page<T>>;
  /** `conflictHint` is the next step to suggest after a 409. */
  post<T>(path: string, body?: object, conflictHint?: string): Promise<T>;
  delete<T>(path: string): Promise<T>;
  /** Posts, and gives the server-sent events that answer. An `error` event is thrown. */
  postForEvents(path: string, body: object, signal: AbortSignal): AsyncIterable<ServerEvent>;
  getEvents(path: string, signal: AbortSignal): AsyncIterable<ServerEvent>;
}

interface Server {
  url: string;
  token: string;
  /** Abandons the requests to it. */
  signal?: AbortSignal;
}

const getNextSteps = (): Partial<Record<ApiErrorBody['code'], Translated>> => ({
  unauthenticated: translate(
    'Check DOD_TOKEN. An admin can make a new one with: dod token create NAME --role ROLE',
    '请检查 DOD_TOKEN。管理员可以新建令牌：dod token create NAME --role ROLE',
  ),
  forbidden: translate(
    'Ask someone who has the role, or set DOD_TOKEN to a token that has it.',
    '请找具有该角色的人操作，或把 DOD_TOKEN 设为具有该角色的令牌。',
  ),
  outage: translate(
    'Try again in a moment. dod doctor tests each connection.',
    '请稍后重试。dod doctor 可以测试各个连接。',
  ),
});

function parseUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new Error(
      translate(
        'DOD_URL must be an http or https address with no password, such as http://127.0.0.1:8080.',
        'DOD_URL 必须是不含密码的 http 或 https 地址，例如 http://127.0.0.1:8080。',
      ),
    );
  return url.origin + url.pathname.replace(/\/(?:api\/v1\/?)?$/, '');
}

/** The local admin token goes only to the address that the local server recorded. */
function findServer({ dataDir }: ApiCommandOptions): Server {
  const given = readEnv('DOD_URL');
  const url = given && parseUrl(given);
  const token = readEnv('DOD_TOKEN');
  if (token && /[^ -~]/.test(token))
    throw new Error(
      translate(
        'DOD_TOKEN holds characters that no token has. Copy it again.',
        'DOD_TOKEN 含有令牌中不会出现的字符。请重新复制。',
      ),
    );
  if (url && token) return { url, token };

  const local = findLocalApiServer(dataDir);
  if (url && url.replace('//localhost:', '//127.0.0.1:') !== local?.url)
    throw new Error(
      translate(
        `${url} is not the local dod up, so it needs a token. Set DOD_TOKEN.`,
        `${url} 不是本机的 dod up，因此需要令牌。请设置 DOD_TOKEN。`,
      ),
    );
  if (!local)
    throw new Error(
      translate(
        'dod up is not running here. Start it, give its --data-dir, or set DOD_URL and DOD_TOKEN.',
        '本机没有运行 dod up。请启动它、给出它的 --data-dir，或设置 DOD_URL 和 DOD_TOKEN。',
      ),
    );
  return { url: local.url, token: token || local.token };
}

function adoptServerLanguage({ headers }: IncomingMessage): void {
  const configured = LANGUAGES.find((language) => language === headers['content-language']);
  if (configured && getAnswerLanguage() === 'configured') setLanguageChoice({ configured });
}

/** Uses `node:http`, because loading `fetch` takes longer than all the rest of a command. */
async function sendRequest(
  server: Server,
  method: string,
  path: string,
  body: object | undefined,
  signal: AbortSignal,
  accept = 'application/json',
): Promise<IncomingMessage> {
  const { request } = await (server.url.startsWith('https:') ? import('node:https') : import('node:http'));
  const headers = {
    Authorization: `Bearer ${server.token}`,
    'Content-Type': 'application/json',
    Accept: accept,
    'Dod-Language': getAnswerLanguage(),
    // Firewalls in front of an ingress commonly refuse a request that has none.
    'User-Agent': 'dod-agent',
  };
  const agent = await getProxyAgent(new URL(server.url));
  return new Promise<IncomingMessage>((resolve, reject) => {
    const sent = request(
      `${server.url}/api/v1${path}`,
      { method, headers, signal, agent, timeout: IDLE_TIMEOUT_MS },
      resolve,
    );
    sent.on('response', adoptServerLanguage);
    sent
      .on('error', reject)
      .on('timeout', () => sent.destroy(new Error(translate('it has gone silent', '对方不再响应'))));
    sent.on('socket', (socket) => {
      const giveUp = (): unknown =>
        socket.connecting &&
        sent.destroy(new Error(translate('nothing answers at that address', '该地址没有任何响应')));
      setTimeout(giveUp, CONNECT_TIMEOUT_MS).unref();
    });
    sent.end(body && JSON.stringify(body));
  }).catch((error: Error) => {
    const caveat =
      signal.aborted && method !== 'GET' ? translate(' The request may still take effect.', '该请求仍可能生效。') : '';
    throw new Error(
      translate(
        `dod-agent cannot be reached at ${server.url} (${errorMessage(error.cause ?? error)}).${caveat} Start it with dod up, or check DOD_URL.`,
        `无法连接 ${server.url} 上的 dod-agent（${localizeError(error.cause ?? error)}）。${caveat}请用 dod up 启动，或检查 DOD_URL。`,
      ),
    );
  });
}

const readJson = (response: IncomingMessage): Promise<unknown> => json(response).catch(() => undefined);

function toApiError(server: Server, { statusCode }: IncomingMessage, answer: unknown, conflictHint?: string): Error {
  const { error, code } = Object(answer) as Partial<ApiErrorBody>;
  if (typeof error !== 'string' || !code)
    return new Error(
      translate(
        `${server.url} answered ${statusCode}, and not as dod-agent's API does. Check DOD_URL.`,
        `${server.url} 返回了 ${statusCode}，但不是 dod-agent API 的应答。请检查 DOD_URL。`,
      ),
    );
  const nextStep = code === 'conflict' ? conflictHint : getNextSteps()[code];
  const message = [toPrintableLine(error), nextStep].filter(Boolean).join('\n');
  return code === 'outage' || code === 'fault' ? new Error(message) : new Refusal(code, untranslatedText(message));
}

async function requestJson<T>(
  server: Server,
  method: string,
  path: string,
  body?: object,
  conflictHint?: string,
): Promise<T> {
  const signal = server.signal ? combineSignalWithTimeout(server.signal, TIMEOUT_MS) : timeoutSignal(TIMEOUT_MS);
  const response = await sendRequest(server, method, path, body, signal);
  const answer = await readJson(response);
  if (Number(response.statusCode) < 300 && answer) return answer as T;
  throw toApiError(server, response, answer, conflictHint);
}

async function* requestEvents(
  server: Server,
  path: string,
  body: object | undefined,
  signal: AbortSignal,
): AsyncIterable<ServerEvent> {
  const response = await sendRequest(server, body ? 'POST' : 'GET', path, body, signal, 'text/event-stream');
  if (!response.headers['content-type']?.startsWith('text/event-stream'))
    throw toApiError(server, response, await readJson(response));
  const events: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  let problem: unknown;
  try {
    for await (const text of response.setEncoding('utf8')) {
      parser.feed(text as string);
      for (const { id, event, data } of events.splice(0)) {
        if (event === 'error') problem = JSON.parse(data);
        else yield { id, event, data: JSON.parse(data) };
      }
    }
  } catch (error) {
    throw new Error(
      translate(
        `The connection to ${server.url} broke (${errorMessage(error)}). Try again.`,
        `与 ${server.url} 的连接中断（${localizeError(error)}）。请重试。`,
      ),
    );
  }
  if (problem) throw toApiError(server, response, problem);
}

export function createApiClient(options: ApiCommandOptions, signal?: AbortSignal): ApiClient {
  const server = { ...findServer(options), signal };
  function get<T>(path: string, query: Query = {}): Promise<T> {
    const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
    return requestJson(server, 'GET', `${path}?${new URLSearchParams(given).toString()}`);
  }
  return {
    get,
    async getAllPages<T>(path: string, query?: Query) {
      const items: T[] = [];
      let after: string | undefined;
      do {
        const page = await get<Page<T>>(path, { ...query, limit: '500', after });
        items.push(...page.items);
        after = page.next ?? undefined;
      } while (after);
      return { items, total: items.length, next: null };
    },
    post: (path, body = {}, conflictHint) => requestJson(server, 'POST', path, body, conflictHint),
    delete: (path) => requestJson(server, 'DELETE', path),
    postForEvents: (path, body, signal) => requestEvents(server, path, body, signal),
    getEvents: (path, signal) => requestEvents(server, path, undefined, signal),
  };
}

/** A template tag that URL-encodes each value, so that it stays one path segment. */
export function apiPath(parts: TemplateStringsArray, ...values: string[]): string {
  if (values.some((value) => /^\.{0,2}$/.test(value))) throw new Error(translate('The id is missing.', '缺少编号。'));
  return String.raw(parts, ...values.map(encodeURIComponent));
}
