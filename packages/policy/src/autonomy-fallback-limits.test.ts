import { defaultConfig } from '@dod/config';
import { expect, it } from '@jest/globals';
import { listExceededFallbackLimits } from './autonomy-fallback-limits.ts';

const NOTHING = { unattended: 0, failed: 0, escalated: 0, judged: 0, misjudged: 0, incidents: 0, errors: 0 };

it.each([
  [{ unattended: 3, failed: 3, escalated: 3, judged: 2, misjudged: 2, incidents: 2, errors: 2 }, []],
  [{ unattended: 100, failed: 30, escalated: 40, judged: 100, misjudged: 20, incidents: 100, errors: 5 }, []],
  [{ unattended: 4, failed: 4 }, ['4 of 4 unattended changes did not work, and the limit is 30%.']],
  [{ unattended: 100, escalated: 41 }, [expect.stringContaining('needed a person')]],
  [{ judged: 100, misjudged: 21 }, [expect.stringContaining('misjudged')]],
  [{ incidents: 100, errors: 6 }, [expect.stringContaining('no answer')]],
])('judges %j', (counts, expected) => {
  expect(listExceededFallbackLimits(defaultConfig().fall_back, { ...NOTHING, ...counts })).toEqual(expected);
});
