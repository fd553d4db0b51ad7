// A question about a cluster that this dod-agent reads itself.
import { hasCluster } from '@dod/cluster';
import type { ClusterConfig } from '@dod/config';
import type { Answer } from '@dod/events';
import { investigate, type Text } from '@dod/investigation';
import { messageOf } from '@dod/runtime';
import { type Access, BUDGET_MS } from '../access.ts';
import type { Dependencies } from '../dependencies.ts';
import { NO_CLUSTER } from '../words.ts';
import { listed, listingFor, pathOf, reported } from './by-code.ts';
import { type List, listsOf, type Place, placeOf, scopeAt } from './placing.ts';
import { type Reading, readQuestion } from './reading.ts';
import { fromCode, spoken, type Turn } from './turn.ts';
import * as words from './words.ts';

/** What the fields name, or else the question, or else the latest question before it that named something. */
async function placeOfTurn({ target, namespace, history }: Turn, reading: Reading, list: List): Promise<Place> {
  if (target) return { scope: scopeAt(target), matched: reading.names };
  const place = await placeOf(reading, namespace, list);
  if (place.matched.length > 0 || place.doubt || !reading.isFollowUp) return place;
  for (const { question } of history.toReversed()) {
    const { scope, matched } = await placeOf(readQuestion(question), namespace, list);
    if (matched.length > 0) return { scope, matched: [] };
  }
  return place;
}

export async function answerHere(
  { kubeconfig, redact }: Dependencies,
  access: Access,
  cluster: ClusterConfig,
  turn: Turn,
): Promise<Answer> {
  const { language, signal } = turn;
  const reading = readQuestion(turn.question, [cluster.name.toLowerCase(), turn.cluster?.toLowerCase() ?? '']);
  const why: Text = words.NO_MODEL;
  if (!cluster.gateway && !hasCluster(kubeconfig))
    return spoken(
      turn,
      fromCode(turn, 'unanswered', [reading.isDiagnosis || reading.listing ? NO_CLUSTER : words.needsModel(why)]),
    );

  const opened = access(cluster, AbortSignal.any([signal, AbortSignal.timeout(BUDGET_MS)]));
  let failure = '';
  const list = listsOf(opened.source, opened.budget, (error) => void (failure = redact(messageOf(error))));
  const place = await placeOfTurn(turn, reading, list);
  const { scope, doubt } = place;
  const listing = turn.target ? undefined : listingFor(reading, place);
  turn.step(words.looking(pathOf(scope))[language]);
  const isDiagnosis = reading.isDiagnosis || turn.target !== undefined;
  if (doubt && (isDiagnosis || reading.listing)) return spoken(turn, fromCode(turn, 'unanswered', [doubt]));
  if (listing) return spoken(turn, await listed(turn, listing, scope, list, () => failure, []));
  if (!isDiagnosis && !(turn.mode === 'ask' && pathOf(scope) && !doubt))
    return spoken(turn, fromCode(turn, 'unanswered', [words.needsModel(why)]));
  const context = turn.isForwarded ? turn.cluster : opened.context;
  const { report } = await investigate({ ...opened, context, scope, language });
  return spoken(turn, reported(turn, cluster.name, scope, report, isDiagnosis ? [] : [words.INSTEAD]));
}
