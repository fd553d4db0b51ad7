import { loadRecording, replayRecording } from '@dod/cluster';
import { investigate } from '@dod/investigation';
import { createRedactor } from '@dod/observations';
import { MIN_CONFIDENCE_FOR_PLAN } from '@dod/policy';
import { describe, expect, it } from '@jest/globals';
import { FAULT_CASES } from './index.ts';
import { KNOWN_MISSES } from './known-misses.ts';
import { cacheLists, listRemovals } from './removals.ts';

/** Each recording gets a different share of the removals. With ALL_REMOVALS=1, each gets them all. */
const STRIDE = process.env.ALL_REMOVALS ? 1 : 12;
/** These say how something fails and claim no reason, so they stay true whatever else is unknown. */
const SYMPTOM = /^(?:app-error|\w+(?:-probe)?-failing|job-failed|rollout-stuck|unschedulable|node-not-ready|unknown)$/;
/** A route that names no Service is a wrong address too. */
const SHALLOWER = { 'route-misdirected': 'dependency-address' };

const DIAGNOSED = FAULT_CASES.filter(({ name }) => !KNOWN_MISSES[name]);

async function findAfterRemovals(fault) {
  const replayed = replayRecording(
    await loadRecording(fault.recording),
    createRedactor('key'),
    fault.namespace,
    new Date(),
  );
  const { source, lists } = cacheLists(replayed.source);
  const findIn = async (left) =>
    (await investigate({ ...replayed, source: left, language: 'en', budget: new AbortController().signal })).report
      .findings;
  await findIn(source);
  const removals = (await listRemovals(lists)).filter(
    (_, index) => (index + FAULT_CASES.indexOf(fault)) % STRIDE === 0,
  );
  expect(removals).not.toEqual([]);
  const found = await Promise.all(
    removals.map(async ([removed, remove]) => ({ removed, findings: await findIn(remove(source)) })),
  );
  return found.flatMap(({ removed, findings: [first] }) =>
    first ? [{ removed, cause: first.cause, confidence: first.confidence }] : [],
  );
}

describe('removing something from a recording', () => {
  it.each(DIAGNOSED.filter(({ finds }) => !finds))('adds no finding to $name', async (fault) => {
    expect(await findAfterRemovals(fault)).toEqual([]);
  });

  const oneOfEachCause = new Map(DIAGNOSED.flatMap((fault) => (fault.finds ? [[fault.finds[0], fault] as const] : [])));
  it.each([...oneOfEachCause.values()])('never makes $name sure of another cause', async (fault) => {
    const right = [fault.finds?.[0], fault.also?.[0], SHALLOWER[fault.finds?.[0] ?? '']];
    const wrong = (await findAfterRemovals(fault)).filter(
      ({ cause, confidence }) =>
        !right.some((one) => (one instanceof RegExp ? one.test(cause) : one === cause)) &&
        !SYMPTOM.test(cause) &&
        confidence >= MIN_CONFIDENCE_FOR_PLAN,
    );
    expect(wrong).toEqual([]);
  });
});
