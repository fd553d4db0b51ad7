import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type HttpMiddleware, Refusal } from '@dod/runtime';
import { runAndAuditRefusal } from '@dod/store';
import { hasRole, type Principal } from '@dod/teams';
import express, { type Request, type RequestHandler, type Response, type Router } from 'express';
import { refusalMessages } from '../messages.ts';
import { incidentIdSchema } from '../schemas/common.ts';
import { createDemoSignInHandler } from '../sign-in/demo-link.ts';
import { readCredential, readSignInCredential } from '../sign-in/sessions.ts';
import { createSingleSignOnRouter } from '../sign-in/single-sign-on.ts';
import { createTokenSignInAuthenticator } from '../sign-in/token-sign-in.ts';
import { createAnswerLanguageHandler } from './answer-language.ts';
import type { Authenticate } from './authenticate.ts';
import { createDashboardRouter } from './dashboard-router.ts';
import { createErrorHandler, MAX_BODY_BYTES } from './errors.ts';
import type { Route, RouteDependencies } from './route.ts';

export const API_ROOT = '/api/v1';
const MCP_PATH = '/mcp';

/** The build puts the dashboard beside the bundle, where tests that run this source find it too. */
const DIST = import.meta.url.endsWith('.ts') ? '../../../../dist' : '.';
const DASHBOARD = fileURLToPath(new URL(`${DIST}/dashboard`, import.meta.url));

/** Any content type is read as JSON, since `curl -d` calls it a form. */
const createBodyReader = (limit = MAX_BODY_BYTES): ((request: Request, response: Response) => Promise<void>) =>
  promisify(express.json({ type: () => true, limit }));

const noCache: RequestHandler = (_request, response, next) => {
  response.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
  next();
};

function forbid(
  { store, redact }: RouteDependencies,
  route: Route,
  by: Principal,
  { method, path, params }: Request,
): Promise<never> {
  const named = route.path.startsWith('/incidents/:id') ? incidentIdSchema.safeParse(params.id).data : undefined;
  const incidentId = named && /^INC-\d+$/.test(named) ? named : undefined;
  const entry = {
    actor: by.name,
    action: route.action ?? 'api.call',
    incidentId,
    details: { method, path: redact(path) },
  };
  return runAndAuditRefusal(store, entry, () => {
    throw new Refusal('forbidden', refusalMessages.roleTooLow(route.role, by.name, by.role));
  });
}

function createApiRouter(routes: Route[], context: RouteDependencies, authenticate: Authenticate): Router {
  const router = express.Router();
  const checkSignIn = createTokenSignInAuthenticator(context, authenticate);
  for (const route of routes) {
    const readBody = createBodyReader(route.maxBodyBytes);
    router[route.method](route.path, async (request, response) => {
      if (route.signsIn) await readBody(request, response);
      const credential = route.signsIn ? readSignInCredential(request) : readCredential(request);
      const by = await (route.signsIn ? checkSignIn(credential, request.ip) : authenticate(credential));
      if (!hasRole(by, route.role)) await forbid(context, route, by, request);
      if (route.body && !route.signsIn) await readBody(request, response);
      const result = await route.run({ ...context, by, credential, request, response });
      if (!route.file && !route.streams && !route.events) response.status(route.status ?? 200).json(result);
    });
  }
  router.use(async (request) => {
    const { method, path } = request;
    await authenticate(readCredential(request));
    throw new Refusal('not_found', refusalMessages.noRoute(`${method} ${API_ROOT}${path}`, API_ROOT));
  });
  return router;
}

export function createConsoleApp(
  routes: Route[],
  context: RouteDependencies,
  authenticate: Authenticate,
): HttpMiddleware {
  const app = express().disable('x-powered-by').disable('etag');
  app.use(
    API_ROOT,
    noCache,
    createAnswerLanguageHandler(context.config.language),
    createApiRouter(routes, context, authenticate),
  );
  app.all(MCP_PATH, async (request, response) => {
    const credential = readCredential(request);
    const by = await authenticate(credential);
    // With no sessions, there is no stream to open and none to end.
    if (request.method !== 'POST') return void response.set('Allow', 'POST').sendStatus(405);
    await createBodyReader()(request, response);
    const { handleMcpRequest: serveMcp } = await import('../mcp/server.ts');
    await serveMcp({ ...context, by, credential, request, response });
  });
  if (context.demo) app.get('/auth/demo', createDemoSignInHandler(context, authenticate));
  app.use('/auth', noCache, createSingleSignOnRouter(context));
  app.use(createDashboardRouter(DASHBOARD));
  app.use(createErrorHandler(context.log));

  return (request, response, next) => {
    // Express is kept off the path of webhooks, which it would slow down.
    const ours =
      [API_ROOT, MCP_PATH].some((root) => request.url?.startsWith(root)) ||
      request.method === 'GET' ||
      request.method === 'HEAD';
    if (ours) app(request as Request, response as Response, next);
    else next();
  };
}
