import { type ChatBot, checkSlackAppToken, createSeatalkBot, createSlackBot } from '@dod/channels';
import type { Config } from '@dod/config';
import { systemClock, timeoutSignal } from '@dod/runtime';
import { translate } from '../../language.ts';
import {
  createWarningCheckResult,
  DOCTOR_CHECK_TIMEOUT_MS,
  type DoctorCheckResult,
  runDoctorCheck,
} from './run-check.ts';

function checkBot(name: string, bot: ChatBot): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    name,
    translate(
      `Check the keys under ${name}, as in docs/guides/get-paged.md.`,
      `请按 docs/guides/get-paged.md 检查 ${name} 下的各项。`,
    ),
    async () => {
      await bot.check(timeoutSignal(DOCTOR_CHECK_TIMEOUT_MS));
      return translate('the credentials are accepted; nothing was sent', '凭证有效；未发送任何内容');
    },
  );
}

function checkSocketMode(app: { base_url: string; app_token: string }): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    'slack socket',
    translate(
      'Check slack.app_token, and that Socket Mode is on in the app.',
      '请检查 slack.app_token，并确认应用已开启 Socket Mode。',
    ),
    async () => {
      await checkSlackAppToken(app, timeoutSignal(DOCTOR_CHECK_TIMEOUT_MS));
      return translate('the app-level token is accepted', '应用级令牌有效');
    },
  );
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
        translate(
          'No admin or operator is under users, so nobody is paged directly when nobody is on duty.',
          'users 下没有管理员或操作员，因此无人值班时不会直接呼叫任何人。',
        ),
      ),
    );
  const unknown = slack ? users.filter(({ slack_id: id }) => !id).map(({ email }) => email) : [];
  if (unknown.length > 0)
    results.push(
      createWarningCheckResult(
        'slack',
        translate(
          `These users have no slack_id, so Slack cannot page them: ${unknown.join(', ')}.`,
          `以下用户没有 slack_id，Slack 无法呼叫他们：${unknown.join(', ')}。`,
        ),
      ),
    );
  return results;
}
