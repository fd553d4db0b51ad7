import type { Role } from '@dod/config';
import { Refusal } from '@dod/runtime';
import type { Duty, Principal } from '@dod/teams';
import type { Request, Response } from 'express';
import * as z from 'zod';
import type { Dependencies } from '../dependencies.ts';
import type { Figures } from '../figures/latest.ts';
import type { Feed } from '../stream/feed.ts';
import type { FollowRun } from '../stream/run-events.ts';

/** What every route may use. */
export interface Context extends Omit<Dependencies, 'lifetime' | 'adminToken' | 'ingestToken'> {
  feed: Feed;
  figures: Figures;
  duty: Duty;
  followRun: FollowRun;
}

export interface Call extends Context {
  by: Principal;
  /** What `by` was authenticated with. */
  credential: string | undefined;
  request: Request;
  response: Response;
}

interface Declaration<Params, Query, Body, Result> {
  method: 'get' | 'post' | 'delete';
  /** Under /api/v1, with parameters as `:name`. */
  path: string;
  /** The OpenAPI operation id. */
  name: string;
  summary: string;
  /** The lowest role that may call it. */
  role: Role;
  /** The token may come as `token` in the body, and a cookie counts for nothing. */
  signsIn?: boolean;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** In bytes. Default: 256 KiB. */
  largestBody?: number;
  result: z.ZodType<Result>;
  /** Default: 200. */
  status?: number;
  /** The handler writes a file of this media type itself. */
  file?: string;
  /** The handler writes server-sent events itself, and `result` describes the data of one. */
  streams?: boolean;
  /** The handler writes the response itself: the result, or on request server-sent events with this data, or text. */
  events?: z.ZodType;
}

export interface Route extends Declaration<unknown, unknown, unknown, unknown> {
  run(call: Call): Promise<unknown>;
}

/** The characters that Postgres cannot store. */
const UNSTORABLE = /[\0\p{Cs}]/u;

export function read<T>(where: string, schema: z.ZodType<T> | undefined, value: unknown): T {
  const { data, error } = (schema ?? z.any()).safeParse(schema && value);
  if (error) {
    const faults = error.issues
      .slice(0, 5)
      .map(({ path, message }) => `${z.core.toDotPath(path) || where}: ${message}`);
    throw new Refusal('invalid', `The request is not valid. ${faults.join('; ')}`);
  }
  JSON.stringify(data, (name, text: unknown) => {
    if (typeof text === 'string' && UNSTORABLE.test(text))
      throw new Refusal('invalid', `The request is not valid. ${name}: holds a NUL or half of a surrogate pair`);
    return text;
  });
  return data;
}

/** Declares a route once. Its validation, its handler's types and its part of the OpenAPI document follow from this. */
export function route<Params, Query, Body, Result>(
  declaration: Declaration<Params, Query, Body, Result>,
  handle: (input: { params: Params; query: Query; body: Body }, call: Call) => Promise<NoInfer<Result> | undefined>,
): Route {
  return {
    ...declaration,
    run(call) {
      const { params, query, body } = call.request;
      const filled = Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ''));
      return handle(
        {
          params: read('path', declaration.params, params),
          query: read('query', declaration.query, filled),
          body: read('body', declaration.body, body ?? {}),
        },
        call,
      );
    },
  };
}
