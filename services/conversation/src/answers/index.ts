import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import type { Answer, Turn } from '../turn.ts';
import { diagnosis } from './diagnosis.ts';
import { duty } from './duty.ts';
import { history } from './history.ts';
import { knowledge } from './knowledge.ts';
import { status } from './status.ts';

export const ANSWERS: Record<Inquiry['kind'], (turn: Turn, inquiry: Inquiry) => Promise<Answer>> = {
  diagnosis,
  duty,
  help: async () => ({ lines: messages.help }),
  history,
  knowledge,
  status,
};
