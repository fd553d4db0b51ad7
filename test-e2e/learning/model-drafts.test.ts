// Drafts that a model writes, and the draft from the record when it cannot.
import { startModelServer } from '@dod/models/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../harness/index.ts';
import { startOnCallSystem } from '../harness/on-call-system.ts';

let model;
let system;
beforeAll(async () => {
  model = await startModelServer();
  const config = { models: { light: model.entry('openai') }, investigation: { min_severity: 'critical' } };
  system = await startOnCallSystem({ config });
});
afterAll(async () => {
  await system.stop();
  await model.stop();
});

/** Has an incident solved and then happen again, and waits for its drafts. */
async function draftAfter(deployment: string, reason: string) {
  const labels = { alertname: 'Lag', severity: 'warning', namespace: 'bank', deployment };
  await system.fire(labels);
  const { id } = (await system.incidents()).at(-1);
  await system.actOnIncident('resolve', {}, undefined, id);
  await system.actOnIncident('close', {}, undefined, id);
  await system.resolve(labels);
  await system.fire(labels);
  await system.actOnIncident('feedback', { actualResolution: reason }, undefined, id);
  return eventually(async () => {
    const { items } = (await system.api('GET', '/api/v1/drafts?status=pending')).body;
    const own = items.filter(({ incidentIds }) => incidentIds.includes(id));
    expect(own).not.toEqual([]);
    return Object.fromEntries(own.map((one) => [one.kind, one]));
  });
}

it('writes the runbook, and an SOP from words that code does not understand', async () => {
  const actions = [{ action: 'scale', number: 4 }];
  model.answerWith(() =>
    JSON.stringify({ symptoms: 'The queue grows.', cause: 'Too few consumers.', fix: ['Add consumers.'], actions }),
  );
  const { knowledge, sop } = await draftAfter('ledger', 'bumped it to 4 copies');
  expect(knowledge.text).toMatch(/A model drafted.*The queue grows.*1\. Add consumers.*bumped it to 4 copies/s);
  expect(sop.text).toMatch(/name: ledger.*replicas: 4.*A model turned/s);
  expect((await system.api('POST', `/api/v1/drafts/${sop.id}/approve`, {})).body.status).toBe('approved');
});

it('falls back to the record when the answer is unusable, and asks no more about a draft that it has', async () => {
  model.answerWith(() => 'I like trains.');
  const { knowledge, sop } = await draftAfter('teller', 'restarted teller');
  expect(knowledge.text).toMatch(/## Fix\n\n- INC-\d+: restarted teller/);
  expect(knowledge.text + sop.text).not.toContain('model');
  expect(model.requests.filter(({ prompt }) => prompt.includes('bumped it'))).toHaveLength(1);
});
