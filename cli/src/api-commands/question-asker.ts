// Who answers `dod ask` and `dod chat`: the server, or this process when there is none.
import { randomUUID } from 'node:crypto';
import type { Answer, AnswerProgress, QuestionPayload } from '@dod/events';
import { findLocalApiServer } from '../data-folder.ts';
import { readEnv } from '../env-variables.ts';
import { getChosenLanguage, setLanguageChoice, translate } from '../language.ts';
import { type ApiCommandOptions, createApiClient } from './api-client.ts';

export interface AskOptions extends ApiCommandOptions {
  quick?: boolean;
  namespace?: string;
  cluster?: string;
  allClusters?: boolean;
  route?: boolean;
  remediate?: boolean;
  kubeconfig?: string;
  context?: string;
  from?: string;
  config?: string;
}

export type AskedQuestion = Pick<QuestionPayload, 'question' | 'history' | 'subject'>;

export type QuestionAsker = (
  asked: AskedQuestion,
  stream: { signal: AbortSignal; onEvent(this: void, progress: AnswerProgress): void },
) => Promise<Answer>;

/** A server that is named is never replaced by the local kubeconfig, which may be another cluster's. */
export function isServerless({ kubeconfig, context, from, dataDir, allClusters, route }: AskOptions): boolean {
  if (kubeconfig !== undefined || context !== undefined || from !== undefined) return true;
  return !allClusters && !route && dataDir === undefined && !readEnv('DOD_URL') && !findLocalApiServer();
}

function createServerAsker(options: AskOptions): QuestionAsker {
  const api = createApiClient(options);
  const { quick, namespace, cluster, allClusters, route, remediate } = options;
  const path = `${allClusters || route ? '/federation' : ''}/${quick ? 'query' : 'ask'}`;
  const fields = { namespace, cluster, remediate, language: getChosenLanguage(), routing: route ? 'model' : undefined };
  return async (asked, { signal, onEvent }) => {
    for await (const { event, data } of api.postForEvents(path, { ...asked, ...fields, stream: true }, signal)) {
      if (event === 'done') return data as Answer;
      if (event === 'step' || event === 'token') onEvent({ type: event, text: (data as AnswerProgress).text });
    }
    throw new Error(translate('The answer broke off before its end. Try again.', '回答在结束前中断了，请重试。'));
  };
}

async function createLocalAsker(options: AskOptions): Promise<QuestionAsker> {
  const { answerWithoutServer } = await import('@dod/diagnose/standalone');
  const { openDiagnosisSources } = await import('../diagnose/open-sources.ts');
  const { createRedactor, withRememberedSecrets } = await import('@dod/observations');
  const { questionSchema } = await import('@dod/events');
  const config = await (await import('@dod/config')).loadConfig(options.config ?? (readEnv('DOD_CONFIG') || undefined));
  setLanguageChoice({ configured: config.language });
  const { quick, cluster, remediate, kubeconfig, context, from } = options;
  const redact = withRememberedSecrets(createRedactor(randomUUID()));
  const sourceOptions = { cluster, kubeconfig, context, from, model: true, format: 'text' as const };
  const open = (budget: AbortSignal): ReturnType<typeof openDiagnosisSources> =>
    openDiagnosisSources(sourceOptions, config, options.namespace, { redact, budget, tap: undefined });
  const recording = from === undefined ? undefined : await open(new AbortController().signal);
  // A recording of one namespace says nothing of the others.
  const namespace = options.namespace ?? (await recording?.defaultScope())?.namespace;
  return (asked, stream) => {
    const { data, error } = questionSchema.safeParse({ ...asked, namespace, remediate, language: getChosenLanguage() });
    if (!data) throw new Error(error.issues.map(({ message }) => message).join('; '));
    const by = { name: 'terminal', role: 'viewer' as const };
    return answerWithoutServer(
      { config, redact, open },
      { ...data, mode: quick ? 'query' : 'ask', by, isForwarded: false },
      stream,
    );
  };
}

export const createQuestionAsker = async (options: AskOptions): Promise<QuestionAsker> =>
  isServerless(options) ? createLocalAsker(options) : createServerAsker(options);
