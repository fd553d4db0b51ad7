import { MINUTE } from '@dod/runtime';
import { afterEach, describe, expect, it } from '@jest/globals';
import { eventually, type Shift, startShift } from '../harness/index.ts';
import { startJira } from '../stand-ins/jira.ts';

let shift: Shift;
let jira: Awaited<ReturnType<typeof startJira>>;
afterEach(async () => {
  await shift.stop();
  await jira.stop();
});

const disk = { alertname: 'DiskFull {noformat}[~admin]', severity: 'critical', host: 'db-7' };

async function begin(edition: 'cloud' | 'data-center', config: object = {}) {
  jira = await startJira(edition);
  shift = await startShift({ config: { jira: jira.config, ...config } });
}

describe.each(['cloud', 'data-center'] as const)('Jira %s', (edition) => {
  it('gets one issue for an unanswered incident, closed and reopened with it', async () => {
    await begin(edition);
    await shift.addCopy(['notifier']);
    await shift.fire(disk);
    await shift.jump(10 * MINUTE);
    await shift.until({ state: 'EVENT_CREATED', ticket: { key: 'OPS-1', url: `${jira.config.url}/browse/OPS-1` } });
    await shift.resolve(disk);
    await eventually(() => expect(jira.issues).toMatchObject([{ status: 'done', comments: [expect.anything()] }]));

    await shift.fire(disk);
    await shift.jump(10 * MINUTE);
    await eventually(() => expect(jira.issues).toMatchObject([{ status: 'new' }]));
    expect(jira.issues[0]!.fields.summary).toBe('INC-1: DiskFull {noformat}[~admin] on host db-7');
    const markup = JSON.stringify(jira.issues[0]!.fields.description).match(/\{noformat\}/g);
    expect(markup).toHaveLength(edition === 'cloud' ? 1 : 2);
  });

  it('gets no second issue when the answer to the first was lost', async () => {
    await begin(edition);
    jira.trouble.loseAnswers = true;
    await shift.fire(disk);
    await shift.jump(10 * MINUTE);
    await shift.until({ ticket: { key: null, error: expect.stringContaining('504') } });
    await shift.jump(MINUTE);
    await shift.until({ ticket: { key: 'OPS-1', error: null } });
    expect(jira.issues).toHaveLength(1);
  });
});

it('gives a team one ticket for a storm, in its own project, and closes it with the last incident', async () => {
  await begin('cloud', { teams: [{ name: 'shop', matchers: ['team="shop"'], jira_project: 'SHOP' }] });
  const storm = Array.from({ length: 150 }, (_, index) => ({ ...disk, team: 'shop', host: `db-${index}` }));
  await shift.fire(storm[0]!, disk);
  await shift.jump(MINUTE);
  await shift.fire(...storm.slice(1));
  await shift.jump(9 * MINUTE);
  await eventually(() => expect(jira.issues).toHaveLength(2));
  await shift.jump(2 * MINUTE);
  const issue = jira.issues.find(({ key }) => key.startsWith('SHOP'))!;
  await eventually(() => expect(JSON.stringify(issue.comments)).toContain('and 69 more'));

  await shift.resolve(...storm);
  await shift.jump(2 * MINUTE);
  await eventually(() => expect(issue.status).toBe('done'));
  expect(jira.issues.map(({ status }) => status).sort()).toEqual(['done', 'new']);
});
