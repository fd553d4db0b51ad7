import { createEmailClient, fetchFromPagerdutyApi } from '@dod/channels';
import type { Config } from '@dod/config';
import { timeoutSignal } from '@dod/runtime';
import { probeConnection } from './alertmanager-and-webhooks.ts';
import { DOCTOR_CHECK_TIMEOUT_MS, type DoctorCheckResult, runDoctorCheck } from './run-check.ts';

function checkPagerduty({ name, base_url, api_url, api_key }: Config['pagerduty'][number]): Promise<DoctorCheckResult> {
  return runDoctorCheck(`pagerduty ${name}`, 'Check its base_url, api_url and api_key.', async () => {
    const connection = await probeConnection(base_url);
    if (api_key) await fetchFromPagerdutyApi({ api_url, api_key }, '/users');
    return `${connection}, so routing_key is untested${api_key ? '; api_key is accepted' : ''}`;
  });
}

function checkEmail(settings: Config['email'][number]): Promise<DoctorCheckResult> {
  return runDoctorCheck(`email ${settings.name}`, 'Check its host, port, tls, username and password.', async () => {
    await createEmailClient(settings).check(timeoutSignal(DOCTOR_CHECK_TIMEOUT_MS));
    return `${settings.host} ${settings.username ? 'accepts the login' : 'answers'}; nothing was sent`;
  });
}

export function checkPagerdutyAndEmail({ pagerduty, email }: Config): Promise<DoctorCheckResult>[] {
  return [...pagerduty.map(checkPagerduty), ...email.map(checkEmail)];
}
