// How a skill file routes an action to a back end, and the result that back ends return. Strings may hold `{{NAME}}`.
import * as z from 'zod';

export const BACKEND_NAMES = ['script', 'mcp', 'http', 'redis', 'fake'] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

const identifier = z.string().regex(/^[A-Za-z][\w-]*$/, 'expected letters, digits, _ or -');
const scalar = z.union([z.string(), z.number(), z.boolean()]);

/** One key for each back end that can run an action. A skill file's action holds these among its own keys. */
export const backendRouteFields = {
  script: z
    .strictObject({
      /** `ip: "{{target}}"` is `--ip X` for bash and `-Ip X` for PowerShell. True is the bare flag, and false is none. */
      flags: z.record(identifier, scalar).default({}),
      /** Where PowerShell's name for a flag is not its name in PascalCase. */
      powershell_names: z.record(identifier, identifier).default({}),
    })
    .optional(),
  mcp: z.strictObject({ tool: z.string().min(1), input: z.record(z.string(), z.json()).default({}) }).optional(),
  http: z
    .strictObject({
      method: z
        .string()
        .toUpperCase()
        .pipe(z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']))
        .default('GET'),
      /** The host comes from the configuration, so that neither a skill file nor an alert can choose it. */
      path: z.string().startsWith('/', "expected a path that begins with /. The host is the procedure's http.url"),
      /** The only place that may name a secret parameter. */
      headers: z.record(z.string(), z.string()).default({}),
      body: z.json().optional(),
    })
    .optional(),
  redis: z
    .strictObject({
      clear_prefix: z.string().regex(/[^*]$/, 'expected the start of the keys, such as cart:, with no * after it'),
    })
    .optional(),
  fake: z.strictObject({ values: z.record(z.string(), z.union([scalar, z.array(scalar)])).default({}) }).optional(),
};
export type BackendRoutes = z.infer<z.ZodObject<typeof backendRouteFields>>;

/** What an action reported, under names such as `HASH_CODE`. `IP` is always a list. */
export type ActionOutputValues = Record<string, string | string[]>;

/** All of its text is redacted and bounded. */
export interface ActionResult {
  action: string;
  backend: BackendName;
  /** The script, the MCP tool, or the method and path. */
  toolName: string;
  /** `unknown`: it began and gave no answer, as after a time-out or a lost connection, so it may have taken effect. */
  outcome: 'ok' | 'failed' | 'unknown';
  timedOut: boolean;
  /** A script's exit code, or an HTTP status. */
  exitCode: number | null;
  values: ActionOutputValues;
  rawOutput: string;
  /** Empty when the outcome is `ok`. */
  errorSummary: string;
  /** The text inside `PENDING_AGENT_CONFIRMATION(...)`. When it is set, a person must confirm, whatever the outcome. */
  pendingConfirmation: string | null;
}
