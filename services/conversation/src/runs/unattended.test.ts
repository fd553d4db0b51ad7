import { configSchema } from '@dod/config';
import { systemClock } from '@dod/runtime';
import { expect, it, jest } from '@jest/globals';
import { reportUnattendedRuns } from './unattended.ts';

const seatalk = { app_id: 'a', app_secret: 's', signing_secret: 't', default_group: 'g-ops' };

it.each([
  [{}, 1],
  [{ autonomy: 'shadow' }, 0],
  [{ features: { enable_dod_agent: false } }, 0],
])('looks for runs to tell the group of, unless in shadow: %j', async (keys, looks) => {
  const query = jest.fn();
  await reportUnattendedRuns({
    config: configSchema.parse({ seatalk, ...keys }),
    clock: systemClock,
    store: { query },
  });
  expect(query).toHaveBeenCalledTimes(looks);
});
