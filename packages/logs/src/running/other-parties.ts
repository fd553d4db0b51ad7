// Tells from the addresses in an error that it is the doing of others, whatever its words.
import type { LogEntry } from '../entries.ts';
import { findRemoteAddress } from '../remote-address.ts';

const MIN_PARTIES = 4;
const MIN_DISTINCT_SHARE = 0.75;
const ADDRESS = /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?:(?::| port )(\d{4,5}))?(?![\w.])/;
/** Systems give the calling end of a connection a port from here up. */
const FIRST_EPHEMERAL_PORT = 32_768;
const ABOUT_A_CONNECTION = /connect|handshak|socket|\b(?:TLS|SSL|from)\b/i;
const ABOUT_A_SERVER = /upstream|backend|server \d|\bdial|\bconnect(?:ing|ion)? to\b/i;
const ABOUT_A_CLIENT = /\b(?:from|remote|client)|->/i;

const isScattered = (parties: (string | undefined)[]): boolean =>
  new Set(parties.filter(Boolean)).size >= Math.max(MIN_PARTIES, parties.length * MIN_DISTINCT_SHARE);

/** Each failure names another host, as those of a crawler or a sender of webhooks do. A Service's pods have only addresses. */
export const namesScatteredHosts = (occurrences: LogEntry[]): boolean =>
  isScattered(
    occurrences.map(({ lines }) => {
      const { host = '' } = findRemoteAddress(lines.map(({ text }) => text));
      return /\.[a-z]{2,}$/.test(host) && !/\.(?:svc|local)$/.test(host) ? host : undefined;
    }),
  );

/** Each is about another connection that someone made to the program: it comes from a new address, or a new calling port. */
export const namesIncomingConnections = (occurrences: LogEntry[]): boolean =>
  isScattered(
    occurrences.map(({ head: { text, subjects = [] } }) => {
      const said = [text, ...subjects].join(' ');
      const [address, port] = ADDRESS.exec(said) ?? [];
      if (!ABOUT_A_CONNECTION.test(said) || ABOUT_A_SERVER.test(said)) return undefined;
      return Number(port) >= FIRST_EPHEMERAL_PORT || ABOUT_A_CLIENT.test(said) ? address : undefined;
    }),
  );
