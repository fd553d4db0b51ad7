// Answers a question with no server: from a cluster, its Prometheus and the configured runbooks and models.
import type { ProgressStream } from '@dod/bus';
import type { ClusterConfig, Config } from '@dod/config';
import { type Answer, type AnswerProgress, type QuestionPayload, redactQuestion } from '@dod/events';
import { openLocalKnowledgeBase } from '@dod/knowledge';
import { createModels } from '@dod/models';
import type { Redact } from '@dod/observations';
import { findTypedCommand } from '@dod/questions';
import { createQuestionResponder } from '@dod/reasoning';
import { combineSignalWithTimeout, Refusal, systemClock } from '@dod/runtime';
import { findOwningTeam } from '@dod/teams';
import { createMcpServerPool, createToolbox, type Toolbox } from '@dod/tools';
import { CLUSTER_READ_TIMEOUT_MS } from '../cluster-access.ts';
import { answerLocally } from './answer-locally.ts';
import { MOST_PASSAGES } from './knowledge-answers.ts';
import { FIXES_NEED_SERVER_MESSAGE, NEEDS_SERVER_MESSAGE } from './messages.ts';
import { beginQuestionTurn, type OpenedCluster } from './question-turn.ts';

interface StandaloneContext {
  config: Config;
  redact: Redact;
  /** Opens the cluster until the signal aborts. `cluster` is its entry in the configuration. */
  open(
    this: void,
    until: AbortSignal,
  ): Promise<Omit<OpenedCluster, 'budget'> & { cluster?: ClusterConfig | undefined }>;
}

export async function answerWithoutServer(
  { config, redact, open }: StandaloneContext,
  request: QuestionPayload,
  stream: ProgressStream<AnswerProgress>,
): Promise<Answer> {
  if (findTypedCommand(request.question)) throw new Refusal('invalid', NEEDS_SERVER_MESSAGE);
  const turn = beginQuestionTurn({ ...request, ...redactQuestion(request, redact) }, config, stream);
  const budget = combineSignalWithTimeout(turn.signal, CLUSTER_READ_TIMEOUT_MS);
  const { cluster, ...opened } = await open(budget);
  const name = cluster?.name ?? '';
  const findTeam = (namespace: string | undefined): string | undefined =>
    findOwningTeam(config, { cluster: name, namespace })?.name;
  const knowledge = openLocalKnowledgeBase(config, redact);
  const models = createModels({ config, clock: systemClock, redact });
  const mcpServers = createMcpServerPool(config, systemClock);

  async function openToolbox(namespace: string | undefined): Promise<Toolbox> {
    const { source, metrics } = await open(AbortSignal.any([turn.signal, turn.deadline]));
    const backEnds = { cluster, source, knowledge, mcpServers, prometheus: metrics?.prometheus?.query };
    return createToolbox({ ...backEnds, config, redact, clock: systemClock, namespace, team: findTeam(namespace) });
  }

  try {
    const answer = await answerLocally(
      {
        cluster: name,
        opened: { ...opened, budget },
        record: undefined,
        redact,
        searchKnowledge: (query, namespace) =>
          knowledge.search({ query, team: findTeam(namespace), limit: MOST_PASSAGES }),
        model: models && { respond: createQuestionResponder({ config, models }), openToolbox },
      },
      turn,
    );
    const ending = turn.remediate ? `\n\n${FIXES_NEED_SERVER_MESSAGE[turn.language]}` : '';
    turn.say(ending);
    return { ...answer, answer: answer.answer + ending };
  } finally {
    await mcpServers.close();
  }
}
