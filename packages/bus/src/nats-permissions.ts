// What the NATS user of each service may do.
import {
  alertReceivedTask,
  chatCallbackReceivedTask,
  chatGroupJoinedTask,
  pagerdutyActionReceivedTask,
  runNodeCommandRequest,
} from '@dod/events';
import { getInboxPrefix, JETSTREAM_STREAM_CONFIGS } from './connection.ts';

export interface NatsPermissions {
  publish: { allow: string[]; deny?: string[] };
  subscribe: { allow: string[] };
}

/** Nobody may change or delete a stream, as one can be made to republish under any subject. */
const CONNECTING = [
  '$JS.API.STREAM.NAMES',
  ...JETSTREAM_STREAM_CONFIGS.map(({ name }) => `$JS.API.STREAM.CREATE.${name}`),
];

/** Each service relays the others' outbox rows, so all may publish tasks. A task only says which row to look at. */
const WORKING = [
  ...JETSTREAM_STREAM_CONFIGS.flatMap(({ subjects }) => subjects),
  'dod.news.>',
  '_INBOX.>',
  '$JS.ACK.>',
  '$JS.API.STREAM.INFO.*',
  ...['CREATE', 'DELETE', 'INFO', 'MSG.NEXT'].map((call) => `$JS.API.CONSUMER.${call}.>`),
];

/** Only ingest may publish callbacks, because conversation trusts that ingest has checked their signatures. */
const CALLBACKS = [chatCallbackReceivedTask, pagerdutyActionReceivedTask].map(({ subject }) => `${subject}.*`);

const requestSubjects = (owner: string): string => `dod.ask.${owner}.>`;
const WITHOUT_AUTHORITY = ['correlate', 'diagnose', 'notifier'].map(requestSubjects);
/** The requests of the services that authenticate people and pass on their decisions. */
const FOR_PEOPLE = ['safety-audit', 'executor', 'learning'].map(requestSubjects);

const EXTRA_BY_SERVICE: Record<string, string[]> = {
  diagnose: [runNodeCommandRequest.subject],
  'safety-audit': [requestSubjects('executor')],
  conversation: FOR_PEOPLE,
  console: [
    ...FOR_PEOPLE,
    requestSubjects('conversation'),
    ...['MSG.GET', 'MSG.DELETE', 'PURGE'].map((call) => `$JS.API.STREAM.${call}.DOD_DEAD`),
  ],
};

/** The permissions of a service's NATS user, which is named after the service. */
export function getNatsPermissions(service: string): NatsPermissions {
  const inbox = `${getInboxPrefix(service)}.>`;
  if (service === 'ingest') {
    const allow = [...CONNECTING, `${alertReceivedTask.subject}.*`, `${chatGroupJoinedTask.subject}.*`, ...CALLBACKS];
    return { publish: { allow }, subscribe: { allow: [inbox] } };
  }
  return {
    publish: {
      allow: [...CONNECTING, ...WORKING, ...WITHOUT_AUTHORITY, ...(EXTRA_BY_SERVICE[service] ?? [])],
      deny: CALLBACKS,
    },
    subscribe: { allow: [inbox, requestSubjects(service), 'dod.news.>'] },
  };
}
