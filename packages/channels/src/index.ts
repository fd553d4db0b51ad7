export { type Button, decodeButton, decodeRuling, type Ruling } from './button.ts';
export { type Callback, type CallbackReader, callback, type Joining, joining, jsonIn } from './callback.ts';
export {
  type Bot,
  CARD_LIMITS,
  type CardContent,
  type Chat,
  ChatError,
  type Limit,
  type Target,
  TEXT_BYTES,
  troubleOf,
} from './chat.ts';
export { clip, clipBytes, fitLines, splitText } from './clip.ts';
export { seatalkBot } from './seatalk/bot.ts';
export { seatalkCallbacks } from './seatalk/callback.ts';
export { seatalkSystemAccount } from './seatalk/system-account.ts';
export { slackBot } from './slack/bot.ts';
export { slackCallbacks } from './slack/callback.ts';
export { slackEmailOf } from './slack/people.ts';
export { newsIn } from './wording/news.ts';
export { stepsIn } from './wording/plans.ts';
export { sentencesIn, termIn } from './wording/sentences.ts';
