import { expect, it } from '@jest/globals';
import { chooseRollbackRevisions, findHelmRelease } from './release.ts';

const history = (...statuses: string[]) =>
  statuses.map((status, index) => ({ revision: index + 1, status, description: '' }));

it('goes back to the last revision that was deployed', () => {
  expect(chooseRollbackRevisions('web', history('superseded', 'failed', 'deployed'))).toEqual({ from: 3, to: 1 });
  expect(chooseRollbackRevisions('web', history('superseded', 'deployed', 'failed'))).toEqual({ from: 3, to: 2 });
});

it('refuses a release that is being upgraded, or has nothing to go back to', () => {
  expect(() => chooseRollbackRevisions('web', history('deployed', 'pending-upgrade'))).toThrow('pending-upgrade');
  expect(() => chooseRollbackRevisions('web', history('deployed'))).toThrow('no earlier revision');
  expect(() => chooseRollbackRevisions('web', history('superseded', 'deployed'), 7)).toThrow('no earlier revision 7');
});

it('takes no release name that a command would read as a flag', () => {
  expect(
    findHelmRelease({ namespace: 'shop', annotations: { 'meta.helm.sh/release-name': '--debug' } }),
  ).toBeUndefined();
});
