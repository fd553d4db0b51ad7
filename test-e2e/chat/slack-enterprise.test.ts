import { fetchSlackMemberEmail } from '@dod/channels';
import { expect, it } from '@jest/globals';
import { startSlack } from '../stand-ins/slack.ts';

it('takes someone from another workspace for a colleague only within the same organisation', async () => {
  const slack = await startSlack();
  const lookUp = (id) => fetchSlackMemberEmail(slack.config, id, 'E-OURS');
  const emails = await Promise.all(['UDEV', 'UPARTNER'].map(lookUp)).finally(slack.stop);
  expect(emails).toEqual(['dev@example.com', undefined]);
});
