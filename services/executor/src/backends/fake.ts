import type { ProcedureBackendSettings } from '@dod/config';
import type { ActionBackend } from './backend.ts';
import { parseKeyValueLines } from './parse-output.ts';
import { fillJsonTemplate } from './templates.ts';

/** The back end of the `fake` strategy. It prints the values that the skill file gives, and changes nothing. */
export function createFakeBackend({ fake }: ProcedureBackendSettings): ActionBackend {
  return {
    async check() {},
    async run(call) {
      const { action, routes, variables } = call;
      if (fake.fail.includes(action) || fake.fail.includes(`${action}@${String(variables.target)}`)) {
        const error = `${action} fails in this rehearsal, as fake.fail asks`;
        return { toolName: 'fake', outcome: 'failed', exitCode: 1, output: `[ERROR] ${error}`, error };
      }
      const lines = Object.entries(routes.fake?.values ?? {}).flatMap(([name, value]) =>
        [fillJsonTemplate(value, call)].flat(2).map((item) => `${name}=${String(item)}`),
      );
      const output = [`ACTION=${action}`, ...lines].join('\n');
      return { toolName: 'fake', outcome: 'ok', exitCode: 0, output, values: parseKeyValueLines(output) };
    },
  };
}
