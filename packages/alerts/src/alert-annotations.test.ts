import { expect, it } from '@jest/globals';
import { getAlertSummary } from './alert-annotations.ts';

it.each([
  [{ summary: 'Little room is left', description: '/var is at 97%' }, 'Little room is left'],
  [{ summary: 'Disk full', description: '/var is at 97%' }, '/var is at 97%'],
  [{ message: '/var is at 97%' }, '/var is at 97%'],
  [{ summary: 'Disk full' }, ''],
])('sums up the alert "Disk full" with %j as %j', (annotations, summary) => {
  expect(getAlertSummary({ name: 'Disk full', annotations })).toBe(summary);
});
