// Parses the output of scripts and tools into values with uniform names.
import { stripVTControlCharacters } from 'node:util';
import type { ActionOutputValues } from '@dod/procedures';

/** The names under which tools list hosts. */
const HOSTS = /^(?:ONLINE_)?(?:IP|IPS|IP_LIST)$/;
/** Members of a JSON answer that only wrap it. */
const ENVELOPE = /^(?:DATA|RESULT|VALUES)$/;

/** `hashCode` and `hash-code` are both `HASH_CODE`. */
function toValueName(key: string): string {
  return key
    .replace(/IPs$/, 'Ips')
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[-. ]/g, '_')
    .toUpperCase();
}

/** Hosts from all lines are merged. For any other name, the last value wins. */
function collect(pairs: [string, string | string[]][]): ActionOutputValues {
  const values: ActionOutputValues = Object.fromEntries(pairs.filter(([name]) => name !== 'IP'));
  const lists = pairs.filter(([name]) => HOSTS.test(name));
  // Only a list is split at spaces, or `IP=192.0.2.1 online` would name two hosts.
  const hosts = lists.flatMap(([name, value]) =>
    [value].flat().flatMap((text) => text.split(name.endsWith('IP') ? ',' : /[\s,"[\]]+/).map((host) => host.trim())),
  );
  return lists.length > 0 ? { ...values, IP: [...new Set(hosts.filter(Boolean))] } : values;
}

export function splitOutputLines(text: string): string[] {
  return stripVTControlCharacters(text)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
}

export const KEY_VALUE_LINE_PATTERN = /^([A-Za-z][\w.-]{0,99})=(.*)$/s;

/** Only a line that is `KEY=VALUE` counts, so `[INFO] retries=3` is a log line. */
export function parseKeyValueLines(text: string): ActionOutputValues {
  const matches = splitOutputLines(text).map((line) => KEY_VALUE_LINE_PATTERN.exec(line));
  return collect(matches.flatMap((match) => (match ? [[toValueName(match[1] ?? ''), match[2]?.trim() ?? '']] : [])));
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const stringify = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

function flattenJson(json: Record<string, unknown>): [string, string | string[]][] {
  const members = Object.entries(json).map(([key, value]) => [toValueName(key), value] as const);
  return members.flatMap(([name, value]): [string, string | string[]][] => {
    if (value === null) return [];
    if (ENVELOPE.test(name) && isObject(value)) return flattenJson(value);
    if (!Array.isArray(value)) return [[name, stringify(value)]];
    return [[name, value.map((item) => stringify(HOSTS.test(name) && isObject(item) ? (item.ip ?? item) : item))]];
  });
}

function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A tool's or a server's answer: its structured part, else its text as JSON, else as `KEY=VALUE` lines. */
export function parseResponseValues(text: string, structured?: unknown): ActionOutputValues {
  const json = structured ?? tryParseJson(text.trim());
  // FastMCP wraps a tool's plain string as {result: "..."}.
  const wrapped = isObject(json) && Object.keys(json).length === 1 ? json.result : undefined;
  if (typeof wrapped === 'string') return { RESULT: wrapped, ...parseResponseValues(wrapped) };
  return isObject(json) ? collect(flattenJson(json)) : parseKeyValueLines(text);
}

export function findErrorMessage({ ERROR, ERROR_SUMMARY, MESSAGE }: ActionOutputValues): string | undefined {
  return (ERROR || ERROR_SUMMARY || MESSAGE || undefined)?.toString();
}

/** An action can exit normally and still report `OK=false`. Returns the reason when it does. */
export function findReportedFailure(values: ActionOutputValues): string | undefined {
  const flag = ['OK', 'SUCCESS'].find((name) => /^false$/i.test(String(values[name])));
  return flag && (findErrorMessage(values) ?? `The action answered ${flag}=false`);
}
