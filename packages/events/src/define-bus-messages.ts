import type { Severity } from '@dod/alerts';
import type * as z from 'zod';

/** Each priority has its own subject and consumer, so that critical work never queues behind the rest. */
export const TASK_PRIORITIES = ['critical', 'normal'] as const;
export type TaskPriority = (typeof TASK_PRIORITIES)[number];

export function severityToPriority(severity: Severity): TaskPriority {
  return severity === 'critical' ? 'critical' : 'normal';
}

/** Stored by JetStream, and handled at least once by one replica of the service that owns it. */
export interface BusTask<T> {
  kind: 'task';
  subject: string;
  schema: z.ZodType<T>;
}

/** Delivered to every current subscriber, and not stored. */
export interface BusBroadcast<T> {
  kind: 'broadcast';
  subject: string;
  schema: z.ZodType<T>;
}

/** Answered by one replica of the service that owns it. */
export interface BusRequest<In, Out> {
  subject: string;
  owner: string;
  input: z.ZodType<In>;
  output: z.ZodType<Out>;
}

export function defineTask<T>(
  stream: 'alerts' | 'work',
  name: string,
  version: number,
  schema: z.ZodType<T>,
): BusTask<T> {
  return { kind: 'task', subject: `dod.${stream}.${name}.v${version}`, schema };
}

export function defineBroadcast<T>(name: string, version: number, schema: z.ZodType<T>): BusBroadcast<T> {
  return { kind: 'broadcast', subject: `dod.news.${name}.v${version}`, schema };
}

export function defineRequest<In, Out>(
  owner: string,
  name: string,
  version: number,
  input: z.ZodType<In>,
  output: z.ZodType<Out>,
): BusRequest<In, Out> {
  return { subject: `dod.ask.${owner}.${name}.v${version}`, owner, input, output };
}

/** A request whose owner streams progress before it replies, and stops when the caller has gone. */
export interface StreamingRequest<In, Event, Out> extends BusRequest<In, Out> {
  event: z.ZodType<Event>;
}

export function toStreamingRequest<In, Event, Out>(
  byPrincipal: BusRequest<In, Out>,
  event: z.ZodType<Event>,
): StreamingRequest<In, Event, Out> {
  return { ...byPrincipal, event };
}
