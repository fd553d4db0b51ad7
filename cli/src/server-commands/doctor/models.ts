import type { Config, ModelConfig } from '@dod/config';
import { type ChatMessage, type ConfiguredModels, createModels } from '@dod/models';
import { SECOND_MS, systemClock, timeoutSignal } from '@dod/runtime';
import * as z from 'zod';
import { translate } from '../../language.ts';
import { createWarningCheckResult, type DoctorCheckResult, runDoctorCheck } from './run-check.ts';

/** A local server may have to load its model first. */
const MODEL_TIMEOUT_MS = 60 * SECOND_MS;
const TOOL_ROUNDS = 2;
const PING = { name: 'ping', description: 'Checks the connection', parameters: z.object({}) };

async function checkModel(models: ConfiguredModels, tier: 'light' | 'power'): Promise<DoctorCheckResult> {
  const name = `models.${tier}`;
  const model = models[tier];
  let callsTools = false;
  const result = await runDoctorCheck(
    name,
    translate(
      `Check the keys under ${name}, as in docs/reference/models.md.`,
      `请按 docs/reference/models.md 检查 ${name} 下的各项。`,
    ),
    async () => {
      const request = {
        system: 'This is a check of the connection.',
        tools: [PING],
        session: models.session({ kind: 'check' }),
      };
      const messages: ChatMessage[] = [
        { role: 'user', content: 'Call the tool ping. After its result, call it once more.' },
      ];
      // Some servers refuse only a request that carries the model's earlier tool calls.
      for (let round = 0; round <= TOOL_ROUNDS; round++) {
        const { toolCalls, message } = await model.complete({
          ...request,
          messages,
          signal: timeoutSignal(MODEL_TIMEOUT_MS),
        });
        if (!toolCalls.some((call) => call.name === PING.name)) break;
        callsTools = true;
        messages.push(
          message,
          ...toolCalls.map(({ id }): ChatMessage => ({ role: 'tool', toolCallId: id, content: 'pong' })),
        );
      }
      return translate(
        `${model.name} answers and calls tools; its context is taken to be ${model.contextTokens} tokens`,
        `${model.name} 能回答并调用工具；其上下文按 ${model.contextTokens} 个词元计`,
      );
    },
  );
  return result.status === 'ok' && !callsTools
    ? createWarningCheckResult(
        name,
        translate(
          `${model.name} answers, but did not call the tool that it was asked to. See docs/reference/models.md.`,
          `${model.name} 能回答，但没有按要求调用工具。参见 docs/reference/models.md。`,
        ),
      )
    : result;
}

const isSizeUnknown = (model: ModelConfig | undefined): boolean =>
  model?.provider === 'openai' && !model.context_tokens;

/** Each model gets up to three short requests. */
export async function checkModels(config: Config): Promise<DoctorCheckResult[]> {
  const models = createModels({ config, clock: systemClock });
  if (!models) return [];
  const tiers = (['light', 'power'] as const).filter((tier) => config.models[tier]);
  const advice = translate(
    'context_tokens is not set. A server that holds less than the default may cut prompts in silence.',
    '未设置 context_tokens。容量小于默认值的服务器可能会悄悄截断提示词。',
  );
  return [
    ...(await Promise.all(tiers.map((tier) => checkModel(models, tier)))),
    ...tiers
      .filter((tier) => isSizeUnknown(config.models[tier]))
      .map((tier) => createWarningCheckResult(`models.${tier}`, advice)),
  ];
}
