import { createEmailClient, fetchFromPagerdutyApi } from '@dod/channels';
import type { Config } from '@dod/config';
import { timeoutSignal } from '@dod/runtime';
import { translate } from '../../language.ts';
import { probeConnection } from './alertmanager-and-webhooks.ts';
import { DOCTOR_CHECK_TIMEOUT_MS, type DoctorCheckResult, runDoctorCheck } from './run-check.ts';

function checkPagerduty({ name, base_url, api_url, api_key }: Config['pagerduty'][number]): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    `pagerduty ${name}`,
    translate('Check its base_url, api_url and api_key.', '请检查它的 base_url、api_url 和 api_key。'),
    async () => {
      const connection = await probeConnection(base_url);
      if (api_key) await fetchFromPagerdutyApi({ api_url, api_key }, '/users');
      return translate(
        `${connection}, so routing_key is untested${api_key ? '; api_key is accepted' : ''}`,
        `${connection}，因此 routing_key 未经测试${api_key ? '；api_key 有效' : ''}`,
      );
    },
  );
}

function checkEmail(settings: Config['email'][number]): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    translate(`email ${settings.name}`, `邮件 ${settings.name}`),
    translate(
      'Check its host, port, tls, username and password.',
      '请检查它的 host、port、tls、username 和 password。',
    ),
    async () => {
      await createEmailClient(settings).check(timeoutSignal(DOCTOR_CHECK_TIMEOUT_MS));
      return translate(
        `${settings.host} ${settings.username ? 'accepts the login' : translate('answers', '有响应')}; nothing was sent`,
        `${settings.host} ${settings.username ? '接受登录' : translate('answers', '有响应')}；未发送任何内容`,
      );
    },
  );
}

export function checkPagerdutyAndEmail({ pagerduty, email }: Config): Promise<DoctorCheckResult>[] {
  return [...pagerduty.map(checkPagerduty), ...email.map(checkEmail)];
}
