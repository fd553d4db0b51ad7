import { callPagerduty, createEmailClient } from '@dod/channels';
import type { Config } from '@dod/config';
import { timeoutSignal } from '@dod/runtime';
import { probeConnection } from './alerting.ts';
import { CHECK_TIMEOUT_MS, type CheckResult, runCheck } from './check.ts';

function checkPagerduty({ name, base_url, api_url, api_key }: Config['pagerduty'][number]): Promise<CheckResult> {
  return runCheck(`pagerduty ${name}`, 'Check its base_url, api_url and api_key.', async () => {
    const connection = await probeConnection(base_url);
    if (api_key) await callPagerduty({ api_url, api_key }, '/users');
    return `${connection}, so routing_key is untested${api_key ? '; api_key is accepted' : ''}`;
  });
}

function checkEmail(settings: Config['email'][number]): Promise<CheckResult> {
  return runCheck(`email ${settings.name}`, 'Check its host, port, tls, username and password.', async () => {
    await createEmailClient(settings).check(timeoutSignal(CHECK_TIMEOUT_MS));
    return `${settings.host} ${settings.username ? 'accepts the login' : 'answers'}; nothing was sent`;
  });
}

export function checkPagerdutyAndEmail({ pagerduty, email }: Config): Promise<CheckResult>[] {
  return [...pagerduty.map(checkPagerduty), ...email.map(checkEmail)];
}
