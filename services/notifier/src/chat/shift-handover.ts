// At a change of shift, sends the new on-call person a summary of what is open.

import { parseMatcher } from '@dod/alerts';
import { truncate } from '@dod/channels';
import { resolveTeamPolicy } from '@dod/config';
import { OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import { DAY_MS, formatDuration, MINUTE_MS, SECOND_MS, type Text } from '@dod/runtime';
import {
  type ChatName,
  incidents,
  queueChatReply,
  type Silence,
  shifts,
  silences,
  type Tx,
  takeAdvisoryLock,
} from '@dod/store';
import { findOwningTeam } from '@dod/teams';
import { and, desc, eq, gt, inArray, isNull, lte } from 'drizzle-orm';
import type { NotifierContext } from '../dependencies.ts';
import { messages } from './content/messages.ts';
import { collapseToOneLine, formatBulletList, formatIncidentHeadline } from './content/plain-text.ts';

/** Replicas see a shift change at different times, above all with a look-up. A late one must not undo the change. */
const MIN_SHIFT_LENGTH = { rota: 3 * SECOND_MS, lookUp: 2 * MINUTE_MS };

/** Lists the silences that end within a day, except those that clearly belong to another team. */
async function listEndingSilences({ db, now, config }: Tx, team: string): Promise<Silence[]> {
  const rows = await db
    .select({ silence: silences, owner: incidents.team })
    .from(silences)
    .leftJoin(incidents, eq(incidents.id, silences.incidentId))
    .where(and(gt(silences.endsAt, now), lte(silences.endsAt, new Date(now.getTime() + DAY_MS))))
    .orderBy(silences.endsAt);
  return rows.flatMap(({ silence, owner }) => {
    const matchers = silence.matchers.map(parseMatcher);
    const equals = (label: string): string | undefined =>
      matchers.find(({ name, operator }) => name === label && operator === '=')?.value;
    const place = { cluster: equals('cluster') ?? '', namespace: equals('namespace') };
    return (owner ?? findOwningTeam(config, place)?.name ?? team) === team ? silence : [];
  });
}

async function formatHandoverSummary(tx: Tx, team: string, from: string, link: string): Promise<string> {
  const { language } = tx.config;
  const { id, title, severity, state, planStatus, ackedBy } = incidents;
  const open = await tx.db
    .select({ id, title, severity, state, planStatus, ackedBy })
    .from(incidents)
    .where(and(eq(incidents.team, team), inArray(state, OPEN_INCIDENT_STATES), isNull(incidents.parentId)))
    .orderBy(desc(eq(severity, 'critical')), incidents.number);
  const lineOf = (one: (typeof open)[number]): string =>
    formatIncidentHeadline(one, language) + (one.ackedBy ? ` · ${messages.ackedBy(one.ackedBy)[language]}` : '');
  const ending = (await listEndingSilences(tx, team)).map(({ incidentId, matchers, comment, endsAt }) => {
    const what = truncate(collapseToOneLine(`${incidentId ?? matchers.join(', ')} ${comment}`), 150);
    return `${what} · ${messages.endsIn(formatDuration(endsAt.getTime() - tx.now.getTime()))[language]}`;
  });
  const part = (heading: (count: number) => Text, lines: string[]): string =>
    [heading(lines.length)[language], ...formatBulletList(lines, lines.length, language)].join('\n');
  return [
    messages.shiftBegins(team, from)[language],
    part(messages.openIncidents, open.map(lineOf)),
    part(messages.waitingApprovals, open.filter((one) => one.planStatus?.startsWith('awaits')).map(lineOf)),
    part(messages.endingSilences, ending),
    link,
  ].join('\n\n');
}

/** The change and its message commit together, so it is sent once. A team's first recorded shift sends nothing. */
export async function sendShiftHandovers(
  { config, store, duty, publicUrl }: NotifierContext,
  channels: ChatName[],
): Promise<void> {
  const seen = await store.query((db) => db.select().from(shifts));
  const activeTeams = config.teams.filter(({ name }) => resolveTeamPolicy(config, name).autonomy !== 'shadow');
  for (const { name: team, duty_lookup: lookUp } of activeTeams) {
    const email = await duty.onDuty(team);
    if (!email || seen.some((shift) => shift.team === team && shift.email === email)) continue;
    await store.transaction(async (tx) => {
      await takeAdvisoryLock(tx, 'hand over');
      const [last] = await tx.db.select().from(shifts).where(eq(shifts.team, team));
      const minLength = MIN_SHIFT_LENGTH[lookUp ? 'lookUp' : 'rota'];
      if (last && (last.email === email || tx.now.getTime() - last.since.getTime() < minLength)) return;
      const shift = { team, email, since: last ? tx.now : new Date(0) };
      await tx.db.insert(shifts).values(shift).onConflictDoUpdate({ target: shifts.team, set: shift });
      if (!last) return;
      const text = await formatHandoverSummary(tx, team, last.email, `${publicUrl}/`);
      for (const channel of channels)
        await queueChatReply(tx, {
          key: `shift ${channel} ${team} ${tx.now.getTime()}`,
          channel,
          target: { email },
          text,
        });
    });
  }
}
