import { expect, it } from '@jest/globals';
import { parseConfirmationAnswer } from './parse-confirmation-answer.ts';
import { CONFIRMATION_CHOICES, type ConfirmationKind } from './schemas.ts';

it.each<[ConfirmationKind, string, object | undefined]>([
  ['rollback', ' Yes\r', { choice: 'rollback' }],
  ['rollback', 'no-stop', { choice: 'rollback', stopFirst: false }],
  ['rollback', 'n', { choice: 'skip' }],
  ['rollback', '', undefined],
  ['rollback', 'yes, but not now', undefined],
  ['rollback', 'stop', undefined],
  ['parameters', '确认', { choice: 'confirm' }],
  ['parameters', 'stop-first', undefined],
  ['interrupted', 'y', { choice: 'retry' }],
  ['changed_parameters', 'y', undefined],
  ['interrupted', 'done', { choice: 'done' }],
  ['changed_parameters', 'no', { choice: 'cancel' }],
])('at a question of %s, reads %j', (kind, line, answer) => {
  const question = { id: 4, kind, text: '', choices: [...CONFIRMATION_CHOICES[kind]] };
  expect(parseConfirmationAnswer(line, question)).toEqual(answer && { questionId: 4, ...answer });
});
