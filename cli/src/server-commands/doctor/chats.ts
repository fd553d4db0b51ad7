import { type ChatBot, checkSlackAppToken, createSeatalkBot, createSlackBot } from '@dod/channels';
import type { Config } from '@dod/config';
import { systemClock, timeoutSignal } from '@dod/runtime';
import {
  createWarningCheckResult,
  DOCTOR_CHECK_TIMEOUT_MS,
  type DoctorCheckResult,
  runDoctorCheck,
} from './run-check.ts';

function checkBot(name: string, bot: ChatBot): Promise<DoctorCheckResult> {
  return runDoctorCheck(name, `Check the keys under ${name}, as in docs/guides/get-paged.md.`, async () => {
    await bot.check(timeoutSignal(DOCTOR_CHECK_TIMEOUT_MS));
    return 'the credentials are accepted; nothing was sent';
  });
}

function checkSocketMode(app: { base_url: string; app_token: string }): Promise<DoctorCheckResult> {
  return runDoctorCheck('slack socket', 'Check slack.app_token, and that Socket Mode is on in the app.', async () => {
    await checkSlackAppToken(app, timeoutSignal(DOCTOR_CHECK_TIMEOUT_MS));
    return 'the app-level token is accepted';
  });
}

export async function checkChats({ seatalk, slack, users }: Config): Promise<DoctorCheckResult[]> {
  const results = await Promise.all([
    ...(seatalk ? [checkBot('seatalk', createSeatalkBot(seatalk, systemClock))] : []),
    ...(slack ? [checkBot('slack', createSlackBot(slack, users))] : []),
    ...(slack?.app_token ? [checkSocketMode({ ...slack, app_token: slack.app_token })] : []),
  ]);
  if (results.length > 0 && !users.some(({ role }) => role !== 'viewer'))
    results.push(
      createWarningCheckResult(
        'pages',
        'No admin or operator is under users, so nobody is paged directly when nobody is on duty.',
      ),
    );
  const unknown = slack ? users.filter(({ slack_id: id }) => !id).map(({ email }) => email) : [];
  if (unknown.length > 0)
    results.push(
      createWarningCheckResult(
        'slack',
        `These users have no slack_id, so Slack cannot page them: ${unknown.join(', ')}.`,
      ),
    );
  return results;
}
