import type { Config } from '@dod/config';
import { type ConfiguredModels, ModelError } from '@dod/models';
import { type EvidenceQuote, truncateText } from '@dod/observations';
import { type Language } from '@dod/runtime';
import { withSpan } from '@dod/telemetry';
import type { Toolbox } from '@dod/tools';
import { returnModelErrorOrRethrow, summarizeUsage } from '../ask-model.ts';
import { loadPrompts } from '../load-prompts.ts';
import { UNVERIFIED_QUOTE_PLACEHOLDER } from '../messages.ts';
import type { PromptSection } from '../prompt-sections.ts';
import { PROMPT_SECTION_HEADINGS } from '../prompt-snippets.ts';
import { runSubAgent } from '../sub-agent.ts';
import { createToolCaller, type ToolRequest } from '../tool-caller.ts';
import { createQuotedSpanSplitter } from './quoted-span-splitter.ts';
import { verifyQuotedSpan } from './verify-quoted-span.ts';

const LONGEST_TEXT = 10_000;
const QUICK_TURNS = 4;
const LATEST_TURNS = 4;

export interface Question {
  /** The name of its prompt. `query` takes the light model and few turns. */
  purpose: 'ask' | 'query' | 'route';
  question: string;
  history: { question: string; answer: string }[];
  language: Language;
  /** What code knows already. */
  known: PromptSection[];
  /** Commands that code recommends, and that the model may therefore repeat. */
  commands: string[];
  toolbox: Toolbox;
  signal: AbortSignal;
  /** Gets the answer as it is written, once checked. */
  say(this: void, text: string): void;
  onCall?: ((request: ToolRequest) => void) | undefined;
}

export interface ModelAnswer {
  /** All that was said. After a failure it may be the start of an answer. */
  text: string;
  failure: ModelError | undefined;
  /** It ran out of turns or of length. */
  cutShort: boolean;
  evidence: EvidenceQuote[];
  /** The source of each call that succeeded. */
  read: string[];
  /** Quotes and commands that were left out. */
  dropped: number;
  usage: { inputTokens: number; outputTokens: number; cost: number };
}

/** Has a model answer a question. A model error is returned in `failure`, not thrown. */
export type QuestionResponder = (question: Question) => Promise<ModelAnswer>;

function buildSections({ question, history, known }: Question): PromptSection[] {
  const turns = history.slice(-LATEST_TURNS).map((turn, index) => ({
    heading: PROMPT_SECTION_HEADINGS.earlier,
    text: `Q: ${turn.question}\nA: ${turn.answer}`,
    weight: (1 + index) / LATEST_TURNS,
  }));
  return [...turns, ...known, { heading: PROMPT_SECTION_HEADINGS.question, text: question, trusted: true, weight: 10 }];
}

export function createQuestionResponder({
  config,
  models,
}: {
  config: Config;
  models: ConfiguredModels;
}): QuestionResponder {
  const prompts = loadPrompts(config.investigation.prompts);

  return (asked) => {
    const { purpose, language, commands, signal } = asked;
    const session = models.session({ kind: 'question' });
    const caller = createToolCaller(asked.toolbox, asked.onCall);
    const said = [asked.question, ...asked.history.flatMap(({ question, answer }) => [question, answer])].join('\n');
    const response = { text: '', cutShort: false, evidence: [] as EvidenceQuote[], dropped: 0 };

    function say(text: string): void {
      const fitting = response.cutShort ? '' : truncateText(text, LONGEST_TEXT - response.text.length);
      response.cutShort ||= fitting !== text;
      response.text += fitting;
      asked.say(fitting);
    }
    const splitter = createQuotedSpanSplitter(say, (span) => {
      if (response.cutShort) return;
      const checked = verifyQuotedSpan(span, {
        observed: caller.observed(),
        said,
        commands,
        rules: config.command_audit,
      });
      response.evidence.push(...(checked?.evidence ?? []));
      if (!checked) response.dropped++;
      say(checked?.text ?? UNVERIFIED_QUOTE_PLACEHOLDER[language]);
    });

    return withSpan('answer with a model', { type: 'agent', session: session.id, input: asked.question }, async () => {
      const outcome = await runSubAgent({
        model: purpose === 'query' ? models.light : models.power,
        maxTurns: purpose === 'query' ? QUICK_TURNS : config.investigation.max_steps,
        system: prompts.system(purpose, language),
        sections: buildSections(asked),
        onToken: (piece) => splitter.push(piece),
        purpose,
        caller,
        session,
        signal,
      }).catch(returnModelErrorOrRethrow);
      splitter.end();
      const failure = outcome instanceof ModelError ? outcome : undefined;
      return {
        ...response,
        failure,
        cutShort: response.cutShort || (!(outcome instanceof ModelError) && outcome.cutShort),
        read: caller.made.flatMap(({ observation }) => (observation.failed ? [] : observation.source)),
        usage: summarizeUsage(session),
      };
    });
  };
}
