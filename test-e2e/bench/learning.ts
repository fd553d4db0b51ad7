// Decision accuracy, similar-incident matching and threshold tuning, on the model-labelled sets: npm run bench:learning

import { measureDecisions } from '../learning/measure-decisions.ts';
import { measureSimilarity } from '../learning/measure-similarity.ts';
import { measureTuning } from '../learning/measure-tuning.ts';
import { SIMULATED_TEAMS } from '../learning/simulated-feedback.ts';

const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1);

const decisions = measureDecisions();
console.log(`Decisions: ${decisions.right} of ${decisions.total} right; the action alone, ${decisions.rightAction}`);
for (const miss of decisions.misses) console.log(`  ${miss}`);

const similar = measureSimilarity();
console.log(`Similar incidents: ${similar.right} of ${similar.total} matched with exactly their own kind`);
for (const miss of similar.misses) console.log(`  ${miss}`);

console.log(`Tuning, over ${SEEDS.length} streams of 90 days for each team. Wrong decisions are those of the last 30:`);
console.table(
  SIMULATED_TEAMS.map((team) => {
    const runs = SEEDS.map((seed) => measureTuning(team, seed));
    const mean = (field: keyof (typeof runs)[number]) =>
      Number((runs.reduce((sum, run) => sum + run[field], 0) / runs.length).toFixed(2));
    return {
      team: team.name,
      'its line': team.line,
      'settled at': mean('threshold'),
      'wrong untuned': mean('untuned'),
      'wrong tuned': mean('tuned'),
      cut: `${Math.round(100 * (1 - mean('tuned') / mean('untuned')))}%`,
      steps: mean('steps'),
      'in last 30': mean('lateSteps'),
      'largest step': `${(100 * Math.max(...runs.map(({ largestStep }) => largestStep))).toFixed(1)}%`,
    };
  }),
);
