import type { Service } from '@dod/runtime';
import { createAcceptor, type Dependencies } from './accept.ts';
import { SOURCES } from './sources/index.ts';
import { createWebhooks } from './webhooks.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const routes = new Map(SOURCES.map((source) => [`/webhook/${source.name}`, source]));
  return { http: createWebhooks(dependencies, routes, createAcceptor(dependencies)) };
}
