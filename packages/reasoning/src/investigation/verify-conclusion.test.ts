import { expect, it } from '@jest/globals';
import { listQuotableObservations } from './verify-conclusion.ts';

it('takes guidance for no evidence, and a server whose name merely begins like it for evidence', () => {
  const sources = ['runbook/cart.md', 'runbooks', 'history/similar', 'duty/all', 'history-db/query', 'pod/cart'];
  const caller: any = { observed: () => sources.map((source) => ({ source })) };

  expect(listQuotableObservations(caller).map(({ source }) => source)).toEqual(['history-db/query', 'pod/cart']);
});
