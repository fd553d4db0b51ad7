// A command that was typed at the terminal or on the Ask page, or sent to the API as a question.
import { findIncidentsInPlace } from '@dod/answers';
import type { Answer, TypedCommandPayload } from '@dod/events';
import { formatPlace } from '@dod/questions';
import type { ChatContext } from './chat-turn.ts';
import { executeIncidentCommand } from './execute-incident-command.ts';

export async function executeTypedCommand(
  context: ChatContext,
  { by, command, subject = {}, language }: TypedCommandPayload,
): Promise<Answer> {
  const { place = {} } = subject;
  const isAboutPlace = formatPlace(place) !== '';
  const found = isAboutPlace && !command.incidentId ? await findIncidentsInPlace(context, place) : undefined;
  const { lines, incidentId, awaiting } = await executeIncidentCommand(
    {
      ...context,
      language,
      email: by.name,
      threadIncidentId: found?.total === 1 ? found.shown[0]?.id : undefined,
      sentAt: context.clock().getTime(),
      isClick: false,
      mayMeanOnlyIncident: !isAboutPlace || command.name !== undefined,
      resolveActor: async () => by,
    },
    command,
  );
  return {
    answer: lines.map((line) => line[language]).join('\n'),
    status: awaiting ? 'unanswered' : 'completed',
    answeredBy: 'code',
    sources: [],
    grounded: true,
    usage: { inputTokens: 0, outputTokens: 0, cost: 0 },
    subject: { place: incidentId ? { incidentId } : subject.place, query: subject.query, awaiting },
  };
}
