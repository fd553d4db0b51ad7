import type { Config, ModelConfig } from '@dod/config';
import type { Clock } from '@dod/runtime';
import type { Metrics } from '@dod/telemetry';
import { openBudgetSession, type UsageRecorder } from './budget-session.ts';
import { callModel, type ModelCallContext } from './call-model.ts';
import { ModelError } from './errors.ts';
import { estimatePromptTokens, toJsonSchema } from './estimate-tokens.ts';
import type { ProviderSender } from './providers/provider.ts';
import { addSchemaToPrompt, requestStructured } from './structured-output.ts';
import type { ConfiguredModels, Model } from './types.ts';

/** An SDK is loaded by the first call that needs it. */
const PROVIDERS = {
  anthropic: { contextTokens: 200_000, load: () => import('./providers/anthropic.ts') },
  openai: { contextTokens: 32_768, load: () => import('./providers/openai.ts') },
};
const LONGEST_ANSWER = 8000;

interface ModelsOptions {
  config: Pick<Config, 'models'>;
  clock: Clock;
  metrics?: Metrics | undefined;
  /** Without one, nothing is stored, and earlier sessions do not count against the day's budget. */
  usageRecorder?: UsageRecorder | undefined;
  /** Applied to every message before it is sent. */
  redact?: ((text: string) => string) | undefined;
}

function createModel(config: ModelConfig, { metrics, redact = (text) => text }: ModelsOptions): Model {
  const { load, contextTokens: usual } = PROVIDERS[config.provider];
  const contextTokens = config.context_tokens ?? usual;
  const wanted = config.max_output_tokens ?? Math.min(LONGEST_ANSWER, contextTokens / 4);
  const outputTokens = Math.floor(Math.min(wanted, contextTokens / 2));
  let connected: Promise<ProviderSender> | undefined;
  const provider = (): Promise<ProviderSender> => (connected ??= load().then(({ connect }) => connect(config)));
  const client: ModelCallContext = { config, contextTokens, outputTokens, metrics, redact, provider };

  const roomAfter: Model['roomAfter'] = (prompt, schema) =>
    contextTokens - outputTokens - estimatePromptTokens(schema ? addSchemaToPrompt(prompt, schema) : prompt);

  return {
    name: config.model,
    contextTokens,
    roomAfter,
    async complete(request) {
      const { message, ending, usage } = await callModel(client, request);
      if (ending !== 'finished') throw new ModelError(ending);
      const { content: text, toolCalls } = message;
      if (!text.trim() && toolCalls.length === 0) throw new ModelError('invalid_output', 'it is empty');
      return { text, toolCalls, usage, message };
    },
    structured(schema, given) {
      const request = addSchemaToPrompt(given, schema);
      return requestStructured(
        schema,
        request.messages,
        (messages) => callModel(client, { ...request, messages }, toJsonSchema(schema)),
        (messages) => roomAfter({ ...request, messages }) >= 0,
      );
    },
  };
}

/** Undefined when none is configured. */
export function createModels(options: ModelsOptions): ConfiguredModels | undefined {
  const { config, clock, usageRecorder } = options;
  const [light, power] = [config.models.light, config.models.power].map((one) => one && createModel(one, options));
  const either = light ?? power;
  if (!either) return undefined;
  const session: ConfiguredModels['session'] = (key) =>
    openBudgetSession(key, config.models.budgets, clock, usageRecorder);
  return { light: either, power: power ?? either, session };
}
