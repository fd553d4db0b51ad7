import type { CallGraphEdge } from './telemetry-types.ts';

export interface CallGraph {
  callersOf(this: void, service: string): string[];
  calleesOf(this: void, service: string): string[];
}

export function buildCallGraph(calls: CallGraphEdge[]): CallGraph {
  const callers = new Map<string, Set<string>>();
  const callees = new Map<string, Set<string>>();
  for (const [caller, callee] of calls) {
    if (caller === callee) continue;
    callers.set(callee, (callers.get(callee) ?? new Set<string>()).add(caller));
    callees.set(caller, (callees.get(caller) ?? new Set<string>()).add(callee));
  }
  return {
    callersOf: (service) => [...(callers.get(service) ?? [])],
    calleesOf: (service) => [...(callees.get(service) ?? [])],
  };
}

/** Every service that can be reached from `start`, the nearest first, each with the one from which it was reached. */
export function listReachableServices(
  start: string,
  next: (service: string) => string[],
): Map<string, string | undefined> {
  const reached = new Map<string, string | undefined>([[start, undefined]]);
  for (const service of reached.keys()) {
    for (const one of next(service)) if (!reached.has(one)) reached.set(one, service);
  }
  return reached;
}

/** A shortest path with both its ends, or undefined when there is none. */
export function findShortestCallPath(
  from: string,
  to: string,
  next: (service: string) => string[],
): string[] | undefined {
  const reached = listReachableServices(from, next);
  if (!reached.has(to)) return undefined;
  const path: string[] = [];
  for (let at: string | undefined = to; at !== undefined; at = reached.get(at)) path.unshift(at);
  return path;
}
