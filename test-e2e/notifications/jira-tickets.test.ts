import { MINUTE_MS } from '@dod/runtime';
import { afterEach, describe, expect, it } from '@jest/globals';
import { eventually, type OnCallSystem, startOnCallSystem } from '../harness/index.ts';
import { startJira } from '../stand-ins/jira.ts';

let system: OnCallSystem;
let jira: Awaited<ReturnType<typeof startJira>>;
afterEach(async () => {
  await system.stop();
  await jira.stop();
});

const disk = { alertname: 'DiskFull {noformat}[~admin]', severity: 'critical', host: 'db-7' };

async function setUp(edition: 'cloud' | 'data-center', config: object = {}) {
  jira = await startJira(edition);
  system = await startOnCallSystem({ config: { jira: jira.config, ...config } });
}

describe.each(['cloud', 'data-center'] as const)('Jira %s', (edition) => {
  it('gets one issue for an unanswered incident, closed and reopened with it', async () => {
    await setUp(edition);
    await system.addCopy(['notifier']);
    await system.fire(disk);
    await system.jumpClock(10 * MINUTE_MS);
    await system.waitForIncident({
      state: 'EVENT_CREATED',
      ticket: { key: 'OPS-1', url: `${jira.config.url}/browse/OPS-1` },
    });
    await system.resolve(disk);
    await eventually(() => expect(jira.issues).toMatchObject([{ status: 'done', comments: [expect.anything()] }]));

    await system.fire(disk);
    await system.jumpClock(10 * MINUTE_MS);
    await eventually(() => expect(jira.issues).toMatchObject([{ status: 'new' }]));
    expect(jira.issues[0]!.fields.summary).toBe('INC-1: DiskFull {noformat}[~admin] on host db-7');
    const markup = JSON.stringify(jira.issues[0]!.fields.description).match(/\{noformat\}/g);
    expect(markup).toHaveLength(edition === 'cloud' ? 1 : 2);
  });

  it('closes the incident whose issue a person closed, and no other', async () => {
    await setUp(edition);
    await system.fire(disk, { ...disk, host: 'db-8' });
    await system.jumpClock(10 * MINUTE_MS);
    const { ticket } = await system.waitForIncident({ ticket: { key: expect.any(String) } });
    await system.waitForIncident({ ticket: { key: expect.any(String) } }, 'INC-2');
    const issue = jira.issues.find(({ key }) => key === ticket.key)!;
    issue.status = 'done';
    const { history } = await eventually(async () => {
      await system.jumpClock(MINUTE_MS / 2);
      const incident = await system.getIncident();
      expect(incident.state).toBe('CLOSED');
      return incident;
    });
    expect(history.at(-1)).toMatchObject({ actor: 'jira', reason: `${ticket.key} was closed in Jira.` });
    expect((await system.getIncident('INC-2')).state).toBe('EVENT_CREATED');
    expect(issue).toMatchObject({ status: 'done', comments: [] });
  });

  it('gets no second issue when the answer to the first was lost', async () => {
    await setUp(edition);
    jira.failures.loseAnswers = true;
    await system.fire(disk);
    await system.jumpClock(10 * MINUTE_MS);
    await system.waitForIncident({ ticket: { key: null, error: expect.stringContaining('504') } });
    await system.jumpClock(MINUTE_MS);
    await system.waitForIncident({ ticket: { key: 'OPS-1', error: null } });
    expect(jira.issues).toHaveLength(1);
  });
});

it('gives a team one ticket for a storm, in its own project, and closes it with the last incident', async () => {
  await setUp('cloud', { teams: [{ name: 'shop', matchers: ['team="shop"'], jira_project: 'SHOP' }] });
  const storm = Array.from({ length: 150 }, (_, index) => ({ ...disk, team: 'shop', host: `db-${index}` }));
  await system.fire(storm[0]!, disk);
  await system.jumpClock(MINUTE_MS);
  await system.fire(...storm.slice(1));
  await system.jumpClock(9 * MINUTE_MS);
  await eventually(() => expect(jira.issues).toHaveLength(2));
  await system.jumpClock(2 * MINUTE_MS);
  const issue = jira.issues.find(({ key }) => key.startsWith('SHOP'))!;
  await eventually(() => expect(JSON.stringify(issue.comments)).toContain('and 69 more'));

  await system.resolve(...storm);
  await system.jumpClock(2 * MINUTE_MS);
  await eventually(() => expect(issue.status).toBe('done'));
  expect(jira.issues.map(({ status }) => status).sort()).toEqual(['done', 'new']);
});

it('links to the site with a scoped token, and does not take an expired one for a deleted issue', async () => {
  jira = await startJira('cloud');
  system = await startOnCallSystem({ config: { jira: { ...jira.config, url: `${jira.config.url}/ex/jira/c10d` } } });
  await system.fire(disk);
  await system.jumpClock(10 * MINUTE_MS);
  await system.waitForIncident({ ticket: { url: 'https://acme.example.com/browse/OPS-1' } });
  jira.failures.tokenExpired = true;
  await system.resolve(disk);
  await system.waitForIncident({ ticket: { error: expect.stringContaining('jira.token') } });
  jira.failures.tokenExpired = false;
  await system.jumpClock(10 * MINUTE_MS);
  await eventually(() => expect(jira.issues).toMatchObject([{ status: 'done' }]));
});
