import { stripVTControlCharacters } from 'node:util';
import { truncateMiddle, truncateText } from '@dod/observations';
import { errorMessage, raceWithAbort, SECOND_MS } from '@dod/runtime';
import * as z from 'zod';
import { BUILT_IN_TOOL_FACTORIES } from './built-in-tools.ts';
import { createObservationArchive, type ObservationArchive, type StoredObservation } from './observation-archive.ts';
import { readArchiveTool } from './read-archive.ts';
import { fitLinesIntoSummary, MAX_SUMMARY_CHARS } from './summaries/fit-lines.ts';
import type { Tool, ToolOutput } from './tool.ts';
import { isToolEnabled, type ToolContext } from './tool-context.ts';

const TIMEOUT_MS = 15 * SECOND_MS;
const LONGEST_RAW = 2 ** 20;
const LONGEST_SOURCE = 200;
const LONGEST_ERROR = 600;

/** A tool as a model is told of it. */
export interface OfferedTool extends Pick<Tool, 'name' | 'description' | 'parameters'> {
  /** `parameters` as JSON Schema. */
  inputSchema: Record<string, unknown>;
}

export interface Toolbox {
  tools: OfferedTool[];
  /** A sentence for each MCP server whose tools are missing, for a report's limitations. */
  unavailable: string[];
  archive: ObservationArchive;
  /** Never rejects: a call that is refused, fails or runs out of time gives an observation that is `failed`. */
  call(this: void, name: string, args: unknown, signal?: AbortSignal): Promise<StoredObservation>;
}

export interface ToolboxOptions extends ToolContext {
  /** Called after each call of a tool that is offered. */
  onCall?: ((tool: string, succeeded: boolean) => void) | undefined;
}

function toOfferedTool({ name, description, parameters }: Omit<OfferedTool, 'inputSchema'>): OfferedTool {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(parameters, { io: 'input', unrepresentable: 'any' });
  return { name, description, parameters, inputSchema };
}

function parse<T>(parameters: z.ZodType<T>, args: unknown): T {
  const given = args ?? {};
  const exact = parameters.safeParse(given);
  if (exact.success) return exact.data;
  // Small models write null or "" for an argument that they mean to leave out.
  const lenient = parameters.safeParse(
    Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null && value !== '')),
  );
  if (lenient.success && typeof given === 'object') return lenient.data;
  const problems = exact.error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new Error(`bad arguments. ${problems.join('; ')}`);
}

async function runInTime(tool: Tool, args: unknown, outer: AbortSignal | undefined): Promise<ToolOutput> {
  outer?.throwIfAborted();
  const { timeoutMs = TIMEOUT_MS } = tool;
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(new Error(`no answer in ${timeoutMs / SECOND_MS} s`)), timeoutMs);
  const signal = AbortSignal.any(outer ? [outer, timeout.signal] : [timeout.signal]);
  return raceWithAbort(tool.run(args, { signal }), signal).finally(() => clearTimeout(timer));
}

async function listTools(context: ToolContext): Promise<{ tools: Tool[]; unavailable: string[] }> {
  const { state, mcpServers } = context;
  const builtIn = Object.entries(BUILT_IN_TOOL_FACTORIES)
    .filter(([group]) => isToolEnabled(context, group))
    .flatMap(([, makers]) => makers.flatMap((make) => make(context) ?? []));
  const { tools = [], unavailable = [] } = (await mcpServers?.toolsFor(context)) ?? {};
  const all = [...builtIn, ...tools];
  const isFirstOfName = (tool: Tool): boolean =>
    tool.name !== readArchiveTool.name && all.find(({ name }) => name === tool.name) === tool;
  return { tools: all.filter((tool) => isFirstOfName(tool) && (!state || tool.states.includes(state))), unavailable };
}

/** A toolbox of just these tools, and the archive's. */
export function createToolboxFromTools(
  tools: Tool[],
  { redact, onCall }: Pick<ToolboxOptions, 'redact' | 'onCall'>,
  unavailable: string[] = [],
): Toolbox {
  const archive = createObservationArchive();
  const offered = [...tools, readArchiveTool].map(toOfferedTool);
  // Colours go first: one in the middle of a secret would hide it from the redactor.
  const clean = (text: string): string => redact(stripVTControlCharacters(text).replaceAll('\r\n', '\n'));

  async function observe(name: string, args: unknown, signal: AbortSignal | undefined): Promise<StoredObservation> {
    if (name === readArchiveTool.name) return readArchiveTool.read(archive, parse(readArchiveTool.parameters, args));
    const tool = tools.find((one) => one.name === name);
    if (!tool) throw new Error(`there is no such tool here. Use ${offered.map((one) => one.name).join(', ')}`);
    const output = await runInTime(tool, parse(tool.parameters, args), signal);
    const raw = truncateMiddle(clean(output.raw), LONGEST_RAW);
    const { summary, structured } = output.digest?.(raw) ?? { summary: fitLinesIntoSummary(raw.split('\n')) };
    const source = truncateText(clean(output.source).replace(/\s+/g, ' '), LONGEST_SOURCE);
    return archive.add({ source, raw, structured, summary: truncateText(summary, MAX_SUMMARY_CHARS) });
  }

  return {
    tools: offered,
    unavailable: unavailable.map((text) => truncateText(clean(text), LONGEST_ERROR)),
    archive,
    async call(name, args, signal) {
      const isOffered = offered.some((one) => one.name === name);
      const observation = await observe(name, args, signal).catch((error: unknown) => {
        const raw = truncateText(clean(`Failed: ${errorMessage(error)}`), LONGEST_ERROR);
        return archive.add({ source: `tool/${isOffered ? name : 'unknown'}`, raw, summary: raw, failed: true });
      });
      if (isOffered) onCall?.(name, !observation.failed);
      return observation;
    },
  };
}

/** The tools that are configured, chosen by the team and allowed in the state, for one investigation or question. */
export async function createToolbox(options: ToolboxOptions): Promise<Toolbox> {
  const { tools, unavailable } = await listTools(options);
  return createToolboxFromTools(tools, options, unavailable);
}
