import type { ActionResult, BackendName, BackendRoutes, TemplateVariables } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';

/** One action of one run. */
export interface BackendCall {
  action: string;
  backend: BackendName;
  routes: BackendRoutes;
  /** The run's parameters, except the secret ones. A script finds both kinds in its config file. */
  parameters: TemplateVariables;
  /** The secret parameters in plain text. They are redacted from all output. */
  secrets: Record<string, string>;
  /** The other values for `{{NAME}}`: outputs of earlier actions, and built-in variables such as `target`. */
  variables: TemplateVariables;
  /** Where a script's calls are traced, from its folder. Without one, the script is not given `--trace-file`. */
  traceFile?: string | undefined;
  timeoutMs: number;
  /** Ends the action at once, with an unknown outcome. */
  signal: AbortSignal;
}

/** A back end's output, before it is redacted and truncated. */
export interface BackendOutput extends Pick<ActionResult, 'toolName' | 'outcome'> {
  exitCode?: number | null;
  values?: ActionResult['values'];
  output?: string;
  /** Why it failed. */
  error?: string | undefined;
}

export interface ActionBackend {
  /** Checks that it can run these actions now, and otherwise rejects with the cause. It changes nothing. */
  check(routes: BackendRoutes[], signal: AbortSignal): Promise<void>;
  /** Rejects only when the action has not begun. `call.signal` includes the time-out. */
  run(call: BackendCall): Promise<BackendOutput>;
  /** Receives the result after it is redacted. */
  record?(call: BackendCall, result: ActionResult): Promise<void>;
  close?(): Promise<void>;
}

/** The back ends of one run, for one call at a time. None of the functions rejects. */
export interface BackendDispatcher {
  /** Why a back end cannot run these actions now, or undefined when it can. */
  checkAvailability(backend: BackendName, routes: BackendRoutes[], signal: AbortSignal): Promise<string | undefined>;
  run(call: BackendCall): Promise<ActionResult>;
  /** Ends the MCP session that the calls have shared. A later call opens another. */
  close(): Promise<void>;
}

export function requireBackendRoute<Name extends BackendName>(
  { action, routes }: BackendCall,
  name: Name,
): NonNullable<BackendRoutes[Name]> {
  const route = routes[name];
  if (!route)
    throw new Refusal(
      'invalid',
      text(`The skill file does not allow ${action} over ${name}`, `技能文件不允许通过 ${name} 执行 ${action}`),
    );
  return route;
}
