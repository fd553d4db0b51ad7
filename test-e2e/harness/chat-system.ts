import { randomUUID } from 'node:crypto';
import { eventually } from '@dod/servers/testing';
import { replies } from '@dod/store';
import { eq } from 'drizzle-orm';
import { startKubernetes } from '../stand-ins/kubernetes.ts';
import { employeeCode, startSeatalk } from '../stand-ins/seatalk.ts';
import { startSlack } from '../stand-ins/slack.ts';
import { startOnCallSystem } from './on-call-system.ts';

export type ChatSystem = Awaited<ReturnType<typeof startChatSystem>>;

const PEOPLE = {
  users: [
    { email: 'admin@example.com', role: 'admin' },
    { email: 'dev@example.com', role: 'operator' },
  ],
  teams: [
    { name: 'shop', namespaces: ['shop'], lead: 'lead@example.com', rota: { members: ['oncall@example.com'] } },
    { name: 'bank', namespaces: ['bank'], rota: { members: ['banker@example.com'] } },
  ],
};

export const seatalkUser = (name: string) => ({ employee_code: employeeCode(name), email: `${name}@example.com` });

/** Starts the services with a cluster and one chat. The helpers act as a SeaTalk user, and return the bot's answer. */
export async function startChatSystem(channel: 'seatalk' | 'slack' = 'seatalk', config: object = {}) {
  let now = () => new Date();
  const [cluster, seatalk, slack] = await Promise.all([
    startKubernetes({ clock: () => now() }),
    startSeatalk(),
    startSlack(),
  ]);
  const system = await startOnCallSystem({
    kubeconfig: cluster.kubeconfig,
    config: { ...PEOPLE, verification: { stable_for: '0s' }, [channel]: { seatalk, slack }[channel].config, ...config },
  });
  now = system.clock.now;
  seatalk.useClock(now);
  slack.useClock(now);
  const url = `${system.url}/webhook/${channel}`;

  const answerTo = async (key: string) =>
    (
      await eventually(async () => {
        const [reply] = await system.store.query((db) =>
          db
            .select()
            .from(replies)
            .where(eq(replies.key, `${channel}:${key}`)),
        );
        if (!reply) throw new Error('No answer yet');
        return reply;
      })
    ).text;

  return {
    ...system,
    cluster,
    seatalk,
    slack,
    callbackUrl: url,
    answerTo,
    answers: () => system.store.query((db) => db.select().from(replies).orderBy(replies.id)),
    audit: async (action: string) =>
      (await system.api('GET', '/api/v1/audit')).body.items.filter((entry: any) => entry.action === action),

    /** Opens INC-1 for a bad rollout, and returns the id of the rollback plan that waits for approval. */
    async badRollout() {
      cluster.badRollout({ namespace: 'shop', name: 'cart' });
      await system.fire({
        alertname: 'KubeDeploymentRolloutStuck',
        severity: 'warning',
        namespace: 'shop',
        deployment: 'cart',
      });
      return (await system.waitForIncident({ state: 'WAITING_CONFIRM' })).plan.id as string;
    },
    card: (id = 'INC-1') =>
      eventually(async () => {
        const card = seatalk.cards().find(({ group, text }) => group && text.includes(id));
        if (!card) throw new Error('No card yet');
        return card.id;
      }),
    async click(name: string, message_id: string, value: string) {
      const event_id = randomUUID();
      await seatalk.callback(
        url,
        'interactive_message_click',
        { ...seatalkUser(name), message_id, value, group_id: 'g-ops' },
        { event_id },
      );
      return answerTo(`event:${event_id}`);
    },
    async sendDirectMessage(name: string, content: string) {
      const message = { message_id: randomUUID(), thread_id: null, tag: 'text', text: { content } };
      await seatalk.callback(url, 'message_from_bot_subscriber', { ...seatalkUser(name), message });
      return answerTo(`message:${message.message_id}`);
    },
    /** Posts in the group, and returns the message's id. */
    async postInGroup(
      name: string,
      plain_text: string,
      fields: object = {},
      type = 'new_message_received_from_thread',
    ) {
      const mentioned_list = [
        { username: 'Duty Bot', seatalk_id: '7001', employee_code: '', email: '' },
        { username: 'The Dev', seatalk_id: '9002', ...seatalkUser('dev') },
      ].filter(({ username }) => plain_text.includes(`@${username}`));
      const message = {
        message_id: randomUUID(),
        sender: seatalkUser(name),
        text: { plain_text, mentioned_list },
        ...fields,
      };
      await seatalk.callback(url, type, { group_id: 'g-ops', message });
      return message.message_id;
    },
    async stop() {
      await system.stop();
      await Promise.all([cluster.stop(), seatalk.stop(), slack.stop()]);
    },
  };
}
