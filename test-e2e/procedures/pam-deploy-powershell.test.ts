import { afterAll, expect, it } from '@jest/globals';
import { startDeployments } from '../harness/deployments.ts';
import { HOSTS } from '../stand-ins/pam/index.ts';

const desk = await startDeployments('deploy.ps1');
afterAll(() => desk.stop());

it('deploys and rolls back through deploy.ps1, and leaks no secret', async () => {
  const { pam } = desk;
  pam.online(HOSTS[0]!);
  pam.fail('start-ip');
  const run = ['run', 'pam-deploy', ...desk.params(), '--strategy', 'script-only', '--json'];
  const { code, stdout } = await desk.dod(run, 'y\ny\n');
  expect({ code, ...JSON.parse(stdout).hosts[0] }).toMatchObject({
    code: 1,
    failedStage: 'start-ip',
    rollbackStatus: 'ROLLBACK_SUCCESS',
  });
  expect(pam.log().map(({ input }) => input.replace(/^-ConfigPath \S+ /, ''))).toEqual(
    expect.arrayContaining([
      '-Action publish-version -HashCode 43858bcf',
      `-Action rollback-ip -Ip ${HOSTS[0]} -RollbackStopFirst True`,
    ]),
  );
  expect(JSON.stringify(desk.traces())).not.toMatch(/planted-s3cret|issued-token/);
}, 120_000);
