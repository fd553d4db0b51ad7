import * as z from 'zod';
import { API_ROOT } from './app.ts';
import { apiErrorBodySchema } from './errors.ts';
import { defineRoute, type Route } from './route.ts';

/** A schema as it is on the wire. */
function toJsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

function describeParameters(place: 'path' | 'query', object: z.ZodType | undefined): object[] {
  const { properties = {}, required = [] } = object ? toJsonSchema(object) : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function describeOperation(declared: Route): object {
  const { name, summary, role, params, query, body, result, status = 200, file, streams, events } = declared;
  return {
    operationId: name,
    summary,
    security: [{ token: [role] }],
    parameters: [...describeParameters('path', params), ...describeParameters('query', query)],
    requestBody: body && {
      required: !body.safeParse({}).success,
      content: { 'application/json': { schema: toJsonSchema(body) } },
    },
    responses: {
      [status]: {
        description: 'Success',
        content: {
          [file ?? (streams ? 'text/event-stream' : 'application/json')]: { schema: toJsonSchema(result) },
          ...(events && {
            'text/event-stream': { schema: toJsonSchema(events) },
            'text/plain': { schema: { type: 'string' } },
          }),
        },
      },
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}

function describeApi(routes: Route[], publicUrl: string): Record<string, unknown> {
  const paths: Record<string, object> = {};
  for (const one of routes) {
    const path = API_ROOT + one.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [one.method]: describeOperation(one) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'dod-agent', version: '1' },
    servers: [{ url: publicUrl }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        Problem: {
          description: 'A refusal (4xx), a fault (500), or an outage (503) that is worth another try',
          content: { 'application/json': { schema: toJsonSchema(apiErrorBodySchema) } },
        },
      },
    },
  };
}

/** The routes, and one more that describes them all. */
export function withOpenApiRoute(routes: Route[], publicUrl: string): Route[] {
  let document: Record<string, unknown> | undefined;
  const all: Route[] = [
    ...routes,
    defineRoute('get', '/openapi.json', {
      name: 'describeApi',
      summary: 'This API, as OpenAPI 3.1',
      role: 'viewer',
      result: z.looseObject({}),
      handle: async () => (document ??= describeApi(all, publicUrl)),
    }),
  ];
  return all;
}
