import { errorMessage, Outage, SECOND_MS, sendRequest } from '@dod/runtime';
import * as z from 'zod';

const TIMEOUT_MS = 5 * SECOND_MS;

const flag = z.boolean().optional();
const answer = z.object({
  error: z.string().optional(),
  user: z
    .object({
      deleted: flag,
      is_bot: flag,
      is_stranger: flag,
      is_restricted: flag,
      enterprise_user: z.object({ enterprise_id: z.string().optional() }).optional(),
      profile: z.object({ email: z.string().optional() }),
    })
    .optional(),
});

/** A full member's email. Undefined for a bot, a guest or a stranger. Throws an `Outage` when Slack does not say. */
export async function fetchSlackMemberEmail(
  app: { base_url: string; bot_token: string },
  id: string,
  requiredEnterpriseId?: string,
): Promise<string | undefined> {
  const request = { url: app.base_url, path: '/users.info', query: { user: id }, token: app.bot_token };
  const { user, error } = await sendRequest({ ...request, timeoutMs: TIMEOUT_MS })
    .then((response) => answer.parse(response.json()))
    .catch((cause: unknown) => {
      throw new Outage(`Slack cannot be asked: ${errorMessage(cause)}`);
    });
  if (error === 'user_not_found' || user?.deleted || user?.is_bot || user?.is_stranger || user?.is_restricted)
    return undefined;
  if (user && requiredEnterpriseId && user.enterprise_user?.enterprise_id !== requiredEnterpriseId) return undefined;
  if (user?.profile.email) return user.profile.email;
  throw new Outage(`Slack gave no email (${error ?? 'the app may lack users:read.email'}). Set slack_id under users.`);
}
