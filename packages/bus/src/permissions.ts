// What the NATS user of each service may do.
import { alertReceived, callbackReceived, groupJoined, runNodeCommand } from '@dod/events';
import { inboxPrefixOf, STREAMS } from './link.ts';

export interface Permissions {
  publish: { allow: string[]; deny?: string[] };
  subscribe: { allow: string[] };
}

/** Nobody may change or delete a stream, as one can be made to republish under any subject. */
const CONNECTING = ['$JS.API.STREAM.NAMES', ...STREAMS.map(({ name }) => `$JS.API.STREAM.CREATE.${name}`)];

/** Each service relays the others' outbox rows, so all may publish tasks. A task only says which row to look at. */
const WORKING = [
  ...STREAMS.flatMap(({ subjects }) => subjects),
  'dod.news.>',
  '_INBOX.>',
  '$JS.ACK.>',
  '$JS.API.STREAM.INFO.*',
  ...['CREATE', 'DELETE', 'INFO', 'MSG.NEXT'].map((call) => `$JS.API.CONSUMER.${call}.>`),
];

/** The exception: conversation takes a callback for a person's word, as ingest has checked its signature. */
const CALLBACKS = `${callbackReceived.subject}.*`;

const askOf = (owner: string): string => `dod.ask.${owner}.>`;
const WITHOUT_AUTHORITY = ['correlate', 'diagnose', 'notifier'].map(askOf);
/** For the services that tell who a person is, and pass on what they decide. */
const FOR_PEOPLE = ['safety-audit', 'executor', 'learning'].map(askOf);

const FURTHER: Record<string, string[]> = {
  diagnose: [runNodeCommand.subject],
  'safety-audit': [askOf('executor')],
  conversation: FOR_PEOPLE,
  console: [...FOR_PEOPLE, ...['MSG.GET', 'MSG.DELETE', 'PURGE'].map((call) => `$JS.API.STREAM.${call}.DOD_DEAD`)],
};

/** The user has the service's name. */
export function permissionsOf(service: string): Permissions {
  const inbox = `${inboxPrefixOf(service)}.>`;
  if (service === 'ingest') {
    const allow = [...CONNECTING, `${alertReceived.subject}.*`, `${groupJoined.subject}.*`, CALLBACKS];
    return { publish: { allow }, subscribe: { allow: [inbox] } };
  }
  return {
    publish: {
      allow: [...CONNECTING, ...WORKING, ...WITHOUT_AUTHORITY, ...(FURTHER[service] ?? [])],
      deny: [CALLBACKS],
    },
    subscribe: { allow: [inbox, askOf(service), 'dod.news.>'] },
  };
}
