// Takes down what a person says that an incident's cause and fix really were.

import type { Callback } from '@dod/channels';
import { DAY, Refusal } from '@dod/runtime';
import { auditRefusals, type Db, findIncident, recordFeedback } from '@dod/store';
import { requireRole } from '@dod/teams';
import { sql } from 'drizzle-orm';
import { incidentNamed } from './finding.ts';
import { type Account, accountIn, looseAccountIn } from './intents/account.ts';
import type { Intent } from './intents/intent.ts';
import { messages } from './messages/replies.ts';
import { emailOf, principalOf } from './people.ts';
import type { Answer, Setting, Turn } from './turn.ts';

const LONGEST = 2000;
const NAMED = /^\s*inc-?(\d{1,15})\b[\s,:，：]*/i;

export interface Telling {
  kind: 'account';
  incidentId: string;
  account: Account;
}

/** Whoever resolved it, while the question of what happened is recent and unanswered. */
async function awaitedFrom(db: Db, incidentId: string, now: Date): Promise<string | undefined> {
  const { rows } = await db.execute<{ actor: string }>(sql`
    select lower(actor) as actor from history
    where incident_id = ${incidentId} and event = 'resolve'
      and exists (select from replies where key = ${`account ${incidentId}`} and created_at > ${new Date(now.getTime() - DAY)})
      and not exists (select from feedback
        where incident_id = ${incidentId} and coalesce(actual_root_cause, actual_resolution) is not null)
    order by version desc limit 1`);
  return rows[0]?.actor;
}

/** While an incident is open, its thread is full of guesses, so only what is said to the bot counts. */
export async function tellingIn(
  { store, config, clock }: Setting,
  message: Callback & { kind: 'message' },
  intent: Intent,
  findTopic: () => Promise<string | undefined>,
): Promise<Telling | undefined> {
  const [name = '', number] = NAMED.exec(message.text) ?? [];
  const labelled = accountIn(message.text.slice(name.length));
  const account = labelled ?? (intent.kind === 'unknown' ? looseAccountIn(message.text) : undefined);
  const incidentId = account && (labelled && number ? `INC-${number}` : await findTopic());
  if (!account || !incidentId) return undefined;
  const telling = { kind: 'account', incidentId, account } as const;
  if (labelled)
    return message.isAddressed || (await store.query((db) => findIncident(db, incidentId)))?.endedAt
      ? telling
      : undefined;
  const asked = await store.query((db) => awaitedFrom(db, incidentId, clock()));
  return asked && asked === (await emailOf(config, message).catch(() => undefined)) ? telling : undefined;
}

export async function takeDown(turn: Turn, { incidentId, account }: Telling): Promise<Answer> {
  const { store, email: author } = turn;
  const by = await principalOf(turn, author, (await incidentNamed(turn, incidentId)).team);
  await auditRefusals(store, { actor: author, action: 'incident.feedback', incidentId }, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', 'give feedback');
      if (Object.values(account).some((part) => part.length > LONGEST))
        throw new Refusal('too_large', messages.accountTooLong(LONGEST));
      await recordFeedback(tx, { incidentId, author, ...account });
    }),
  );
  return {
    lines: [messages.thanks(incidentId), ...(account.actualResolution ? [] : [messages.andTheFix])],
    incidentId,
  };
}
