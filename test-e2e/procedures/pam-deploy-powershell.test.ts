import { PAM_HOSTS } from '@dod/executor/testing';
import { afterAll, expect, it } from '@jest/globals';
import { startPamDeploySystem } from '../harness/pam-deploy-system.ts';

const system = await startPamDeploySystem('deploy.ps1');
afterAll(() => system.stop());

it('deploys and rolls back through deploy.ps1, and leaks no secret', async () => {
  const { pam } = system;
  pam.online(PAM_HOSTS[0]!);
  pam.fail('start-ip');
  const run = ['run', 'pam-deploy', ...system.params(), '--strategy', 'script-only', '--json'];
  const { code, stdout } = await system.dod(run, 'y\ny\n');
  expect({ code, ...JSON.parse(stdout).hosts[0] }).toMatchObject({
    code: 1,
    failedStage: 'start-ip',
    rollbackStatus: 'ROLLBACK_SUCCESS',
  });
  expect(pam.log().map(({ input }) => input.replace(/^-ConfigPath \S+ /, ''))).toEqual(
    expect.arrayContaining([
      '-Action publish-version -HashCode 43858bcf',
      `-Action rollback-ip -Ip ${PAM_HOSTS[0]} -RollbackStopFirst True`,
    ]),
  );
  expect(JSON.stringify(system.capturedOutput())).not.toMatch(/planted-s3cret|issued-token/);
}, 120_000);
