import type { Service } from '@dod/runtime';
import type { Dependencies } from './dependencies.ts';

export async function start(_dependencies: Dependencies): Promise<Service> {
  return {};
}
