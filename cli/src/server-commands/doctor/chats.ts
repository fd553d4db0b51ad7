import { type ChatBot, createSeatalkBot, createSlackBot } from '@dod/channels';
import type { Config } from '@dod/config';
import { systemClock, timeoutSignal } from '@dod/runtime';
import { CHECK_TIMEOUT_MS, type CheckResult, runCheck, warningResult } from './check.ts';

function checkBot(name: string, bot: ChatBot): Promise<CheckResult> {
  return runCheck(name, `Check the keys under ${name}, as in docs/${name}.md.`, async () => {
    await bot.check(timeoutSignal(CHECK_TIMEOUT_MS));
    return 'the credentials are accepted; nothing was sent';
  });
}

export async function checkChats({ seatalk, slack, users }: Config): Promise<CheckResult[]> {
  const results = await Promise.all([
    ...(seatalk ? [checkBot('seatalk', createSeatalkBot(seatalk, systemClock))] : []),
    ...(slack ? [checkBot('slack', createSlackBot(slack, users))] : []),
  ]);
  if (results.length > 0 && !users.some(({ role }) => role !== 'viewer'))
    results.push(
      warningResult(
        'pages',
        'No admin or operator is under users, so nobody is paged directly when nobody is on duty.',
      ),
    );
  const unknown = slack ? users.filter(({ slack_id: id }) => !id).map(({ email }) => email) : [];
  if (unknown.length > 0)
    results.push(
      warningResult('slack', `These users have no slack_id, so Slack cannot page them: ${unknown.join(', ')}.`),
    );
  return results;
}
