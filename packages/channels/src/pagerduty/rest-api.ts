// Look-ups in PagerDuty's REST API. Each rejects with an `HttpError` when PagerDuty does not answer with a 2xx.
import { SECOND_MS, sendRequestOrThrow } from '@dod/runtime';
import * as z from 'zod';

interface RestApi {
  api_url: string;
  api_key: string;
}

const alertsAnswer = z.object({ alerts: z.array(z.object({ alert_key: z.string().nullish() })) });
const userAnswer = z.object({ user: z.object({ email: z.email().toLowerCase() }) });

export async function fetchFromPagerdutyApi({ api_url: url, api_key: key }: RestApi, path: string): Promise<unknown> {
  const headers = { authorization: `Token token=${key}`, accept: 'application/vnd.pagerduty+json;version=2' };
  return (await sendRequestOrThrow({ url, path, headers, timeoutMs: 5 * SECOND_MS })).json();
}

export async function fetchPagerdutyDedupKeys(api: RestApi, incidentId: string): Promise<string[]> {
  const { alerts } = alertsAnswer.parse(await fetchFromPagerdutyApi(api, `/incidents/${incidentId}/alerts`));
  return alerts.flatMap(({ alert_key: key }) => key ?? []);
}

export async function fetchPagerdutyUserEmail(api: RestApi, userId: string): Promise<string> {
  return userAnswer.parse(await fetchFromPagerdutyApi(api, `/users/${userId}`)).user.email;
}
