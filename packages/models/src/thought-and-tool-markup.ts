// Handles the reasoning and tool-call markup that a server without a parser leaves in a model's text.
import * as z from 'zod';
import { extractJsonValues, parseToolArguments } from './lenient-json.ts';
import type { ToolCall, ToolSpec } from './types.ts';

const THINK = '<think>';
export const THINK_END_TAG = '</think>';
const CALL = '<tool_call>';

/** Some templates put the opening tag in the prompt, so that only the closing one is seen. */
export function stripThoughts(content: string): string {
  const end = content.lastIndexOf(THINK_END_TAG);
  const rest = (end < 0 ? content : content.slice(end + THINK_END_TAG.length)).trim();
  return rest.startsWith(THINK) ? '' : rest;
}

const writtenCall = z.object({
  name: z.string(),
  arguments: z.unknown().optional(),
  parameters: z.unknown().optional(),
});

function parseCalls(text: string): Omit<ToolCall, 'id'>[] {
  return extractJsonValues(text)
    .flat()
    .flatMap((value) => writtenCall.safeParse(value).data ?? [])
    .map((call) => ({ name: call.name, args: parseToolArguments(call.arguments ?? call.parameters) }));
}

/** Calls between tags, or an answer that opens with the JSON of a call. JSON that is quoted in prose is not a call. */
export function extractToolCallsFromText(
  text: string,
  tools: ToolSpec[],
): { text: string; calls: Omit<ToolCall, 'id'>[] } {
  if (tools.length === 0) return { text, calls: [] };
  const [before = '', ...tagged] = text.split(CALL);
  if (tagged.length > 0) return { text: before.trim(), calls: tagged.flatMap(parseCalls) };
  const bare = /^(?:```\w*\s*)?[[{]/.test(text) ? parseCalls(text) : [];
  const calls = bare.filter((call) => tools.some(({ name }) => name === call.name));
  return { text: calls.length > 0 ? '' : text, calls };
}

/** How much of the text's end could be the start of the tag. */
function partialTag(text: string, tag: string): number {
  const start = text.lastIndexOf('<');
  return start >= 0 && tag.startsWith(text.slice(start)) ? text.length - start : 0;
}

/** Forwards streamed text without reasoning and tool calls. Text that might be either is held back. */
export function createMarkupFilter(emit: (text: string) => void, startsInThought: boolean): (piece: string) => void {
  let state: 'start' | 'thought' | 'text' | 'held' = startsInThought ? 'thought' : 'start';
  let pending = '';
  return (piece) => {
    if (state === 'held') return;
    pending += piece;
    if (state === 'start' && pending.trimStart().startsWith(THINK)) state = 'thought';
    if (state === 'thought') {
      const end = pending.indexOf(THINK_END_TAG);
      pending = end < 0 ? pending.slice(-THINK_END_TAG.length) : pending.slice(end + THINK_END_TAG.length);
      if (end < 0) return;
      state = 'start';
    }
    if (state === 'start') {
      pending = pending.trimStart();
      if (THINK.startsWith(pending) || '```json'.startsWith(pending)) return;
      state = /^(?:\{|```json)/.test(pending) ? 'held' : 'text';
      if (state === 'held') return;
    }
    const [text = '', ...marked] = pending.split(/<tool_call>|<\/think>/);
    if (marked.length > 0) state = 'held';
    const sure = text
      .slice(0, text.length - Math.max(partialTag(text, CALL), partialTag(text, THINK_END_TAG)))
      .trimEnd();
    pending = text.slice(sure.length);
    if (sure) emit(sure);
  };
}
