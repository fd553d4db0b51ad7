import type { Service } from '@dod/runtime';

export async function start(_dependencies: object): Promise<Service> {
  return {};
}
