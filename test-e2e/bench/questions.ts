// Scores how questions are read, on a file of labelled conversations: npm run bench:questions [-- FILE]
import { readFileSync } from 'node:fs';
import { formatScoredTurn, scoreConversations } from '@dod/questions/testing';

const CONVERSATIONS_FILE = new URL('../../packages/questions/src/testing/conversations.txt', import.meta.url);

const source = readFileSync(process.argv[2] ?? CONVERSATIONS_FILE, 'utf8');
const started = performance.now();
const conversations = scoreConversations(source);
const elapsedMs = performance.now() - started;
const turns = conversations.flat();
if (turns.length === 0) throw new Error('The file holds no conversation.');

for (const turn of turns) if (turn.outcome !== 'right') console.log(formatScoredTurn(turn));
const count = (outcome: string): number => turns.filter((turn) => turn.outcome === outcome).length;
const whole = conversations.filter((all) => all.every(({ outcome }) => outcome === 'right')).length;
console.log(`${turns.length} turns: ${count('right')} right, ${count('asked')} asked back, ${count('wrong')} wrong.`);
console.log(
  `${whole} of ${conversations.length} conversations are right throughout. ${(elapsedMs / turns.length).toFixed(2)} ms a turn.`,
);
