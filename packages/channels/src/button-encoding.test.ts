import { expect, it } from '@jest/globals';
import { decodeIncidentButton, encodeButton, type IncidentButton } from './button-encoding.ts';

it.each<IncidentButton>([
  { act: 'approve', incidentId: 'INC-7', planId: 'plan-0a1b' },
  { act: 'ack', incidentId: 'INC-7' },
])('reads back %j', (button) => {
  expect(decodeIncidentButton(encodeButton(button))).toEqual(button);
});

it.each(['', 'ack', 'close:INC-7', 'ack:7', 'approve:INC-7:', 'approve:INC-7:a:b'])('refuses "%s"', (value) => {
  expect(decodeIncidentButton(value)).toBeUndefined();
});
