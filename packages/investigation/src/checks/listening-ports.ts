// The ports that a container's spec says it serves on.
import type { Container, ContainerLog, Probe } from '@dod/cluster';
import { findListeningPorts } from '@dod/logs';
import type { UnverifiedQuote } from '@dod/observations';
import { quoteEvidence } from './evidence-quotes.ts';

/** How common servers are told where to listen. An address to connect to is none of these. */
const LISTEN_FLAGS = [
  /(?:^|\s)-{1,2}(?:D?server\.|http[.-]|grpc[.-]|listen-)?port[= ](\d{2,5})\b/g,
  /(?:^|\s)-{1,2}[\w.-]{0,20}(?:listen|bind)[\w.-]{0,20}[= ][\d.]{0,15}:(\d{2,5})\b/g,
  /\bhttpd\b[^;&|]{0,60}? -\w{0,3}p ?(?:[\d.]{7,15}:)?(\d{2,5})\b/g,
  /\b(?:nc|ncat|netcat)(?: -\w{1,4}){0,3} -\w{0,3}l\w{0,3}(?: -\w{1,4}){0,3} (\d{2,5})\b/g,
  /(?:\bhttp\.server |-LISTEN:|\blisten[ (]|\bbind\(\(['"]{2}, ?|Server\(\(['"]{2}, ?|\b0\.0\.0\.0(?:[: ]|['"], ?))(\d{2,5})\b/g,
];
const LISTEN_VARIABLE = /^(?:(?:SERVER|HTTP|GRPC|LISTEN|APP)_)?PORT$/;

/** The ports that a container's command or environment tells it to listen on. */
export function listConfiguredListenPorts({ command, env = [] }: Container): number[] {
  const flagged = LISTEN_FLAGS.flatMap((flag) => [...(command ?? '').matchAll(flag)].map(([, port]) => port));
  const set = env.filter(({ name }) => LISTEN_VARIABLE.test(name)).map(({ value }) => value);
  return [...flagged, ...set].map(Number).filter((port) => port > 0);
}

/** A management port is often set, and not declared. An address with a host is some other program's. */
export function commandOrEnvMentionsPort({ command, env = [] }: Container, port: number): boolean {
  const bare = new RegExp(`(?<![\\d.]|[a-z]:)${port}\\b`);
  return [command, ...env.map(({ value }) => value)].some((setting) => bare.test(setting ?? ''));
}

/** A port given by number, or by the name of one of the container's ports. */
export function resolveContainerPort(port: Probe['port'], { ports }: Container): number | undefined {
  return Number(port) || ports?.find(({ name }) => name !== undefined && name === port)?.port;
}

/** Finds a port bound only to 127.0.0.1. Many programs log `localhost` whatever they bind, so that is ignored. */
export function findLoopbackListener(
  spec: Container,
  logs: ContainerLog[],
  port: number | undefined,
): { address: string; evidence: UnverifiedQuote[] } | undefined {
  const address = `127.0.0.1:${port}`;
  const reported = logs.flatMap((log) =>
    findListeningPorts(log).flatMap((one) => (one.port === port ? quoteEvidence(log, one.line) : [])),
  );
  const isReported = reported.length > 0 && reported.every(({ words }) => words.includes(address));
  const isSet = new RegExp(`(?:-p|listen|bind)[\\w-]{0,20}[= ]127\\.0\\.0\\.1:${port}\\b`).test(spec.command ?? '');
  return isReported || isSet ? { address, evidence: isReported ? reported.slice(-1) : [] } : undefined;
}
