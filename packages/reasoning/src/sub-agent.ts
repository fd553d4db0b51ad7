import { estimateTokens, type Message, type Model, type ToolSpec } from '@dod/models';
import { type CallContext, countFreeTokens } from './ask-model.ts';
import { fitSections, observationToSection, type PromptSection } from './prompt-sections.ts';
import * as promptText from './prompt-text.ts';
import { type CompletedCall, MAX_PARALLEL_CALLS, type ToolCaller } from './tool-caller.ts';

/** The loop stops after this many turns in a row that only repeat earlier calls. */
export const MAX_IDLE_TURNS = 2;

interface SubAgentTask extends CallContext {
  model: Model;
  caller: ToolCaller;
  purpose: string;
  system: string;
  /** The question, and what is known. */
  sections: PromptSection[];
  /** Turns with tools. If they run out, one more is given, with none, for the answer. */
  maxTurns: number;
  onToken?: ((text: string) => void) | undefined;
}

interface SubAgentResult {
  /** Unchecked: see `verifyQuote`. */
  text: string;
  /** It was made to answer before it was done. */
  cutShort: boolean;
}

/** As many tools as leave half of the room for what they give. The built-in ones come first. */
function toolsThatFit({ model, caller, system }: SubAgentTask): ToolSpec[] {
  const half = model.roomAfter({ system, messages: [] }) / 2;
  const archiveFirst = [...caller.tools.slice(-1), ...caller.tools.slice(0, -1)];
  return archiveFirst.reduce<ToolSpec[]>(
    (tools, tool) =>
      model.roomAfter({ system, messages: [], tools: [...tools, tool] }) >= half ? [...tools, tool] : tools,
    [],
  );
}

export const callToSection = ({ label, observation, repeated }: CompletedCall): PromptSection =>
  repeated
    ? { heading: label, text: promptText.repeatedCallNote(observation.id) }
    : { ...observationToSection(observation), heading: `${observationToSection(observation).heading}, from ${label}` };

interface Turn {
  message: Message;
  results: { toolCallId: string; call: CompletedCall | undefined }[];
}

/** The latest turn stays a turn, as providers need it. Earlier ones become sections, which can be cut. */
function buildMessages(
  task: SubAgentTask,
  tools: ToolSpec[],
  earlier: CompletedCall[],
  latest: Turn | undefined,
): Message[] {
  const { model, session, system } = task;
  const sections = [...task.sections, ...earlier.map(callToSection)];
  const room = countFreeTokens(model, session, { system, tools, messages: latest ? [latest.message] : [] });
  if (!latest) return [{ role: 'user', content: fitSections(sections, room) }];
  const replies = latest.results.map(({ toolCallId, call }) => ({
    role: 'tool' as const,
    toolCallId,
    content: call
      ? fitSections([callToSection(call)], room / 2 / Math.min(MAX_PARALLEL_CALLS, latest.results.length))
      : promptText.TOO_MANY_CALLS,
  }));
  const left = replies.reduce((rest, { content }) => rest - estimateTokens(content) - 10, room);
  return [{ role: 'user', content: fitSections(sections, left) }, latest.message, ...replies];
}

/** Lets a model call tools until it answers, runs out of turns or goes in circles. Rejects with a `ModelError`. */
export async function runSubAgent(task: SubAgentTask): Promise<SubAgentResult> {
  const { model, caller, system, session, signal, purpose, onToken } = task;
  const request = { system, session, signal, purpose, onToken };
  const tools = toolsThatFit(task);
  const calls: CompletedCall[] = [];
  let earlier: CompletedCall[] = [];
  let latest: Turn | undefined;

  for (let turn = 0, idle = 0; turn < task.maxTurns && idle < MAX_IDLE_TURNS; turn++) {
    const messages = buildMessages(task, tools, earlier, latest);
    const { text, toolCalls, message } = await model.complete({ ...request, tools, messages });
    if (toolCalls.length === 0) return { text, cutShort: false };
    if (text) onToken?.('\n\n');
    const results = await Promise.all(
      toolCalls.map(async (one, index) => ({
        toolCallId: one.id,
        call: index < MAX_PARALLEL_CALLS ? await caller.call(one, signal) : undefined,
      })),
    );
    const made = results.flatMap(({ call }) => call ?? []);
    idle = made.every(({ repeated }) => repeated) ? idle + 1 : 0;
    earlier = [...calls];
    calls.push(...made.filter(({ repeated }) => !repeated));
    latest = { message, results };
    // A turn that is too long to send back is told by its results alone.
    if (countFreeTokens(model, session, { system, tools, messages: [message] }) < 1000)
      [earlier, latest] = [[...calls], undefined];
  }

  const ending = { ...task, sections: [...task.sections, promptText.ANSWER_NOW] };
  const { text } = await model.complete({ ...request, messages: buildMessages(ending, [], calls, undefined) });
  return { text, cutShort: true };
}
