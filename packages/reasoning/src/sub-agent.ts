import { type ChatMessage, type Model, type ToolSpec } from '@dod/models';
import { countRemainingPromptTokens, fitsInPrompt, type ModelCallBudgetContext } from './ask-model.ts';
import { observationToSection, type PromptSection, renderSectionsWithinTokens } from './prompt-sections.ts';
import * as promptText from './prompt-snippets.ts';
import { type CompletedToolCall, MAX_PARALLEL_TOOL_CALLS, type ToolCaller } from './tool-caller.ts';

/** The loop stops after this many turns in a row that only repeat earlier calls. */
export const MAX_REPEATED_CALL_TURNS = 2;

interface SubAgentTask extends ModelCallBudgetContext {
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

export const toolCallToSection = ({ label, observation, repeated }: CompletedToolCall): PromptSection =>
  repeated
    ? { heading: label, text: promptText.repeatedCallNote(observation.id) }
    : { ...observationToSection(observation), heading: `${observationToSection(observation).heading}, from ${label}` };

/** The first message of a conversation: the task, and the results of the calls so far. */
function startConversation(task: SubAgentTask, tools: ToolSpec[], calls: CompletedToolCall[]): ChatMessage[] {
  const room = countRemainingPromptTokens(task.model, task.session, { system: task.system, tools, messages: [] });
  return [
    { role: 'user', content: renderSectionsWithinTokens([...task.sections, ...calls.map(toolCallToSection)], room) },
  ];
}

const toToolMessage = (toolCallId: string, call: CompletedToolCall | undefined): ChatMessage => ({
  role: 'tool',
  toolCallId,
  content: call
    ? renderSectionsWithinTokens([toolCallToSection(call)], Number.MAX_SAFE_INTEGER)
    : promptText.TOO_MANY_TOOL_CALLS_NOTE,
});

/** Lets a model call tools until it answers, runs out of turns or goes in circles. Rejects with a `ModelError`. */
export async function runSubAgent(task: SubAgentTask): Promise<SubAgentResult> {
  const { model, caller, system, session, signal, purpose, onToken } = task;
  const request = { system, session, signal, purpose, onToken };
  const tools = toolsThatFit(task);
  const calls: CompletedToolCall[] = [];
  let messages = startConversation(task, tools, calls);

  for (let turn = 0, idle = 0; turn < task.maxTurns && idle < MAX_REPEATED_CALL_TURNS; turn++) {
    const { text, toolCalls, message } = await model.complete({ ...request, tools, messages });
    if (toolCalls.length === 0) return { text, cutShort: false };
    if (text) onToken?.('\n\n');
    const results = await Promise.all(
      toolCalls.map(async (one, index) => ({
        toolCallId: one.id,
        call: index < MAX_PARALLEL_TOOL_CALLS ? await caller.call(one, signal) : undefined,
      })),
    );
    const made = results.flatMap(({ call }) => call ?? []);
    idle = made.every(({ repeated }) => repeated) ? idle + 1 : 0;
    calls.push(...made.filter(({ repeated }) => !repeated));
    // Providers sign a model's thoughts together with all that came before them, so a conversation may only grow.
    // When it no longer fits, a new one starts, in which the results can be cut.
    messages = [...messages, message, ...results.map(({ toolCallId, call }) => toToolMessage(toolCallId, call))];
    if (!fitsInPrompt(model, session, { system, tools, messages })) messages = startConversation(task, tools, calls);
  }

  const ending = { ...task, sections: [...task.sections, promptText.ANSWER_NOW_PROMPT_SECTION] };
  const { text } = await model.complete({ ...request, messages: startConversation(ending, [], calls) });
  return { text, cutShort: true };
}
