import { estimateTokens, type Message, type Model, type ToolSpec } from '@dod/models';
import { roomFor, type Sitting } from './ask.ts';
import { CALLS_AT_ONCE, type Call, type Caller } from './calls.ts';
import { fit, type Section, sectionOf } from './fit.ts';
import * as words from './words/to-model.ts';

/** The loop stops after this many turns in a row that only repeat earlier calls. */
export const MOST_IDLE = 2;

interface Errand extends Sitting {
  model: Model;
  caller: Caller;
  purpose: string;
  system: string;
  /** The question, and what is known. */
  sections: Section[];
  /** Turns with tools. If they run out, one more is given, with none, for the answer. */
  maxTurns: number;
  onToken?: ((text: string) => void) | undefined;
}

interface Answered {
  /** Unchecked: see `groundQuote`. */
  text: string;
  /** It was made to answer before it was done. */
  cutShort: boolean;
}

/** As many tools as leave half of the room for what they give. The built-in ones come first. */
function toolsThatFit({ model, caller, system }: Errand): ToolSpec[] {
  const half = model.roomAfter({ system, messages: [] }) / 2;
  const archiveFirst = [...caller.tools.slice(-1), ...caller.tools.slice(0, -1)];
  return archiveFirst.reduce<ToolSpec[]>(
    (tools, tool) =>
      model.roomAfter({ system, messages: [], tools: [...tools, tool] }) >= half ? [...tools, tool] : tools,
    [],
  );
}

export const resultOf = ({ label, observation, repeated }: Call): Section =>
  repeated
    ? { heading: label, text: words.repeated(observation.id) }
    : { ...sectionOf(observation), heading: `${sectionOf(observation).heading}, from ${label}` };

interface Turn {
  message: Message;
  results: { toolCallId: string; call: Call | undefined }[];
}

/** The latest turn stays a turn, as providers need it. Earlier ones become sections, which can be cut. */
function messagesOf(errand: Errand, tools: ToolSpec[], earlier: Call[], latest: Turn | undefined): Message[] {
  const { model, session, system } = errand;
  const sections = [...errand.sections, ...earlier.map(resultOf)];
  const room = roomFor(model, session, { system, tools, messages: latest ? [latest.message] : [] });
  if (!latest) return [{ role: 'user', content: fit(sections, room) }];
  const replies = latest.results.map(({ toolCallId, call }) => ({
    role: 'tool' as const,
    toolCallId,
    content: call ? fit([resultOf(call)], room / 2 / Math.min(CALLS_AT_ONCE, latest.results.length)) : words.TOO_MANY,
  }));
  const left = replies.reduce((rest, { content }) => rest - estimateTokens(content) - 10, room);
  return [{ role: 'user', content: fit(sections, left) }, latest.message, ...replies];
}

/** Lets a model call tools until it answers, runs out of turns or goes in circles. Rejects with a `ModelError`. */
export async function runSubAgent(errand: Errand): Promise<Answered> {
  const { model, caller, system, session, signal, purpose, onToken } = errand;
  const request = { system, session, signal, purpose, onToken };
  const tools = toolsThatFit(errand);
  const calls: Call[] = [];
  let earlier: Call[] = [];
  let latest: Turn | undefined;

  for (let turn = 0, idle = 0; turn < errand.maxTurns && idle < MOST_IDLE; turn++) {
    const messages = messagesOf(errand, tools, earlier, latest);
    const { text, toolCalls, message } = await model.complete({ ...request, tools, messages });
    if (toolCalls.length === 0) return { text, cutShort: false };
    if (text) onToken?.('\n\n');
    const results = await Promise.all(
      toolCalls.map(async (one, index) => ({
        toolCallId: one.id,
        call: index < CALLS_AT_ONCE ? await caller.call(one, signal) : undefined,
      })),
    );
    const made = results.flatMap(({ call }) => call ?? []);
    idle = made.every(({ repeated }) => repeated) ? idle + 1 : 0;
    earlier = [...calls];
    calls.push(...made.filter(({ repeated }) => !repeated));
    latest = { message, results };
    // A turn that is too long to send back is told by its results alone.
    if (roomFor(model, session, { system, tools, messages: [message] }) < 1000)
      [earlier, latest] = [[...calls], undefined];
  }

  const ending = { ...errand, sections: [...errand.sections, words.ANSWER_NOW] };
  const { text } = await model.complete({ ...request, messages: messagesOf(ending, [], calls, undefined) });
  return { text, cutShort: true };
}
