// Finds the host and port that an error message is about.
import { isIP } from 'node:net';

export interface RemoteAddress {
  /** A name where the message gives one, or else an IP address. */
  host?: string;
  port?: number;
  /** The path of the URL that was asked for. */
  path?: string;
}

const HOST = String.raw`(?<host>[a-z0-9][\w.-]{0,252}|\[[0-9a-f:]{2,45}\])`;
const PORT = String.raw`(?<port>\d{1,5})\b`;

/** The most reliable pattern comes first. */
const ADDRESS_PATTERNS = [
  `\\blookup ${HOST}(?: on |: )`,
  `(?:UnknownHostException:|ENOTFOUND|EAI_AGAIN) (?!failed to )${HOST}(?::${PORT})?`,
  `(?:bad address|resolve(?: host(?: name)?| address)?:?|can't find|translate host name|server host|not found in upstream|resolution failed for(?: target)?) ['"]?(?:dns:/*)?${HOST}(?::${PORT})?`,
  `(?:(?:instances|servers) available for(?: service:)?|for client:|instance for(?: the service)?) ${HOST}`,
  `upstream: "\\w+://${HOST}(?::${PORT})?(?<path>/[^\\s"?]{0,200})?`,
  `\\b[a-z]{2,12}://(?:[^\\s/@]{1,200}@)?${HOST}(?::${PORT})?(?<path>/[^\\s"'?\\],;)]{0,200})?`,
  `\\bhost=['"]?${HOST}['"]?,? port=${PORT}`,
  `server (?:at|on) ['"]${HOST}(?::${PORT})?['"](?: \\([^)]{1,45}\\))?(?:, port (?<late>\\d{1,5}))?`,
  `\\bto ${HOST}(?: \\([^)]{1,45}\\))? port ${PORT}`,
  `remote host \\(${HOST}\\)`,
  `(?<![\\w.-])${HOST} \\([\\d.]{7,15}:${PORT}\\)`,
  `(?<![\\w./-])${HOST}/(?:[\\d.]{7,15}|<unresolved>):${PORT}`,
  `->${HOST}:${PORT}`,
  `(?:\\b(?:tcp[46]?|to|at|on|for|from|reach|connect(?:ing)?|dial(?:ing)?|upstream|address|host|server|E[A-Z]{6,12}|ipv4):? ?|[(=/：]|[\\u4e00-\\u9fff] ?)(?<![\\w.-])['"]?${HOST}:${PORT}`,
  `(?<![\\w.:/-])${HOST}:${PORT}`,
].map((form) => new RegExp(form, 'gi'));

/** A place in source code, a time of day, or a labelled number. */
const NOT_A_HOST =
  /\.(?:go|java|py|[cm]?js|ts|cs|rb|rs|cc?|cpp|php|kt)$|^[\d.]+$|^\d{4}-\d\d-\d\dT|^(?:errno|code|status|line|port|error)$/i;
/** Addresses of something else: an inbound request, the client's own end, or a page of advice. */
const UNRELATED_ADDRESSES =
  /, (?:client|referrer|host): [^\s,]+|[\d.]{7,15}:\d+(?=->)|\(Background on this error at: \S+|\bsee https?:\S+/gi;

function findAddresses(text: string): RemoteAddress[] {
  const relevant = text.replace(UNRELATED_ADDRESSES, '');
  return ADDRESS_PATTERNS.flatMap((form) =>
    [...relevant.matchAll(form)].flatMap(({ groups = {} }) => {
      const { host: written = '', path } = groups;
      const port = groups.port ?? groups.late;
      const host = written.replace(/^\[|[\].]$/g, '').toLowerCase();
      if (!isIP(host) && NOT_A_HOST.test(host)) return [];
      return [{ host, ...(port && { port: Number(port) }), ...(path && { path }) }];
    }),
  );
}

/** The peer that the lines of one entry name. A failed lookup also names the resolver, which is not the peer. */
export function findRemoteAddress(texts: string[]): RemoteAddress {
  const peers = texts.flatMap(findAddresses).filter(({ port }) => port !== 53);
  const peer = peers.find(({ host = '' }) => !isIP(host)) ?? peers[0];
  const same = peers.filter(({ host }) => host === peer?.host);
  const port = peer?.port ?? [...same, ...peers].find((one) => one.port)?.port;
  const path = same.find((one) => one.path)?.path;
  return { ...peer, ...(port && { port }), ...(path && { path }) };
}

/** The port that a program could not bind. */
export function findBindPort(texts: string[]): RemoteAddress {
  const port = texts
    .map((text) => /(?:\bport |[\d\]: ]:|', |端口 ?)(\d{2,5})\b(?![:.]\d)/i.exec(text)?.[1])
    .find(Boolean);
  return port ? { port: Number(port) } : {};
}
