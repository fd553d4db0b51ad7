// 2,000 critical incidents in a real minute, from the webhook to the SeaTalk stand-in, which enforces the rate limits.
import { setTimeout as sleep } from 'node:timers/promises';
import { startSeatalk } from '../stand-ins/seatalk.ts';
import { pollUntil, startBenchServer } from './server.ts';

const [INCIDENTS, POSTS, TEAMS] = [2000, 100, Number(process.argv[2] ?? 10)];
const report = (what: string, figure: string | number) => console.log(`${what.padEnd(44)} ${figure}`);

const seatalk = await startSeatalk();
const teams = Array.from({ length: TEAMS }, (_, n) => ({
  name: `team-${n}`,
  namespaces: [`space-${n}`],
  channel: `g-${n}`,
  rota: { members: [`oncall-${n}@example.com`] },
}));
const target = await startBenchServer({ seatalk: seatalk.config, teams });

function firstDirectPages() {
  const pagedAt = new Map<string, number>();
  for (const { user, text, at } of seatalk.messages.toReversed())
    for (const id of (user && text.match(/INC-\d+/g)) || []) pagedAt.set(id, at);
  return pagedAt;
}

try {
  const postedAt: number[] = [];
  const started = Date.now();
  for (let post = 0; post < POSTS; post++) {
    await sleep(started + (post * 60_000) / POSTS - Date.now());
    const alerts = Array.from({ length: INCIDENTS / POSTS }, () => {
      const n = postedAt.push(Date.now()) - 1;
      const labels = {
        alertname: 'Down',
        severity: 'critical',
        namespace: `space-${n % TEAMS}`,
        deployment: `app${n}`,
      };
      return { status: 'firing', labels, annotations: {}, startsAt: new Date().toISOString() };
    });
    await target.post(JSON.stringify({ version: '4', alerts }));
  }
  await pollUntil(() => firstDirectPages().size === INCIDENTS, 500);
  await pollUntil(
    async () => (await target.number("select count(*) from deliveries where status = 'owed'")) === 0,
    500,
  );
  const drained = Date.now();

  const pagedAt = firstDirectPages();
  const waits: number[] = [];
  for (let after = ''; ; ) {
    const { items, next } = await target.api(`/alerts?limit=200${after}`);
    for (const { labels, incidentId } of items)
      waits.push(pagedAt.get(incidentId)! - postedAt[Number(labels.deployment.slice('app'.length))]!);
    if (!next) break;
    after = `&after=${encodeURIComponent(next)}`;
  }
  waits.sort((a, b) => a - b);
  const seconds = (ms = Number.NaN) => `${(ms / 1000).toFixed(1)} s`;
  report('Incidents, and teams', `${waits.length}, ${TEAMS}`);
  report('From alert to direct page: median', seconds(waits[waits.length >> 1]));
  report('From alert to direct page: longest', seconds(waits.at(-1)));
  report('Direct messages', seatalk.messages.filter(({ user }) => user).length);
  report('Group messages', seatalk.messages.filter(({ group }) => group).length);
  report('Calls that SeaTalk refused', seatalk.errors.length);
  report('From the first alert until no notification is pending', seconds(drained - started));
} finally {
  await target.stop();
  await seatalk.stop();
}
