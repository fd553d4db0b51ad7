import type { Role } from '@dod/config';
import { findSchemaMessage, type Language, Refusal, text } from '@dod/runtime';
import type { OnCallLookup, Principal } from '@dod/teams';
import type { Request, Response } from 'express';
import * as z from 'zod';
import createChineseLocale from 'zod/v4/locales/zh-CN.js';
import type { ConsoleDependencies } from '../dependencies.ts';
import type { GetFigures } from '../figures/cache.ts';
import { refusalMessages } from '../messages.ts';
import type { IncidentFeed } from '../stream/incident-feed.ts';
import type { StreamRunEvents } from '../stream/run-events.ts';

/** What every route may use. */
export interface RouteDependencies extends Omit<ConsoleDependencies, 'lifetime' | 'adminToken' | 'ingestToken'> {
  feed: IncidentFeed;
  getFigures: GetFigures;
  duty: OnCallLookup;
  followRun: StreamRunEvents;
}

export interface RequestContext extends RouteDependencies {
  by: Principal;
  /** What `by` was authenticated with. */
  credential: string | undefined;
  request: Request;
  response: Response;
}

interface Declaration<Params, Query, Body, Result> {
  /** The OpenAPI operation id. */
  name: string;
  summary: string;
  /** The lowest role that may call it. */
  role: Role;
  /** The audit log's name for the act, under which a refusal for want of a role is stored. Default: `api.call`. */
  action?: string;
  /** The token may come as `token` in the body, and the session cookie is ignored. */
  signsIn?: boolean;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** In bytes. Default: 256 KiB. */
  maxBodyBytes?: number;
  result: z.ZodType<Result>;
  /** Default: 200. */
  status?: number;
  /** The handler writes a file of this media type itself. */
  file?: string;
  /** The handler writes server-sent events itself, and `result` describes the data of one. */
  streams?: boolean;
  /** The handler writes the response itself: the result, or on request server-sent events with this data, or text. */
  events?: z.ZodType;
  handle(
    input: { params: Params; query: Query; body: Body },
    call: RequestContext,
  ): Promise<NoInfer<Result> | undefined>;
}

export interface Route extends Omit<Declaration<unknown, unknown, unknown, unknown>, 'handle'> {
  method: 'get' | 'post' | 'delete';
  /** Under /api/v1, with parameters as `:name`. */
  path: string;
  run(call: RequestContext): Promise<unknown>;
}

/** The characters that Postgres cannot store. */
const UNSTORABLE = /[\0\p{Cs}]/u;

export function parseRequestInput<T>(where: string, schema: z.ZodType<T> | undefined, value: unknown): T {
  const { data, error } = (schema ?? z.any()).safeParse(schema && value);
  if (schema && error) {
    const describe = (issues: z.core.$ZodIssue[], language: Language): string =>
      issues
        .slice(0, 5)
        .map(
          ({ path, message }) =>
            `${z.core.toDotPath(path) || where}: ${findSchemaMessage(message)?.[language] ?? message}`,
        )
        .join('; ');
    // Zod words its own messages while it parses, so their Chinese takes a second pass.
    const inChinese = schema.safeParse(value, { error: createChineseLocale().localeError }).error ?? error;
    const issues = text(describe(error.issues, 'en'), describe(inChinese.issues, 'zh-CN'));
    throw new Refusal('invalid', refusalMessages.invalidRequest(issues));
  }
  JSON.stringify(data, (name, field: unknown) => {
    if (typeof field === 'string' && UNSTORABLE.test(field))
      throw new Refusal('invalid', refusalMessages.unstorableText(name));
    return field;
  });
  return data;
}

/** Declares a route once. Its validation, its handler's types and its part of the OpenAPI document follow from this. */
export function defineRoute<Params, Query, Body, Result>(
  method: Route['method'],
  path: string,
  declaration: Declaration<Params, Query, Body, Result>,
): Route {
  return {
    method,
    path,
    ...declaration,
    run(call) {
      const { params, query, body } = call.request;
      const filled = Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ''));
      const input = {
        params: parseRequestInput('path', declaration.params, params),
        query: parseRequestInput('query', declaration.query, filled),
        body: parseRequestInput('body', declaration.body, body ?? {}),
      };
      return declaration.handle(input, call);
    },
  };
}
