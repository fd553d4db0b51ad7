import type { Severity } from '@dod/alerts';
import type * as z from 'zod';

/** Each lane has its own subject and consumer, so that critical work never queues behind the rest. */
export const LANES = ['critical', 'normal'] as const;
export type Lane = (typeof LANES)[number];

export function laneOf(severity: Severity): Lane {
  return severity === 'critical' ? 'critical' : 'normal';
}

/** Stored by JetStream, and handled at least once by one copy of the service that owns it. */
export interface Task<T> {
  kind: 'task';
  subject: string;
  schema: z.ZodType<T>;
}

/** Heard by everyone who is listening at the time, and not stored. */
export interface Broadcast<T> {
  kind: 'broadcast';
  subject: string;
  schema: z.ZodType<T>;
}

/** Answered by one copy of the service that owns it. */
export interface Question<In, Out> {
  subject: string;
  owner: string;
  input: z.ZodType<In>;
  output: z.ZodType<Out>;
}

export function task<T>(stream: 'alerts' | 'work', name: string, version: number, schema: z.ZodType<T>): Task<T> {
  return { kind: 'task', subject: `dod.${stream}.${name}.v${version}`, schema };
}

export function broadcast<T>(name: string, version: number, schema: z.ZodType<T>): Broadcast<T> {
  return { kind: 'broadcast', subject: `dod.news.${name}.v${version}`, schema };
}

export function question<In, Out>(
  owner: string,
  name: string,
  version: number,
  input: z.ZodType<In>,
  output: z.ZodType<Out>,
): Question<In, Out> {
  return { subject: `dod.ask.${owner}.${name}.v${version}`, owner, input, output };
}

/** A question whose owner tells of its progress before it answers, and stops when nobody waits any more. */
export interface Streamed<In, Event, Out> extends Question<In, Out> {
  event: z.ZodType<Event>;
}

export function streamed<In, Event, Out>(asked: Question<In, Out>, event: z.ZodType<Event>): Streamed<In, Event, Out> {
  return { ...asked, event };
}
